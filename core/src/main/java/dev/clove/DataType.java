package dev.clove;

import java.lang.foreign.MemorySegment;
import java.util.List;

/**
 * The type of a buffer's elements, or of a value that a kernel takes. Its {@code toString()} is its
 * name in OpenCL C.
 */
public sealed interface DataType
    permits Scalar, DataType.Vector, DataType.Array, DataType.Struct, DataType.Opaque {
  /** C's {@code sizeof}. */
  long bytes();

  /**
   * The bytes of one value of this type, as a device lays them out.
   *
   * @param value in any form that {@link Kernel#launch} takes for this type
   * @throws IllegalArgumentException if this type cannot hold the value
   */
  default MemorySegment encode(Object value) {
    return MemorySegment.ofArray(Values.encode(this, value));
  }

  /** A vector such as {@code float4}. One of 3 components takes the room of 4. */
  record Vector(Scalar scalar, int width) implements DataType {
    /** Refuses a width that OpenCL C does not have. */
    public Vector {
      if (width != 2 && width != 3 && width != 4 && width != 8 && width != 16) {
        throw new IllegalArgumentException(
            "a vector has 2, 3, 4, 8 or 16 components, not " + width);
      }
    }

    @Override
    public long bytes() {
      return scalar.bytes() * (width == 3 ? 4 : width);
    }

    @Override
    public String toString() {
      return scalar.toString() + width;
    }
  }

  /** An array of a fixed length. */
  record Array(DataType element, long length) implements DataType {
    /** Refuses a length that is negative, or gives more bytes than a {@code long} can count. */
    public Array {
      if (length < 0 || length > Long.MAX_VALUE / Math.max(1, element.bytes())) {
        throw new IllegalArgumentException(
            "an array of " + element + " cannot have length " + length);
      }
    }

    @Override
    public long bytes() {
      return element.bytes() * length;
    }

    @Override
    public String toString() {
      return element instanceof Array
          ? element.toString().replaceFirst("\\[", "[" + length + "][")
          : element + "[" + length + "]";
    }
  }

  /** A struct or a union. A kernel's {@link Parameter}s give the layouts of those that it uses. */
  record Struct(String name, List<Field> fields, long bytes) implements DataType {
    /** Copies the list. */
    public Struct {
      fields = List.copyOf(fields);
    }

    @Override
    public String toString() {
      return name;
    }
  }

  /** A member of a struct or a union, {@code offset} bytes from its start. */
  record Field(String name, DataType type, long offset) {}

  /**
   * A type whose layout is not known. A buffer of it fits any pointer, and a pointer to it takes
   * any buffer.
   *
   * @param bytes 0 where a driver does not tell the size of a value
   */
  record Opaque(String name, long bytes) implements DataType {
    /** Untyped bytes. */
    public static final Opaque VOID = new Opaque("void", 1);

    @Override
    public String toString() {
      return name;
    }
  }
}
