package dev.clove.compiler.signature;

import dev.clove.compiler.ir.Kind;
import java.util.List;

/** The layout of a value that a host passes, or of the elements behind a pointer. */
public sealed interface DataType {
  /** C's {@code sizeof}. */
  long bytes();

  /**
   * A scalar or a vector. {@code scalar} is OpenCL's name, such as {@code uint} or {@code half}.
   */
  record Numeric(String scalar, Kind kind, boolean signed, int width) implements DataType {
    @Override
    public long bytes() {
      return (long) kind.bytes() * (width == 3 ? 4 : width);
    }
  }

  /** An array. */
  record Array(DataType element, long length) implements DataType {
    @Override
    public long bytes() {
      return element.bytes() * length;
    }
  }

  /** A struct or a union. */
  record Struct(String name, List<Field> fields, long bytes, int alignment) implements DataType {}

  /** A member of a struct or a union. */
  record Field(String name, DataType type, long offset) {}

  /** What a host cannot look into: {@code void} or an incomplete type (1 byte), or a pointer. */
  record Opaque(String name, long bytes) implements DataType {}
}
