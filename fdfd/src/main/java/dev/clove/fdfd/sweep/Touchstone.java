package dev.clove.fdfd.sweep;

import dev.clove.fdfd.Complex;
import dev.clove.fdfd.scene.Port;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** S-parameters in version 1 of the Touchstone format, whose time also goes as exp(+iωt). */
final class Touchstone {
  /** The speed of light in nm × GHz. */
  private static final double LIGHT = 299_792_458;

  private static final int PAIRS_PER_LINE = 4;

  private Touchstone() {}

  /** {@code responses} rise in wavelength. The file rises in frequency. */
  static CharSequence of(List<Port> ports, List<Response> responses) {
    var text =
        new StringBuilder(
            "! S-parameters of unit-power waveguide modes, from Clove. The 50 ohms are nominal.\n");
    int count = ports.size();
    for (int i = 0; i < count; i++) {
      text.append("! Port[%s] = %s\n".formatted(i + 1, ascii(ports.get(i).name())));
    }
    text.append("# GHz S RI R 50\n");
    for (Response response : responses.reversed()) {
      text.append(String.format(Locale.ROOT, "%.12g", LIGHT / response.wavelength()));
      for (int row = 0; row < count; row++) {
        for (int column = 0; column < count; column++) {
          // Two ports go on one line, and column by column. Any other number goes row by row.
          boolean two = count == 2;
          if (!two && column % PAIRS_PER_LINE == 0 && row + column > 0) {
            text.append("\n ");
          }
          Complex s =
              response.s(
                  ports.get(two ? column : row).name(), ports.get(two ? row : column).name());
          text.append(String.format(Locale.ROOT, " % .9e % .9e", s.re(), s.im()));
        }
      }
      text.append('\n');
    }
    return text;
  }

  /** The format allows printable ASCII only. */
  private static String ascii(String name) {
    return name.chars()
        .mapToObj(unit -> unit < 127 ? Character.toString(unit) : "\\u%04x".formatted(unit))
        .collect(Collectors.joining());
  }
}
