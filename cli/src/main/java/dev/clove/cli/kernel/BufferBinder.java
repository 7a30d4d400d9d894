package dev.clove.cli.kernel;

import dev.clove.Buffer;
import dev.clove.DataType;
import dev.clove.Device;
import dev.clove.Parameter;
import dev.clove.Scalar;
import dev.clove.cli.values.Contents;
import dev.clove.cli.values.HostTypes;
import dev.clove.cli.values.Inputs;
import dev.clove.cli.values.Literals;
import dev.clove.cli.values.Save;
import dev.clove.cli.values.Shapes;
import dev.clove.formats.ElementType;
import dev.clove.formats.HostArray;
import dev.clove.formats.Npy;
import dev.clove.formats.Pictures;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/**
 * Makes the buffer for a pointer. On the host an element is a row of {@code width} components: the
 * scalars of a vector or of a struct that has one kind only, and otherwise its bytes.
 */
final class BufferBinder {
  private final Device device;
  private final String name;
  private final DataType element;
  private final Consumer<String> notes;
  private final HostRoom room;
  private final boolean raw;
  private final ElementType component;
  private final long width;

  BufferBinder(Device device, Parameter.OfPointer pointer, Consumer<String> notes, HostRoom room) {
    this.room = room;
    this.device = device;
    this.name = pointer.name();
    this.element = pointer.element().bytes() == 0 ? DataType.Opaque.VOID : pointer.element();
    this.notes = notes;
    List<Literals.Leaf> leaves = Literals.scalars(element);
    this.raw = !(element instanceof DataType.Vector) && !isRow(leaves, element.bytes());
    this.component = raw ? ElementType.UINT8 : HostTypes.of(leaves.getFirst().type());
    this.width = raw ? element.bytes() : leaves.size();
  }

  private static boolean isRow(List<Literals.Leaf> leaves, long bytes) {
    return leaves.stream().map(Literals.Leaf::type).distinct().count() == 1
        && leaves.size() * leaves.getFirst().type().bytes() == bytes;
  }

  Contents bind(String text) throws IOException {
    try (Arena arena = Arena.ofShared()) {
      if (Shapes.isNew(text)) {
        return fresh(text, arena);
      }
      if (Save.isNpy(Path.of(text))) {
        room.requireToLoad(Files.size(Path.of(text)));
        return array(Npy.read(Path.of(text), arena), text, arena);
      }
      if (Files.exists(Path.of(text)) || text.matches(".*\\.[a-zA-Z]{2,}")) {
        return picture(Inputs.require(Path.of(text)), arena);
      }
      if (text.contains(",") || text.matches("[\\[{].*")) {
        return listed(Literals.words(text));
      }
      throw new IllegalArgumentException(
          "expected zeros:SHAPE, random:SHAPE, a .npy file, a picture or a list such as 1,2 or [1], not '"
              + text
              + "'");
    }
  }

  private Contents fresh(String text, Arena arena) {
    long[] shape = Shapes.after(text);
    Buffer buffer = device.buffer(element, Shapes.count(shape));
    if (text.startsWith("random:")) {
      room.requireToLoad(buffer.bytes());
      MemorySegment data = arena.allocate(buffer.bytes());
      HostTypes.fillRandom(data, element instanceof DataType.Opaque ? Scalar.UCHAR : element, name);
      buffer.write(data);
    }
    return contents(buffer, component, Shapes.withComponents(shape, width));
  }

  private Contents listed(List<String> words) {
    int each = Math.max(1, Literals.scalars(element).size());
    var all = new DataType.Array(element, Math.ceilDiv(words.size(), each));
    Buffer buffer = device.buffer(element, all.encode(Literals.value(all, words)));
    return contents(buffer, component, Shapes.withComponents(new long[] {all.length()}, width));
  }

  private Contents picture(Path file, Arena arena) throws IOException {
    boolean linear = element.equals(Scalar.FLOAT.vector(4));
    if (!linear && !element.equals(Scalar.UCHAR.vector(4))) {
      throw new IllegalArgumentException(
          file + " is not a .npy file, and a picture needs a pointer to float4 or uchar4");
    }
    HostArray pixels = linear ? Pictures.readLinear(file, arena) : Pictures.readBytes(file, arena);
    return contents(device.buffer(element, pixels.data()), pixels.type(), pixels.shape());
  }

  private Contents array(HostArray stored, String file, Arena arena) {
    long[] shape = stored.shape();
    if (stored.length() == 0) {
      throw new IllegalArgumentException(file + " holds no elements: it is " + stored);
    }
    if (raw) {
      return contents(device.buffer(element, stored.data()), stored.type(), shape);
    }
    if (stored.type().isComplex() && width > 1) {
      if (width != 2 || component.isInteger() || component == ElementType.FLOAT16) {
        throw new IllegalArgumentException(
            file + " holds complex values, which need float2 or double2");
      }
      ElementType complex =
          component == ElementType.FLOAT32 ? ElementType.COMPLEX64 : ElementType.COMPLEX128;
      return contents(
          device.buffer(element, HostTypes.convert(stored, complex, file, notes).data()),
          complex,
          shape);
    }
    long last = shape.length == 0 ? 1 : shape[shape.length - 1];
    if (last % width != 0) {
      throw new IllegalArgumentException(
          "%s is %s, but its last axis must hold the %s components of %s"
              .formatted(file, stored, width, element));
    }
    if (last != width && width > 1) {
      notes.accept(
          "every %s values of %s, %s, make one %s".formatted(width, file, stored, element));
    }
    MemorySegment data = HostTypes.convert(stored, component, file, notes).data();
    if (isPadded()) {
      MemorySegment padded = arena.allocate(stored.length() / width * element.bytes());
      copyRows(data, rowBytes(), padded, element.bytes());
      data = padded;
    }
    return contents(device.buffer(element, data), component, shape);
  }

  private Contents contents(Buffer buffer, ElementType type, long[] shape) {
    if (!isPadded()) {
      return new Contents(buffer, type, shape, buffer::read);
    }
    return new Contents(
        buffer,
        type,
        shape,
        target -> {
          try (Arena arena = Arena.ofShared()) {
            MemorySegment padded = arena.allocate(buffer.bytes());
            buffer.read(padded);
            copyRows(padded, element.bytes(), target, rowBytes());
          }
        });
  }

  /** A vector of 3 takes the room of 4 on the device. */
  private boolean isPadded() {
    return rowBytes() != element.bytes();
  }

  private long rowBytes() {
    return width * component.bytes();
  }

  private void copyRows(MemorySegment from, long fromStride, MemorySegment to, long toStride) {
    for (long row = 0; row < from.byteSize() / fromStride; row++) {
      MemorySegment.copy(from, row * fromStride, to, row * toStride, rowBytes());
    }
  }
}
