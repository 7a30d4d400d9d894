package dev.clove.testing;

import dev.clove.Scalar;
import java.math.BigDecimal;

/** How far a result may lie from the expected value: a difference, or units in the last place. */
record Tolerance(BigDecimal amount, boolean inUlp) {
  static final Tolerance EXACT = new Tolerance(BigDecimal.ZERO, false);

  /** Any NaN matches a NaN, and zero matches minus zero. No tolerance reaches an infinity. */
  boolean accepts(Scalar type, long expected, long actual) {
    if (expected == actual) {
      return true;
    }
    if (type.isFloatingPoint()) {
      double wanted = Numbers.toDouble(type, expected);
      double found = Numbers.toDouble(type, actual);
      if (!Double.isFinite(wanted) || !Double.isFinite(found)) {
        return Double.isNaN(wanted) && Double.isNaN(found);
      }
      if (!inUlp) {
        return Math.abs(wanted - found) <= amount.doubleValue();
      }
    }
    return new BigDecimal(Numbers.steps(type, expected, actual)).compareTo(amount) <= 0;
  }

  @Override
  public String toString() {
    return amount.stripTrailingZeros().toPlainString() + (inUlp ? " ulp" : "");
  }
}
