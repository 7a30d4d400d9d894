package dev.clove.compiler.ir;

import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.ir.Op.Conversion;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Computes operations on constants, exactly as {@link Op} defines them. */
public final class Evaluator {
  private static final double TWO_TO_63 = 0x1p63;

  private Evaluator() {}

  /** The result of an arithmetic, a comparison or a conversion of constants, and otherwise null. */
  public static @Nullable Constant evaluate(Op op, Type type, List<? extends Value> operands) {
    for (int i = 0; i < operands.size(); i++) {
      if (!(operands.get(i) instanceof Constant)) {
        return null;
      }
    }
    if (operands.isEmpty()) {
      return null;
    }
    Constant a = (Constant) operands.getFirst();
    Constant b = (Constant) operands.get(Math.min(1, operands.size() - 1));
    if (op instanceof Arithmetic arithmetic) {
      return type.kind().isFloat()
          ? real(arithmetic, a, b, (Constant) operands.getLast())
          : new Constant(type, integer(arithmetic, a, b));
    }
    if (op instanceof Comparison comparison) {
      return new Constant(type, comparison.holds(a, b) ? 1 : 0);
    }
    return op instanceof Conversion conversion ? convert(conversion, a, type) : null;
  }

  private static long integer(Arithmetic op, Constant left, Constant right) {
    int bits = left.type().kind().bits();
    long a = left.bits();
    long b = right.bits();
    int count = (int) b & (bits - 1);
    return switch (op) {
      case ADD -> a + b;
      case SUB -> a - b;
      case MUL -> a * b;
      case SDIV -> b == 0 ? a : a / b;
      case UDIV -> b == 0 ? a : Long.divideUnsigned(left.unsigned(), right.unsigned());
      case SREM -> b == 0 ? 0 : a % b;
      case UREM -> b == 0 ? 0 : Long.remainderUnsigned(left.unsigned(), right.unsigned());
      case SMULHI -> bits == 64 ? Math.multiplyHigh(a, b) : (a * b) >> bits;
      case UMULHI ->
          bits == 64
              ? Math.unsignedMultiplyHigh(a, b)
              : (left.unsigned() * right.unsigned()) >>> bits;
      case AND -> a & b;
      case OR -> a | b;
      case XOR -> a ^ b;
      case SHL -> a << count;
      case SHR -> left.unsigned() >>> count;
      case SAR -> a >> count;
      case SMIN -> Math.min(a, b);
      case SMAX -> Math.max(a, b);
      case UMIN -> Long.compareUnsigned(a, b) < 0 ? a : b;
      case UMAX -> Long.compareUnsigned(a, b) < 0 ? b : a;
      case CLZ -> Long.numberOfLeadingZeros(left.unsigned()) - (64L - bits);
      case POPCOUNT -> Long.bitCount(left.unsigned());
      default -> throw new IllegalArgumentException(op + " takes no integers");
    };
  }

  /** A double has over twice a float's digits, so one operation may round to double first. */
  private static Constant real(Arithmetic op, Constant a, Constant b, Constant c) {
    Type type = a.type();
    long sign = 1L << (type.kind().bits() - 1);
    double x = a.real();
    double y = b.real();
    return switch (op) {
      case FADD -> Constant.real(type, x + y);
      case FSUB -> Constant.real(type, x - y);
      case FMUL -> Constant.real(type, x * y);
      case FDIV -> Constant.real(type, x / y);
      case FNEG -> new Constant(type, a.bits() ^ sign);
      case FABS -> new Constant(type, a.bits() & ~sign);
      case SQRT -> Constant.real(type, Math.sqrt(x));
      case FLOOR -> Constant.real(type, Math.floor(x));
      case CEIL -> Constant.real(type, Math.ceil(x));
      case RINT -> Constant.real(type, Math.rint(x));
      case FMA, MULADD ->
          type.kind() == Kind.F32
              ? Constant.real(type, Math.fma((float) x, (float) y, (float) c.real()))
              : Constant.real(type, Math.fma(x, y, c.real()));
      default -> throw new IllegalArgumentException(op + " takes no floats");
    };
  }

  private static @Nullable Constant convert(Conversion op, Constant value, Type to) {
    long bits = value.bits();
    return switch (op) {
      case TRUNCATE, BITCAST, POINTER_TO_INTEGER -> new Constant(to, bits);
      case SIGN_EXTEND -> new Constant(to, value.type().kind() == Kind.BOOL ? -bits : bits);
      case ZERO_EXTEND -> new Constant(to, value.unsigned());
      case SIGNED_TO_FLOAT -> Constant.real(to, nearest(bits, to.kind()));
      case UNSIGNED_TO_FLOAT -> {
        long unsigned = value.unsigned();
        // Halving keeps the lowest bit, which can break a tie.
        yield Constant.real(
            to,
            unsigned >= 0
                ? nearest(unsigned, to.kind())
                : 2 * nearest((unsigned >>> 1) | (unsigned & 1), to.kind()));
      }
      case FLOAT_TO_SIGNED ->
          new Constant(to, to.kind() == Kind.I32 ? (int) value.real() : (long) value.real());
      case FLOAT_TO_UNSIGNED -> new Constant(to, unsigned(value.real(), to.kind()));
      case FLOAT_RESIZE -> Constant.real(to, value.real());
      case INTEGER_TO_POINTER -> bits == 0 ? Constant.NULL : null;
    };
  }

  private static double nearest(long value, Kind kind) {
    return kind == Kind.F32 ? (double) (float) value : (double) value;
  }

  private static long unsigned(double value, Kind kind) {
    if (kind == Kind.I32) {
      return Math.clamp((long) value, 0L, 0xFFFF_FFFFL);
    }
    return value >= TWO_TO_63
        ? (long) (value - TWO_TO_63) | Long.MIN_VALUE
        : Math.max(0, (long) value);
  }
}
