package dev.clove.compiler.ir;

import java.util.List;

/** What an {@link Instruction} does. Operations are equal by content. */
public sealed interface Op {
  /** How freely an operation may be moved, shared or dropped. */
  enum Effect {
    /** It depends on its operands and the work-item alone, and cannot fault. */
    NONE,
    /** It reads memory, and can fault. */
    READS,
    /** It changes memory, prints or waits. */
    WRITES
  }

  default Effect effect() {
    return Effect.NONE;
  }

  /**
   * Component-wise arithmetic, whose operands and result have one type. None of it traps: {@code x
   * / 0} is {@code x} and {@code x % 0} is 0, as if the divisor were 1, integers wrap, and a shift
   * count is taken modulo the component's bits. AND, OR and XOR also take truth values.
   */
  enum Arithmetic implements Op {
    ADD(2),
    SUB(2),
    MUL(2),
    SDIV(2),
    UDIV(2),
    SREM(2),
    UREM(2),
    /** The upper half of the signed product. */
    SMULHI(2),
    UMULHI(2),
    AND(2),
    OR(2),
    XOR(2),
    SHL(2),
    /** Shifts zeros in from the left. */
    SHR(2),
    /** Shifts the sign in from the left. */
    SAR(2),
    SMIN(2),
    SMAX(2),
    UMIN(2),
    UMAX(2),
    CLZ(1),
    POPCOUNT(1),
    FADD(2),
    FSUB(2),
    FMUL(2),
    FDIV(2),
    FNEG(1),
    FABS(1),
    SQRT(1),
    FLOOR(1),
    CEIL(1),
    /** Rounds to the nearest integer, and ties to even. */
    RINT(1),
    /** {@code a * b + c}, rounded once. */
    FMA(3),
    /** {@code a * b + c} where the source allows it to be rounded once or twice. It is fused. */
    MULADD(3);

    private final int arity;

    Arithmetic(int arity) {
      this.arity = arity;
    }

    public int arity() {
      return arity;
    }
  }

  /**
   * Compares two operands of one type, component by component, giving truth values. The integer
   * comparisons also take pointers, and EQ and NE truth values. Only FNE holds of a NaN.
   */
  enum Comparison implements Op {
    EQ,
    NE,
    SLT,
    SLE,
    ULT,
    ULE,
    FEQ,
    FNE,
    FLT,
    FLE;

    /** The answer for two constants. */
    public boolean holds(Constant a, Constant b) {
      return switch (this) {
        case EQ -> a.bits() == b.bits();
        case NE -> a.bits() != b.bits();
        case SLT -> a.bits() < b.bits();
        case SLE -> a.bits() <= b.bits();
        case ULT -> Long.compareUnsigned(a.bits(), b.bits()) < 0;
        case ULE -> Long.compareUnsigned(a.bits(), b.bits()) <= 0;
        case FEQ -> a.real() == b.real();
        case FNE -> a.real() != b.real();
        case FLT -> a.real() < b.real();
        case FLE -> a.real() <= b.real();
      };
    }
  }

  /** Converts each component to the instruction's kind. The width stays. */
  enum Conversion implements Op {
    /** To a narrower integer. */
    TRUNCATE,
    /** To a wider integer. A truth value becomes -1 or 0. */
    SIGN_EXTEND,
    /** To a wider integer. A truth value becomes 1 or 0. */
    ZERO_EXTEND,
    /** From I32 or I64, to the nearest. */
    SIGNED_TO_FLOAT,
    UNSIGNED_TO_FLOAT,
    /** To I32 or I64, toward zero. It saturates, and a NaN gives 0. */
    FLOAT_TO_SIGNED,
    FLOAT_TO_UNSIGNED,
    /** Between F32 and F64, to the nearest. */
    FLOAT_RESIZE,
    /** Between an integer and a float of the same size. */
    BITCAST,
    /** To I64. Null gives 0, and an object starts at a multiple of its alignment. */
    POINTER_TO_INTEGER,
    INTEGER_TO_POINTER
  }

  /** Operations that put values together. */
  enum Compose implements Op {
    /** {@code (condition, a, b)}. The condition has the others' width, or is a scalar. */
    SELECT,
    /** A vector from one scalar for each component. */
    BUILD,
    /** {@code (pointer, I64 bytes)}. The result points into the same object, however far off. */
    POINTER_ADD
  }

  /** One component of a vector. */
  record Extract(int component) implements Op {}

  /** A pointer to the start of a variable. */
  record AddressOf(Variable variable) implements Op {}

  /** {@code (pointer)}. The source promises {@code alignment}, which only a checker relies on. */
  record Load(Space space, int alignment) implements Op {
    @Override
    public Effect effect() {
      return Effect.READS;
    }
  }

  /** {@code (pointer, value)}. */
  record Store(Space space, int alignment) implements Op {
    @Override
    public Effect effect() {
      return Effect.WRITES;
    }
  }

  /**
   * {@code (pointer, value)}, or {@code (pointer, expected, value)} to compare and exchange. It
   * works on I32 or I64, and gives the old value.
   */
  record Atomic(Update update, Space space) implements Op {
    /** How the new value follows from the old one and the operand. */
    public enum Update {
      ADD,
      AND,
      OR,
      XOR,
      SMIN,
      SMAX,
      UMIN,
      UMAX,
      EXCHANGE,
      COMPARE_EXCHANGE;

      /** The new value. Sign extension keeps the unsigned order, so this serves ints too. */
      public long apply(long old, long expected, long value) {
        return switch (this) {
          case ADD -> old + value;
          case AND -> old & value;
          case OR -> old | value;
          case XOR -> old ^ value;
          case SMIN -> Math.min(old, value);
          case SMAX -> Math.max(old, value);
          case UMIN -> Long.compareUnsigned(old, value) < 0 ? old : value;
          case UMAX -> Long.compareUnsigned(old, value) > 0 ? old : value;
          case EXCHANGE -> value;
          case COMPARE_EXCHANGE -> old == expected ? value : old;
        };
      }
    }

    @Override
    public Effect effect() {
      return Effect.WRITES;
    }
  }

  /** {@code (I32 fence flags)}. A barrier also waits for the work-group. */
  enum Synchronise implements Op {
    BARRIER,
    FENCE;

    @Override
    public Effect effect() {
      return Effect.WRITES;
    }
  }

  /**
   * {@code (I32 dimension)}, giving an I64. Past the last dimension a size is 1 and an id 0.
   * WORK_DIM has no operand and gives an I32.
   */
  enum WorkItem implements Op {
    WORK_DIM,
    GLOBAL_ID,
    GLOBAL_SIZE,
    GLOBAL_OFFSET,
    LOCAL_ID,
    LOCAL_SIZE,
    GROUP_ID,
    GROUP_COUNT
  }

  /**
   * {@code (image)}, giving an I32. An image is a global pointer to its pixels, tightly packed with
   * x varying fastest. An extent that it lacks is 1, and formats have the specification's codes.
   */
  enum ImageQuery implements Op {
    WIDTH,
    HEIGHT,
    DEPTH,
    ARRAY_SIZE,
    CHANNEL_ORDER,
    CHANNEL_TYPE
  }

  /** A call, with one operand for each of the callee's parameters. */
  record Call(Function callee) implements Op {
    @Override
    public Effect effect() {
      return Effect.WRITES;
    }
  }

  /**
   * A public static method of {@code dev.clove.compiler.runtime.Natives} on scalars: I32, I64, F32
   * and F64 are Java's int, long, float and double. It runs one work-item at a time.
   */
  record Native(String method) implements Op {}

  /**
   * A {@code printf} of its operands, after the default promotions. Each {@code %s} has taken its
   * literal into the format already. It gives no value.
   */
  record Print(String format) implements Op {
    @Override
    public Effect effect() {
      return Effect.WRITES;
    }
  }

  /**
   * An operation that not every device has to know: a {@link Remark}, a {@link HalfCast}, or one
   * that a device brings in while it specialises a kernel. The optimiser knows the last by its
   * effect and its facts alone.
   */
  non-sealed interface Extension extends Op {
    /** What is known of the integer result, given what is known of the operands. */
    default Facts facts(Type type, List<Facts> operands) {
      return Facts.unknown(type.kind());
    }
  }
}
