package dev.clove.fdfd.scene;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads lengths and angles from text. */
final class Units {
  private static final Pattern QUANTITY =
      Pattern.compile("([-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d{1,3})?)\\s*(\\D*)");
  private static final Map<String, Integer> POWERS_OF_TEN =
      Map.of(
          "pm", -3, "nm", 0, "um", 3, "μm", 3, "micron", 3, "microns", 3, "mm", 6, "cm", 7, "m", 9);

  private Units() {}

  /** The nanometres in a length such as {@code 1.55 um}. */
  static double length(String text) {
    Matcher quantity = quantity(text, "220 nm");
    Checks.that(
        !quantity.group(2).isEmpty(), "'%s' needs a unit, such as \"%s nm\"".formatted(text, text));
    return scale(new BigDecimal(quantity.group(1)), quantity.group(2));
  }

  /** Decimal arithmetic, so that 1.55 um is exactly 1550 nm. */
  static double scale(BigDecimal number, String unit) {
    Integer power = POWERS_OF_TEN.get(plain(unit));
    if (power == null) {
      throw new SceneException(
          "unknown unit '" + unit + "'; lengths are in pm, nm, um, mm, cm or m");
    }
    return number.scaleByPowerOfTen(power).doubleValue();
  }

  static double degrees(String text) {
    Matcher quantity = quantity(text, "30 deg");
    double number = Double.parseDouble(quantity.group(1));
    return switch (quantity.group(2)) {
      case "deg", "degree", "degrees", "°" -> number;
      case "rad" -> Math.toDegrees(number);
      default ->
          throw new SceneException("unknown unit in '" + text + "'; angles are in deg or rad");
    };
  }

  /** Folds the two micro signs, the kinds of space and the minus sign of typeset text. */
  static String plain(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFKC).replace('−', '-').strip();
  }

  private static Matcher quantity(String text, String example) {
    Matcher quantity = QUANTITY.matcher(plain(text));
    Checks.that(
        quantity.matches(),
        "'%s' is not a number with a unit, such as \"%s\"%s"
            .formatted(
                text, example, text.contains(",") ? "; write a decimal point and no commas" : ""));
    return quantity;
  }
}
