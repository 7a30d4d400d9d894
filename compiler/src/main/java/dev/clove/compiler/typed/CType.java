package dev.clove.compiler.typed;

import dev.clove.compiler.ir.Space;
import dev.clove.compiler.ir.Type;
import java.util.List;
import java.util.stream.Collectors;

/** A type of OpenCL C, without its {@link Qualifiers}. It prints as a message shows it. */
public sealed interface CType
    permits Numeric,
        Struct,
        CType.Special,
        CType.Pointer,
        CType.Array,
        CType.Image,
        CType.Prototype {
  /** C's {@code sizeof}. Void and incomplete types give 1, as pointer arithmetic needs. */
  long bytes();

  default int alignment() {
    return (int) bytes();
  }

  default boolean isComplete() {
    return true;
  }

  default boolean isAggregate() {
    return this instanceof Array || this instanceof Struct;
  }

  default boolean isInteger() {
    return this instanceof Scalar scalar && !scalar.isFloat();
  }

  /** Whether this is {@code half}, or a vector of them. */
  default boolean isHalf() {
    return this instanceof Numeric numeric && numeric.element() == Scalar.HALF;
  }

  /** The type itself, or the innermost element of an array. */
  default CType innermost() {
    return this instanceof Array array ? array.element().innermost() : this;
  }

  /** How many pointers, arrays and structs lie inside one another here. */
  default int depth() {
    return switch (this) {
      case Pointer pointer ->
          1 + (pointer.target() instanceof Struct ? 0 : pointer.target().depth());
      case Array array -> 1 + array.element().depth();
      default -> 0;
    };
  }

  /** How a value of this type is held. An aggregate is known by its address. */
  default Type ir() {
    return switch (this) {
      case Numeric numeric -> new Type(numeric.element().kind(), numeric.width());
      case Special.SAMPLER -> Type.I32;
      case Special.EVENT -> Type.I64;
      case Special.VOID, Special.INVALID -> Type.VOID;
      case Pointer _, Array _, Struct _, Image _, Prototype _ -> Type.POINTER;
    };
  }

  /** The types that have no structure. */
  enum Special implements CType {
    VOID("void", 1),
    SAMPLER("sampler_t", 4),
    EVENT("event_t", 8),
    /** The type of what has had its error already. Nothing more is said of it. */
    INVALID("<invalid>", 1);

    private final String spelling;
    private final int bytes;

    Special(String spelling, int bytes) {
      this.spelling = spelling;
      this.bytes = bytes;
    }

    @Override
    public long bytes() {
      return bytes;
    }

    @Override
    public boolean isComplete() {
      return this != VOID;
    }

    @Override
    public String toString() {
      return spelling;
    }
  }

  /** A pointer, with the qualifiers of what it points to. */
  record Pointer(CType target, Qualifiers qualifiers) implements CType {
    public Space space() {
      return qualifiers.space();
    }

    @Override
    public long bytes() {
      return 8;
    }

    @Override
    public String toString() {
      return qualifiers.spelling() + target + "*";
    }
  }

  /** An array. Its qualifiers are its elements'. */
  record Array(CType element, long length) implements CType {
    public static final long UNKNOWN_LENGTH = -1;

    @Override
    public long bytes() {
      return element.bytes() * Math.max(length, 0);
    }

    @Override
    public int alignment() {
      return element.alignment();
    }

    @Override
    public boolean isComplete() {
      return length != UNKNOWN_LENGTH;
    }

    @Override
    public String toString() {
      StringBuilder text = new StringBuilder(innermost().toString());
      for (CType type = this; type instanceof Array array; type = array.element) {
        text.append(array.isComplete() ? "[" + array.length + "]" : "[]");
      }
      return text.toString();
    }
  }

  /** An image, whose {@code name} is such as {@code image2d_t}. */
  record Image(String name, boolean writable) implements CType {
    @Override
    public long bytes() {
      return 8;
    }

    @Override
    public String toString() {
      return (writable ? "write_only " : "read_only ") + name;
    }
  }

  /** The type of a function. */
  record Prototype(CType result, List<CType> parameters) implements CType {
    @Override
    public long bytes() {
      return 1;
    }

    @Override
    public String toString() {
      return parameters.stream()
          .map(CType::toString)
          .collect(Collectors.joining(", ", result + " (", ")"));
    }
  }
}
