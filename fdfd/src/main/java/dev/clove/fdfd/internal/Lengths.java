package dev.clove.fdfd.internal;

import java.math.BigDecimal;
import java.math.MathContext;

/** How messages and titles give a length. */
public final class Lengths {
  private Lengths() {}

  /** A length in nanometres as text, to eight digits. */
  public static String show(double nanometres) {
    return Double.isFinite(nanometres)
        ? new BigDecimal(nanometres, new MathContext(8)).stripTrailingZeros().toPlainString()
            + " nm"
        : Double.toString(nanometres);
  }
}
