package dev.clove.formats;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;

/** Round numbers along an axis. */
final class Ticks {
  private Ticks() {}

  /** Multiples of 1, 2 or 5 times a power of ten: about {@code count} of them, or fewer. */
  static List<Double> between(double low, double high, int count) {
    double rough = (high - low) / count;
    if (!(rough > Math.ulp(Math.max(Math.abs(low), Math.abs(high))))) {
      return List.of(low);
    }
    double power = Math.pow(10, Math.floor(Math.log10(rough)));
    double step =
        power * (rough <= power ? 1 : rough <= 2 * power ? 2 : rough <= 5 * power ? 5 : 10);
    List<Double> ticks = new ArrayList<>();
    for (long i = (long) Math.ceil(low / step - 1e-9); i <= high / step + 1e-9; i++) {
      ticks.add(i * step);
    }
    return ticks;
  }

  static String label(double value) {
    BigDecimal rounded = new BigDecimal(value, new MathContext(9)).stripTrailingZeros();
    int exponent = rounded.precision() - rounded.scale() - 1;
    String text =
        exponent >= -4 && exponent < 6
            ? rounded.toPlainString()
            : rounded.movePointLeft(exponent).stripTrailingZeros().toPlainString() + "e" + exponent;
    return text.replace('-', '−');
  }
}
