package dev.clove.check;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Space;
import dev.clove.compiler.ir.Variable;
import dev.clove.compiler.signature.KernelParameter;
import dev.clove.compiler.source.Position;
import dev.clove.cpu.Argument;
import dev.clove.cpu.NativeMemory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The objects of one launch by number, with the content of those that all work-items share. */
final class GlobalMemory {
  /** The object of a pointer whose fault has been reported. Object 0 is that of null. */
  static final int REPORTED = 1;

  static final int FIRST_ARGUMENT = 2;

  /** That of {@code long16}, the widest type. */
  private static final int ALIGNMENT = 128;

  private final MemoryObject[] objects;
  long localBytes;
  long privateBytes;

  /** Whether the kernel can write one byte through two arguments. */
  boolean hasWritableAliases;

  GlobalMemory(DecodedKernel kernel, List<Argument> arguments) {
    List<MemoryObject> all = new ArrayList<>();
    while (all.size() < FIRST_ARGUMENT) {
      all.add(create("", Space.GLOBAL, 0, 1));
    }
    for (int i = 0; i < arguments.size(); i++) {
      all.add(passed(kernel.signature().parameters().get(i), arguments.get(i)));
    }
    Map<Variable, Integer> numbers = new HashMap<>();
    for (Variable variable : kernel.variables()) {
      numbers.put(variable, all.size());
      all.add(new MemoryObject(variable));
      all.getLast().ofLibrary = kernel.ofLibrary().contains(variable);
    }
    objects = all.toArray(MemoryObject[]::new);
    List<MemoryObject> buffers = new ArrayList<>();
    for (int number = FIRST_ARGUMENT; number < objects.length; number++) {
      MemoryObject object = objects[number];
      object.number = number;
      int index = number - FIRST_ARGUMENT;
      Argument argument = index < arguments.size() ? arguments.get(index) : null;
      boolean isBuffer = argument instanceof Argument.Memory || argument instanceof Argument.Image;
      object.address = isBuffer && object.segment.address() == 0 ? 0 : Pointers.to(number);
      if (isBuffer && object.bytes > 0) {
        buffers.add(object);
      } else if (object.space == Space.LOCAL) {
        object.start = localBytes;
        localBytes += (Math.min(object.bytes, Pointers.REACH) + 15) & -16;
      } else if (object.space == Space.PRIVATE) {
        object.start = privateBytes;
        privateBytes += Math.min(object.bytes, Pointers.REACH);
      } else if (argument == null) {
        initialise(object, numbers);
      }
    }
    join(buffers);
  }

  private static MemoryObject create(String name, Space space, long bytes, long elementBytes) {
    return new MemoryObject(
        new Variable(name, space, bytes, Math.max(elementBytes, 1), List.of(), Position.NONE));
  }

  private static MemoryObject passed(KernelParameter parameter, Argument argument) {
    MemorySegment content =
        switch (argument) {
          case Argument.Memory memory -> memory.content();
          case Argument.Image image -> image.content();
          case Argument.Bytes(MemorySegment bytes) ->
              Arena.ofAuto().allocate(bytes.byteSize()).copyFrom(bytes);
          case Argument.Local _ -> MemorySegment.NULL;
        };
    long bytes = argument instanceof Argument.Local local ? local.bytes() : content.byteSize();
    MemoryObject object;
    switch (parameter.shape()) {
      case KernelParameter.Pointer pointer -> {
        object = create(parameter.name(), pointer.space(), bytes, pointer.element().bytes());
        object.readOnly = pointer.readOnly() && pointer.space() != Space.LOCAL;
      }
      case KernelParameter.Image shape -> {
        Argument.Image image = (Argument.Image) argument;
        long pixels = (long) image.width() * image.height() * image.depth() * image.arraySize();
        object = create(parameter.name(), Space.GLOBAL, bytes, bytes / Math.max(pixels, 1));
        object.readOnly = !shape.writable();
        object.image = image;
      }
      case KernelParameter.ByValue _, KernelParameter.Sampler _ ->
          object = create(parameter.name(), Space.CONSTANT, bytes, bytes);
    }
    object.segment = content;
    object.readOnly |= content.isReadOnly();
    return object;
  }

  private static void initialise(MemoryObject constant, Map<Variable, Integer> numbers) {
    constant.segment = NativeMemory.variable(constant.bytes, "'" + constant.variable.name() + "'");
    for (Variable.Entry entry : constant.variable.content()) {
      switch (entry) {
        case Variable.Scalar(long offset, Constant value) ->
            constant.write(offset, value.type().kind().bytes(), value.bits());
        case Variable.Pointer pointer -> {
          int target = Objects.requireNonNull(numbers.get(pointer.target().get()));
          constant.write(pointer.offset(), Long.BYTES, Pointers.to(target) + pointer.addend());
        }
      }
    }
  }

  /** Buffers that overlap share a zone of addresses and a history. All keep their alignment. */
  private void join(List<MemoryObject> buffers) {
    buffers.sort(Comparator.comparingLong(buffer -> buffer.segment.address()));
    int first = 0;
    while (first < buffers.size()) {
      long origin = buffers.get(first).segment.address() & -ALIGNMENT;
      long zone = buffers.get(first).address;
      long end = buffers.get(first).segment.address() + 1;
      int next = first;
      for (; next < buffers.size() && buffers.get(next).segment.address() < end; next++) {
        end = Math.max(end, buffers.get(next).segment.address() + buffers.get(next).bytes);
      }
      List<MemoryObject> run = buffers.subList(first, next);
      long writers = run.stream().filter(buffer -> !buffer.readOnly).count();
      History history = writers == 0 ? null : new History(end - origin);
      hasWritableAliases |= writers > 1;
      for (MemoryObject buffer : run) {
        buffer.start = buffer.segment.address() - origin;
        buffer.address = zone + buffer.start;
        buffer.history = history;
      }
      first = next;
    }
  }

  List<MemoryObject> objects() {
    return List.of(objects);
  }

  MemoryObject object(int number) {
    return objects[number < objects.length ? number : 0];
  }

  long address(long pointer) {
    int number = Pointers.object(pointer);
    return number < FIRST_ARGUMENT || number >= objects.length
        ? pointer
        : objects[number].address + Pointers.offset(pointer);
  }

  /**
   * Of the buffers that hold an address, it is in a writable one, and the one that goes furthest.
   */
  long pointer(long address) {
    int zone = Pointers.object(address);
    if (zone < FIRST_ARGUMENT || zone >= objects.length) {
      return address;
    }
    int best = zone;
    for (int number = FIRST_ARGUMENT; number < objects.length; number++) {
      if (Pointers.object(objects[number].address) == zone
          && fitness(objects[number], address) > fitness(objects[best], address)) {
        best = number;
      }
    }
    return Pointers.add(Pointers.to(best), address - objects[best].address);
  }

  private static long fitness(MemoryObject object, long address) {
    long offset = address - object.address;
    long room = offset < 0 ? offset : object.bytes - offset;
    return room > 0 && !object.readOnly ? room + Pointers.REACH : room;
  }
}
