package dev.clove.imaging;

import java.io.Serializable;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A colour in linear light with sRGB's primaries.
 *
 * @param red 1 at full scale
 * @param green 1 at full scale
 * @param blue 1 at full scale
 * @param alpha straight: the other three are not multiplied by it
 */
public record Colour(float red, float green, float blue, float alpha) implements Serializable {
  private static final Pattern HEX = Pattern.compile("#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})");
  private static final Pattern FUNCTION = Pattern.compile("(rgba?)\\s*\\((.*)\\)");
  private static final Map<String, String> NAMES =
      Map.ofEntries(
          Map.entry("black", "#000000"),
          Map.entry("silver", "#c0c0c0"),
          Map.entry("gray", "#808080"),
          Map.entry("white", "#ffffff"),
          Map.entry("maroon", "#800000"),
          Map.entry("red", "#ff0000"),
          Map.entry("purple", "#800080"),
          Map.entry("fuchsia", "#ff00ff"),
          Map.entry("green", "#008000"),
          Map.entry("lime", "#00ff00"),
          Map.entry("olive", "#808000"),
          Map.entry("yellow", "#ffff00"),
          Map.entry("navy", "#000080"),
          Map.entry("blue", "#0000ff"),
          Map.entry("teal", "#008080"),
          Map.entry("aqua", "#00ffff"),
          Map.entry("none", "#00000000"),
          Map.entry("transparent", "#00000000"));

  /** Refuses a component that is not finite. */
  public Colour {
    if (!Float.isFinite(red + green + blue + alpha)) {
      throw new IllegalArgumentException("a colour's components must be finite");
    }
  }

  /**
   * Reads GEGL's notation. {@code rgb(0.5, 0.5, 0.5)} and {@code rgba(...)} are linear. {@code
   * #rgb}, {@code #rgba}, {@code #rrggbb}, {@code #rrggbbaa} and HTML's 16 names are sRGB. {@code
   * none} and {@code transparent} are zero.
   *
   * @throws IllegalArgumentException for anything else
   */
  public static Colour parse(String text) {
    String word = text.strip().toLowerCase(Locale.ROOT);
    Matcher hex = HEX.matcher(NAMES.getOrDefault(word, word));
    if (hex.matches()) {
      String digits = hex.group(1);
      byte[] bytes =
          HexFormat.of()
              .parseHex((digits.length() < 6 ? digits.replaceAll("\\w", "$0$0") : digits) + "ff");
      return new Colour(
          linear(bytes[0]), linear(bytes[1]), linear(bytes[2]), (bytes[3] & 255) / 255f);
    }
    Matcher function = FUNCTION.matcher(word);
    try {
      if (function.matches()) {
        double[] parts =
            Arrays.stream(function.group(2).strip().split("\\s*,\\s*|\\s+", -1))
                .mapToDouble(Double::parseDouble)
                .toArray();
        if (parts.length == function.group(1).length()) {
          return new Colour(
              (float) parts[0],
              (float) parts[1],
              (float) parts[2],
              parts.length == 4 ? (float) parts[3] : 1);
        }
      }
    } catch (NumberFormatException malformed) {
      throw new IllegalArgumentException(notAColour(text), malformed);
    }
    throw new IllegalArgumentException(notAColour(text));
  }

  private static String notAColour(String text) {
    return "'" + text + "' is not a colour such as red, #ff8000, rgb(1,0.5,0) or rgba(1,0.5,0,0.8)";
  }

  private static float linear(byte level) {
    double encoded = (level & 255) / 255.0;
    return (float)
        (encoded <= 0.04045 ? encoded / 12.92 : Math.pow((encoded + 0.055) / 1.055, 2.4));
  }

  /** The form that {@link #parse} reads. */
  @Override
  public String toString() {
    return "rgba(" + red + "," + green + "," + blue + "," + alpha + ")";
  }
}
