package dev.clove.formats;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;

/** NumPy's {@code .npy} files, versions 1.0 to 3.0, of any size. */
public final class Npy {
  private static final int CHUNK = 1 << 18;

  private Npy() {}

  /**
   * Reads an array. Fortran order and the other byte order are converted.
   *
   * @throws FormatException if the file is damaged, or holds anything but plain numbers
   */
  public static HostArray read(Path file) throws IOException {
    return read(file, Arena.ofAuto());
  }

  /** As {@link #read(Path)}, into memory that lives as long as {@code arena}. */
  public static HostArray read(Path file, Arena arena) throws IOException {
    FormatException.refuseFolder(file);
    try (InputStream in = Files.newInputStream(file)) {
      NpyHeader header = NpyHeader.read(file, in);
      long bytes = HostArray.bytes(header.type(), header.shape());
      if (Files.isRegularFile(file) && Files.size(file) < bytes) {
        throw truncated(file, bytes);
      }
      HostArray array = HostArray.zeros(arena, header.type(), header.shape());
      MemorySegment data = array.data();
      FortranOrder fortran = new FortranOrder(header.shape(), header.type().bytes());
      byte[] chunk = new byte[CHUNK];
      for (long offset = 0; offset < bytes; offset += CHUNK) {
        int count = (int) Math.min(CHUNK, bytes - offset);
        if (in.readNBytes(chunk, 0, count) < count) {
          throw truncated(file, bytes);
        }
        MemorySegment piece = MemorySegment.ofArray(chunk).asSlice(0, count);
        if (header.order() != ByteOrder.nativeOrder()) {
          swapBytes(piece, header.type().part().bytes());
        }
        if (header.fortranOrder()) {
          fortran.scatter(piece, data);
        } else {
          data.asSlice(offset).copyFrom(piece);
        }
      }
      return array;
    }
  }

  /** Writes an array, whole or not at all. */
  public static void write(Path file, HostArray array) throws IOException {
    write(file, array.type(), array.shape(), List.of(array).iterator());
  }

  /**
   * Writes an array that is never in memory at once, whole or not at all.
   *
   * @param parts its elements in C order, in arrays of its type and of any shape
   */
  public static void write(Path file, ElementType type, long[] shape, Iterator<HostArray> parts)
      throws IOException {
    var header = new NpyHeader(type, ByteOrder.nativeOrder(), false, shape);
    OutputFile.write(
        file,
        out -> {
          out.write(header.toBytes());
          byte[] chunk = new byte[CHUNK];
          long missing = HostArray.bytes(type, shape);
          while (parts.hasNext()) {
            HostArray part = parts.next();
            if (part.type() != type) {
              throw new IllegalArgumentException(file + " takes " + type + ", not " + part);
            }
            MemorySegment data = part.data();
            for (long offset = 0; offset < data.byteSize(); offset += CHUNK) {
              int count = (int) Math.min(CHUNK, data.byteSize() - offset);
              MemorySegment.copy(data, JAVA_BYTE, offset, chunk, 0, count);
              out.write(chunk, 0, count);
            }
            missing -= data.byteSize();
          }
          if (missing != 0) {
            throw new IllegalArgumentException(
                "the parts of " + file + " do not add up to " + HostArray.describe(shape));
          }
        });
  }

  static FormatException truncated(Path file, long bytes) {
    return new FormatException(
        file, "is truncated: its header promises " + bytes + " bytes of elements");
  }

  static void swapBytes(MemorySegment data, int size) {
    ValueLayout word =
        switch (size) {
          case 1 -> JAVA_BYTE;
          case 2 -> ValueLayout.JAVA_SHORT_UNALIGNED;
          case 4 -> ValueLayout.JAVA_INT_UNALIGNED;
          default -> ValueLayout.JAVA_LONG_UNALIGNED;
        };
    ValueLayout big = word.withOrder(ByteOrder.BIG_ENDIAN);
    ValueLayout little = word.withOrder(ByteOrder.LITTLE_ENDIAN);
    MemorySegment.copy(data, big, 0, data, little, 0, data.byteSize() / size);
  }

  /** Walks a C-order array with its first axis fastest, as the file lists the elements. */
  static final class FortranOrder {
    private final long[] shape;
    private final long[] strides;
    private final long[] index;
    private final int size;
    private long offset;

    FortranOrder(long[] shape, int size) {
      this.shape = shape;
      this.size = size;
      index = new long[shape.length];
      strides = new long[shape.length];
      long stride = size;
      for (int axis = shape.length - 1; axis >= 0; axis--) {
        strides[axis] = stride;
        stride *= shape[axis];
      }
    }

    void scatter(MemorySegment elements, MemorySegment array) {
      for (long read = 0; read < elements.byteSize(); read += size) {
        MemorySegment.copy(elements, read, array, offset, size);
        for (int axis = 0; axis < shape.length; axis++) {
          offset += strides[axis];
          if (++index[axis] < shape[axis]) {
            break;
          }
          offset -= strides[axis] * shape[axis];
          index[axis] = 0;
        }
      }
    }
  }
}
