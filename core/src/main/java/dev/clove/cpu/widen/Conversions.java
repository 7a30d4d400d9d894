package dev.clove.cpu.widen;

import static dev.clove.compiler.ir.Op.Arithmetic.ADD;
import static dev.clove.compiler.ir.Op.Arithmetic.AND;
import static dev.clove.compiler.ir.Op.Arithmetic.FABS;
import static dev.clove.compiler.ir.Op.Arithmetic.FADD;
import static dev.clove.compiler.ir.Op.Arithmetic.FMA;
import static dev.clove.compiler.ir.Op.Arithmetic.FSUB;
import static dev.clove.compiler.ir.Op.Arithmetic.OR;
import static dev.clove.compiler.ir.Op.Arithmetic.SAR;
import static dev.clove.compiler.ir.Op.Arithmetic.SHL;
import static dev.clove.compiler.ir.Op.Arithmetic.SHR;
import static dev.clove.compiler.ir.Op.Arithmetic.SMAX;
import static dev.clove.compiler.ir.Op.Arithmetic.SUB;
import static dev.clove.compiler.ir.Op.Arithmetic.XOR;

import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.ir.Op.Conversion;
import dev.clove.cpu.lane.LaneType;

/**
 * The IR's conversions, from those that every machine has: none is unsigned, and in vectors none
 * joins 64-bit integers with floats.
 */
final class Conversions {
  private static final int FRACTION_BITS = 52;

  private final LaneMath math;

  Conversions(LaneMath math) {
    this.math = math;
  }

  Lanes convert(Conversion op, Lanes value, Kind to) {
    return switch (op) {
      case TRUNCATE -> wrap(math.convert(op, value, Kind.I32), to);
      case SIGN_EXTEND, ZERO_EXTEND -> extend(value, to, op == Conversion.SIGN_EXTEND);
      case SIGNED_TO_FLOAT ->
          value.type() == LaneType.LONGS ? fromLong(value, to, true) : math.convert(op, value, to);
      case UNSIGNED_TO_FLOAT ->
          value.kind() == Kind.I64 ? fromLong(value, to, false) : fromUnsignedInt(value, to);
      case FLOAT_TO_SIGNED -> toSigned(value, to);
      case FLOAT_TO_UNSIGNED -> toUnsigned(value, to);
      case FLOAT_RESIZE, BITCAST -> math.convert(op, value, to);
      case POINTER_TO_INTEGER, INTEGER_TO_POINTER ->
          throw new IllegalArgumentException("pointers were lowered");
    };
  }

  /** Sign-extends the low bits of ints that make up {@code kind}. */
  Lanes wrap(Lanes ints, Kind kind) {
    int excess = Integer.SIZE - kind.bits();
    return math.compute(SAR, math.compute(SHL, ints, excess), excess).as(kind);
  }

  Lanes extend(Lanes value, Kind to, boolean signed) {
    Kind from = value.kind();
    if (from == Kind.BOOL) {
      Lanes mask = value.isScalar() ? value : math.maskFor(value, LaneType.scalar(to).vector());
      return math.convert(Conversion.SIGN_EXTEND, math.integers(mask, signed ? -1 : 1), to);
    }
    Lanes extended = math.convert(Conversion.SIGN_EXTEND, value, to);
    return signed ? extended : math.compute(AND, extended, from.unsigned(-1));
  }

  private Lanes fromUnsignedInt(Lanes value, Kind to) {
    if (to == Kind.F64) {
      Lanes shifted = signed(math.compute(XOR, value, Integer.MIN_VALUE), to);
      return math.compute(FADD, shifted, math.real(shifted, 0x1p31));
    }
    Lanes high = signed(math.compute(SHR, value, 16), to);
    return math.compute(
        FMA, high, math.real(high, 0x1p16), signed(math.compute(AND, value, 0xffff), to));
  }

  private Lanes signed(Lanes ints, Kind to) {
    return math.convert(Conversion.SIGNED_TO_FLOAT, ints, to);
  }

  private Lanes fromLong(Lanes value, Kind to, boolean signed) {
    if (to == Kind.F32) {
      Lanes exact = fromLong(roundToOdd(value, signed), Kind.F64, signed);
      return math.convert(Conversion.FLOAT_RESIZE, exact, to);
    }
    // Each half becomes the low bits of a large power of two. Only the last addition rounds.
    long flip = signed ? 1L << 31 : 0;
    Lanes high = math.compute(XOR, math.compute(SHR, value, 32), bits(0x1p84) | flip);
    Lanes low = math.compute(OR, math.compute(AND, value, 0xffff_ffffL), bits(0x1p52));
    Lanes upper = math.bitcast(high, Kind.F64);
    Lanes bias = math.real(upper, 0x1p84 + 0x1p52 + (signed ? 0x1p63 : 0));
    return math.compute(FADD, math.compute(FSUB, upper, bias), math.bitcast(low, Kind.F64));
  }

  /** Folds the bits that a double cannot hold into a sticky bit, so that a float rounds once. */
  private Lanes roundToOdd(Lanes value, boolean signed) {
    long lost = 0x7ff;
    Lanes sticky = math.compute(ADD, math.compute(AND, value, lost), lost);
    Lanes odd = math.compute(AND, math.compute(OR, value, sticky), ~lost);
    Lanes shifted = math.compute(ADD, value, signed ? 1L << FRACTION_BITS : 0);
    Lanes fits = math.compare(Comparison.ULT, shifted, math.constant(value, 2L << FRACTION_BITS));
    return math.select(fits, value, odd);
  }

  private Lanes toSigned(Lanes value, Kind to) {
    if (value.isScalar() || to == Kind.I32) {
      return math.convert(Conversion.FLOAT_TO_SIGNED, value, to);
    }
    Lanes real = math.convert(Conversion.FLOAT_RESIZE, value, Kind.F64);
    Lanes size = math.compute(FABS, real);
    Lanes raw = math.bitcast(real, Kind.I64);
    // With the significand at the top, the exponent says how far to shift it down.
    Lanes significand = math.compute(OR, math.compute(SHL, raw, 11), Long.MIN_VALUE);
    Lanes exponent = math.compute(SHR, math.bitcast(size, Kind.I64), FRACTION_BITS);
    Lanes count = math.compute(SUB, math.constant(raw, Double.MAX_EXPONENT + 63), exponent);
    Lanes sign = math.compute(SAR, raw, 63);
    Lanes whole =
        math.compute(SUB, math.compute(XOR, math.compute(SHR, significand, count), sign), sign);
    Lanes saturated = math.compute(XOR, sign, Long.MAX_VALUE);
    Lanes large = math.select(atLeast(size, 0x1p63), saturated, whole);
    return math.select(atLeast(size, 1), large, math.constant(raw, 0));
  }

  private Lanes toUnsigned(Lanes value, Kind to) {
    double half = Math.scalb(1.0, to.bits() - 1);
    Lanes upper = atLeast(value, half);
    Lanes reduced = math.select(upper, math.compute(FSUB, value, math.real(value, half)), value);
    Lanes low = math.compute(SMAX, toSigned(reduced, to), 0);
    return math.select(upper, math.compute(XOR, low, 1L << (to.bits() - 1)), low);
  }

  private Lanes atLeast(Lanes value, double bound) {
    return math.compare(Comparison.FLE, math.real(value, bound), value);
  }

  private static long bits(double value) {
    return Double.doubleToRawLongBits(value);
  }
}
