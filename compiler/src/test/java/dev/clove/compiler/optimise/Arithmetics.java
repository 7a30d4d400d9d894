package dev.clove.compiler.optimise;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.ir.Op.Conversion;
import dev.clove.compiler.ir.Type;
import java.math.BigDecimal;
import java.math.BigInteger;

/** The meaning of scalar operations on unbounded numbers. It shares no code with the optimiser. */
final class Arithmetics {
  private Arithmetics() {}

  static long apply(Op op, Kind from, Kind to, long a, long b, long c) {
    return to.normalise(
        switch (op) {
          case Arithmetic arithmetic when from == Kind.F32 ->
              Float.floatToRawIntBits(single(arithmetic, single(a), single(b), single(c)));
          case Arithmetic arithmetic when from == Kind.F64 ->
              Double.doubleToRawLongBits(
                  real(arithmetic, real(from, a), real(from, b), real(from, c)));
          case Arithmetic arithmetic -> integer(arithmetic, from, a, b).longValue();
          case Comparison comparison -> compare(comparison, from, a, b) ? 1 : 0;
          case Conversion conversion -> convert(conversion, from, to, a);
          default -> throw new IllegalArgumentException(op.toString());
        });
  }

  static double real(Kind kind, long bits) {
    return kind == Kind.F32 ? single(bits) : Double.longBitsToDouble(bits);
  }

  private static float single(long bits) {
    return Float.intBitsToFloat((int) bits);
  }

  private static BigInteger unsigned(Kind kind, long bits) {
    return BigInteger.valueOf(bits).mod(BigInteger.ONE.shiftLeft(kind.bits()));
  }

  private static BigInteger integer(Arithmetic op, Kind kind, long left, long right) {
    BigInteger a = BigInteger.valueOf(left);
    BigInteger b = BigInteger.valueOf(right);
    BigInteger ua = unsigned(kind, left);
    BigInteger ub = unsigned(kind, right);
    int count = Math.floorMod(right, kind.bits());
    return switch (op) {
      case ADD -> a.add(b);
      case SUB -> a.subtract(b);
      case MUL -> a.multiply(b);
      case SDIV -> a.divide(right == 0 ? BigInteger.ONE : b);
      case UDIV -> ua.divide(ub.max(BigInteger.ONE));
      case SREM -> a.remainder(right == 0 ? BigInteger.ONE : b);
      case UREM -> ua.remainder(ub.max(BigInteger.ONE));
      case SMULHI -> a.multiply(b).shiftRight(kind.bits());
      case UMULHI -> ua.multiply(ub).shiftRight(kind.bits());
      case AND -> a.and(b);
      case OR -> a.or(b);
      case XOR -> a.xor(b);
      case SHL -> a.shiftLeft(count);
      case SHR -> ua.shiftRight(count);
      case SAR -> a.shiftRight(count);
      case SMIN -> a.min(b);
      case SMAX -> a.max(b);
      case UMIN -> ua.min(ub);
      case UMAX -> ua.max(ub);
      case CLZ -> BigInteger.valueOf((long) kind.bits() - ua.bitLength());
      case POPCOUNT -> BigInteger.valueOf(ua.bitCount());
      default -> throw new IllegalArgumentException(op.toString());
    };
  }

  private static float single(Arithmetic op, float a, float b, float c) {
    return switch (op) {
      case FADD -> a + b;
      case FSUB -> a - b;
      case FMUL -> a * b;
      case FDIV -> a / b;
      case FMA, MULADD -> Math.fma(a, b, c);
      default -> (float) real(op, a, b, c);
    };
  }

  private static double real(Arithmetic op, double a, double b, double c) {
    return switch (op) {
      case FADD -> a + b;
      case FSUB -> a - b;
      case FMUL -> a * b;
      case FDIV -> a / b;
      case FNEG -> -a;
      case FABS -> Math.abs(a);
      case SQRT -> Math.sqrt(a);
      case FLOOR -> Math.floor(a);
      case CEIL -> Math.ceil(a);
      case RINT -> Math.rint(a);
      case FMA, MULADD -> Math.fma(a, b, c);
      default -> throw new IllegalArgumentException(op.toString());
    };
  }

  private static boolean compare(Comparison op, Kind kind, long a, long b) {
    return switch (op) {
      case EQ -> a == b;
      case NE -> a != b;
      case SLT -> a < b;
      case SLE -> a <= b;
      case ULT -> unsigned(kind, a).compareTo(unsigned(kind, b)) < 0;
      case ULE -> unsigned(kind, a).compareTo(unsigned(kind, b)) <= 0;
      case FEQ -> real(kind, a) == real(kind, b);
      case FNE -> real(kind, a) != real(kind, b);
      case FLT -> real(kind, a) < real(kind, b);
      case FLE -> real(kind, a) <= real(kind, b);
    };
  }

  private static long convert(Conversion op, Kind from, Kind to, long a) {
    return switch (op) {
      case TRUNCATE, BITCAST -> a;
      case SIGN_EXTEND -> from == Kind.BOOL ? -a : a;
      case ZERO_EXTEND -> unsigned(from, a).longValue();
      case SIGNED_TO_FLOAT -> nearest(BigInteger.valueOf(a), to);
      case UNSIGNED_TO_FLOAT -> nearest(unsigned(from, a), to);
      case FLOAT_TO_SIGNED -> {
        BigInteger half = BigInteger.ONE.shiftLeft(to.bits() - 1);
        yield saturate(real(from, a), half.negate(), half.subtract(BigInteger.ONE));
      }
      case FLOAT_TO_UNSIGNED -> saturate(real(from, a), BigInteger.ZERO, unsigned(to, -1));
      case FLOAT_RESIZE -> Constant.real(Type.of(to), real(from, a)).bits();
      case POINTER_TO_INTEGER, INTEGER_TO_POINTER ->
          throw new IllegalArgumentException(op.toString());
    };
  }

  private static long nearest(BigInteger value, Kind kind) {
    return kind == Kind.F32
        ? Float.floatToRawIntBits(value.floatValue())
        : Double.doubleToRawLongBits(value.doubleValue());
  }

  private static long saturate(double value, BigInteger min, BigInteger max) {
    return Double.isNaN(value)
        ? 0
        : new BigDecimal(Math.clamp(value, -1e30, 1e30))
            .toBigInteger()
            .max(min)
            .min(max)
            .longValue();
  }
}
