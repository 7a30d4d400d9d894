package dev.clove.cpu.widen;

import static dev.clove.compiler.ir.Op.Arithmetic.ADD;
import static dev.clove.compiler.ir.Op.Arithmetic.AND;
import static dev.clove.compiler.ir.Op.Arithmetic.FADD;
import static dev.clove.compiler.ir.Op.Arithmetic.FDIV;
import static dev.clove.compiler.ir.Op.Arithmetic.FMA;
import static dev.clove.compiler.ir.Op.Arithmetic.MUL;
import static dev.clove.compiler.ir.Op.Arithmetic.OR;
import static dev.clove.compiler.ir.Op.Arithmetic.SAR;
import static dev.clove.compiler.ir.Op.Arithmetic.SHL;
import static dev.clove.compiler.ir.Op.Arithmetic.SHR;
import static dev.clove.compiler.ir.Op.Arithmetic.SUB;
import static dev.clove.compiler.ir.Op.Arithmetic.XOR;

import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.ir.Op.Conversion;
import dev.clove.cpu.lane.LaneOp.Simple;
import dev.clove.cpu.lane.Operand;
import dev.clove.cpu.lane.Operand.Literal;
import dev.clove.cpu.lane.Operand.Register;
import dev.clove.cpu.lane.StepBuilder;
import dev.clove.cpu.widen.LaneLoop.Column;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/** Integer division and the upper half of a product, neither of which SIMD units have. */
final class Division {
  private static final long LOW = 0xffff_ffffL;

  /** Below this many bits, {@link #throughDoubles} is exact. */
  private static final int EXACT_BITS = 48;

  private final LaneMath math;
  private final StepBuilder out;
  private final LaneLoop loop;

  Division(LaneMath math, LaneLoop loop) {
    this.math = math;
    this.out = math.out();
    this.loop = loop;
  }

  /** SDIV, UDIV, SREM or UREM, on I32 or I64. */
  Lanes divide(Arithmetic op, Lanes dividend, Lanes anyDivisor) {
    Lanes divisor = onceIfUniform(anyDivisor, anyDivisor.kind(), this::nonZero);
    if (dividend.isScalar()) {
      return math.compute(op, dividend, divisor);
    }
    boolean signed = op == Arithmetic.SDIV || op == Arithmetic.SREM;
    Lanes quotient;
    if (signed && isPowerOfTwo(divisor)) {
      long power = ((Literal) divisor.first()).bits();
      Lanes biased = math.compute(ADD, dividend, math.compute(AND, sign(dividend), power - 1));
      quotient = math.compute(SAR, biased, Long.numberOfTrailingZeros(power));
    } else if (signed) {
      Lanes magnitude = unsigned(magnitude(dividend), magnitude(divisor));
      quotient = negateIf(magnitude, sign(math.compute(XOR, dividend, divisor)));
    } else {
      quotient = unsigned(dividend, divisor);
    }
    return op == Arithmetic.SDIV || op == Arithmetic.UDIV
        ? quotient
        : math.compute(SUB, dividend, math.compute(MUL, quotient, divisor));
  }

  private Lanes nonZero(Lanes divisor) {
    if (divisor.first() instanceof Literal literal) {
      return literal.bits() == 0 ? math.constant(divisor, 1) : divisor;
    }
    Lanes isZero = math.compare(Comparison.EQ, divisor, math.constant(divisor, 0));
    return math.select(isZero, math.constant(divisor, 1), divisor);
  }

  /** Applies {@code change} to each register, or to its scalar if that is in every lane. */
  private Lanes onceIfUniform(Lanes value, Kind result, UnaryOperator<Lanes> change) {
    return math.each(
        result,
        value,
        i -> {
          Operand scalar = value.isScalar() ? null : math.splatOf(value.get(i));
          Operand changed =
              change.apply(new Lanes(value.kind(), scalar == null ? value.get(i) : scalar)).first();
          return scalar == null
              ? changed
              : out.value(changed.type().vector(), Simple.BROADCAST, changed);
        });
  }

  private boolean isPowerOfTwo(Lanes divisor) {
    return divisor.first() instanceof Literal(_, long bits)
        && bits > 0
        && Long.bitCount(bits) == 1
        && divisor.equals(math.constant(divisor, bits));
  }

  private Lanes sign(Lanes value) {
    return math.compute(SAR, value, value.kind().bits() - 1);
  }

  private Lanes negateIf(Lanes value, Lanes sign) {
    return math.compute(SUB, math.compute(XOR, value, sign), sign);
  }

  private Lanes magnitude(Lanes value) {
    return onceIfUniform(value, value.kind(), x -> negateIf(x, sign(x)));
  }

  private Lanes unsigned(Lanes dividend, Lanes divisor) {
    if (dividend.kind() == Kind.I32) {
      return inLongLanes(dividend, divisor, false, this::throughDoubles);
    }
    Lanes result = math.each(Kind.I64, dividend, _ -> out.declare(dividend.type()));
    Lanes high = math.compute(SHR, math.compute(OR, dividend, divisor), EXACT_BITS);
    out.branch(
        math.all(math.compare(Comparison.EQ, high, math.constant(high, 0))),
        () -> assign(result, throughDoubles(dividend, divisor)),
        () -> assign(result, laneByLane(dividend, divisor)));
    return result;
  }

  private void assign(Lanes variables, Lanes values) {
    for (int i = 0; i < values.registers().size(); i++) {
      out.set((Register) variables.get(i), values.get(i));
    }
  }

  private Lanes laneByLane(Lanes dividend, Lanes divisor) {
    Column results = loop.spill(dividend);
    Column divisors = loop.spill(divisor);
    loop.forAll(
        math.count(dividend),
        lane ->
            results.set(
                lane,
                0,
                out.compute(Arithmetic.UDIV, results.get(lane, 0), divisors.get(lane, 0))));
    return results.fill();
  }

  /**
   * {@code floor(a / b) = rint((a + 0.5) * (1 / b) - 0.5)}. The true value is at least {@code 0.5 /
   * b} from a tie, which is more than the rounding errors. A uniform {@code b} is inverted once.
   */
  private Lanes throughDoubles(Lanes a, Lanes b) {
    Lanes inverse =
        onceIfUniform(
            b,
            Kind.F64,
            divisor -> {
              Lanes real = toDouble(divisor, 0);
              return math.compute(FDIV, math.real(real, 1), real);
            });
    Lanes estimate = math.compute(FMA, toDouble(a, 0.5), inverse, math.real(inverse, -0.5));
    Lanes rounded = math.compute(FADD, estimate, math.real(estimate, 0x1.8p52));
    return math.compute(AND, math.bitcast(rounded, Kind.I64), (1L << EXACT_BITS) - 1);
  }

  /** {@code value + extra}, by setting the value as the low bits of 2^52. */
  private Lanes toDouble(Lanes value, double extra) {
    Lanes biased =
        math.bitcast(math.compute(OR, value, Double.doubleToRawLongBits(0x1p52)), Kind.F64);
    return math.compute(FADD, biased, math.real(biased, extra - 0x1p52));
  }

  /** SMULHI or UMULHI, on I32 or I64. */
  Lanes multiplyHigh(Arithmetic op, Lanes a, Lanes b) {
    boolean signed = op == Arithmetic.SMULHI;
    if (a.kind() == Kind.I32) {
      return inLongLanes(a, b, signed, (x, y) -> math.compute(SHR, math.compute(MUL, x, y), 32));
    }
    if (a.isScalar()) {
      return math.compute(op, a, b);
    }
    Lanes lows = math.compute(SHR, math.compute(MUL, low(a), low(b)), 32);
    Lanes middle = math.compute(ADD, math.compute(MUL, high(a), low(b)), lows);
    Lanes other = math.compute(ADD, math.compute(MUL, low(a), high(b)), low(middle));
    Lanes carries = math.compute(ADD, high(middle), high(other));
    Lanes unsigned = math.compute(ADD, math.compute(MUL, high(a), high(b)), carries);
    Lanes excess = math.compute(ADD, math.compute(AND, sign(a), b), math.compute(AND, sign(b), a));
    return signed ? math.compute(SUB, unsigned, excess) : unsigned;
  }

  private Lanes low(Lanes longs) {
    return math.compute(AND, longs, LOW);
  }

  private Lanes high(Lanes longs) {
    return math.compute(SHR, longs, 32);
  }

  /**
   * Applies a 64-bit operation whose result fits 32 unsigned bits to the even lanes and then to the
   * odd ones, which takes no shuffle.
   */
  private Lanes inLongLanes(Lanes a, Lanes b, boolean signed, BinaryOperator<Lanes> operation) {
    Lanes even = operation.apply(half(a, false, signed), half(b, false, signed));
    if (a.isScalar()) {
      return math.convert(Conversion.TRUNCATE, even, Kind.I32);
    }
    Lanes odd = operation.apply(half(a, true, signed), half(b, true, signed));
    return math.bitcast(math.compute(OR, even, math.compute(SHL, odd, 32)), Kind.I32);
  }

  private Lanes half(Lanes all, boolean odd, boolean signed) {
    return onceIfUniform(
        all,
        Kind.I64,
        ints -> {
          if (ints.isScalar()) {
            Lanes extended = math.convert(Conversion.SIGN_EXTEND, ints, Kind.I64);
            return signed ? extended : low(extended);
          }
          Lanes pairs = math.bitcast(ints, Kind.I64);
          Lanes upper = odd ? pairs : math.compute(SHL, pairs, 32);
          return signed ? math.compute(SAR, upper, 32) : odd ? high(pairs) : low(pairs);
        });
  }
}
