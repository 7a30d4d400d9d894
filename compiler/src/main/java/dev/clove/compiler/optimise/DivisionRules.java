package dev.clove.compiler.optimise;

import static dev.clove.compiler.optimise.Shapes.constantOf;
import static dev.clove.compiler.optimise.Shapes.hasConstant;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Facts;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Value;
import org.jspecify.annotations.Nullable;

/** Quotients and remainders. A constant divisor that is no power of two is left to the device. */
final class DivisionRules {
  private DivisionRules() {}

  static @Nullable Value rewrite(Folder out, Arithmetic op, Value a, Value b) {
    boolean quotient = op == Arithmetic.SDIV || op == Arithmetic.UDIV;
    boolean signed = op == Arithmetic.SDIV || op == Arithmetic.SREM;
    boolean natural = out.isNatural(a) && out.isNatural(b);
    // x / 1 → x and x % 1 → 0, and a divisor of 0 counts as 1
    if (out.facts(b).within(0, 1)) {
      return quotient ? a : Constant.zero(a.type());
    }
    // x % y → x if 0 <= x < y
    if (!quotient && natural && out.facts(a).max() < out.facts(b).min()) {
      return a;
    }
    if (!(b instanceof Constant divisor)) {
      // udiv(x, y) → sdiv(x, y) if neither is negative
      return natural && !signed
          ? out.compute(quotient ? Arithmetic.SDIV : Arithmetic.SREM, a, b)
          : null;
    }
    long c = divisor.bits();
    // x / -1 → 0 - x
    if (signed && c == -1) {
      return quotient ? out.compute(Arithmetic.MUL, a, -1) : Constant.zero(a.type());
    }
    Value chained = c > 0 ? chain(out, op, a, c, signed || natural) : null;
    if (chained != null || Long.bitCount(divisor.unsigned()) != 1) {
      return chained;
    }
    int k = Long.numberOfTrailingZeros(c);
    // x / 2^k → x >>> k and x % 2^k → x & (2^k - 1)
    if (natural || !signed) {
      return quotient ? out.compute(Arithmetic.SHR, a, k) : out.compute(Arithmetic.AND, a, c - 1);
    }
    // x / 2^k → x >> k and x % 2^k → 0 if 2^k divides x
    if (c > 0 && out.facts(a).lowZeros() >= k) {
      return quotient ? out.compute(Arithmetic.SAR, a, k) : Constant.zero(a.type());
    }
    return null;
  }

  private static @Nullable Value chain(Folder out, Arithmetic op, Value a, long c, boolean signed) {
    boolean quotient = op == Arithmetic.SDIV || op == Arithmetic.UDIV;
    if (a instanceof Instruction inner && hasConstant(inner, op) && constantOf(inner) > 0) {
      long d = constantOf(inner);
      // (x / d) / c → x / (d * c)
      if (quotient && d <= Facts.unknown(a.type().kind()).max() / c) {
        return out.compute(op, inner.operand(0), d * c);
      }
      // (x % d) % c → x % c if c divides d
      if (!quotient && d % c == 0) {
        return out.compute(op, inner.operand(0), c);
      }
    }
    // (x * d) / c → x * (d / c) and (x * d) % c → 0 if c divides d and nothing wraps
    if (signed
        && a instanceof Instruction product
        && hasConstant(product, Arithmetic.MUL)
        && constantOf(product) % c == 0
        && out.cannotWrap(product)) {
      return out.compute(
          Arithmetic.MUL, product.operand(0), quotient ? constantOf(product) / c : 0);
    }
    return null;
  }
}
