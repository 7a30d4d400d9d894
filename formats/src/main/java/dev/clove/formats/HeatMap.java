package dev.clove.formats;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.util.function.DoubleFunction;

/**
 * Colours for numbers. Equal steps in a value are equal steps in the Oklab colour space, and so
 * look equal. Values beyond the range take the colour of its end, and NaN is green. It is
 * immutable.
 */
public final class HeatMap {
  /** Odd, so that the middle of a range has a colour of its own. */
  private static final int LEVELS = 1025;

  private static final byte[] SEQUENTIAL = table(t -> oklch(0.25 + 0.67 * t, 0.125, 280 + 185 * t));
  private static final byte[] DIVERGING =
      table(
          t ->
              oklch(0.97 - 1.04 * Math.abs(t - 0.5), 0.32 * Math.abs(t - 0.5), t < 0.5 ? 260 : 28));
  private static final byte[] NOT_A_NUMBER = {0, (byte) 200, 0};

  /** Values of one sign that are this small beside the others are taken for rounding. */
  private static final double NEGLIGIBLE = 1e-3;

  private final byte[] colours;
  private final double low;
  private final double high;

  private HeatMap(byte[] colours, double low, double high) {
    if (!Double.isFinite(low) || !Double.isFinite(high) || low > high) {
      throw new IllegalArgumentException("a heat map cannot run from " + low + " to " + high);
    }
    this.colours = colours;
    this.low = low;
    this.high = high;
  }

  /**
   * From dark blue through red to light yellow. Its lightness rises evenly, so it prints in grey.
   */
  public static HeatMap sequential(double low, double high) {
    return new HeatMap(SEQUENTIAL, low, high);
  }

  /** From blue at {@code -extent} through white at 0 to red at {@code extent}. */
  public static HeatMap diverging(double extent) {
    return new HeatMap(DIVERGING, -extent, extent);
  }

  /** The map that spans an array's finite values: diverging if they have both signs. */
  public static HeatMap fitting(HostArray values) {
    checkReal(values);
    double least = Double.POSITIVE_INFINITY;
    double greatest = Double.NEGATIVE_INFINITY;
    for (long i = 0; i < values.length(); i++) {
      double value = values.getDouble(i);
      if (Double.isFinite(value)) {
        least = Math.min(least, value);
        greatest = Math.max(greatest, value);
      }
    }
    if (least > greatest) {
      return sequential(0, 0);
    }
    double extent = Math.max(-least, greatest);
    return Math.min(-least, greatest) > NEGLIGIBLE * extent
        ? diverging(extent)
        : sequential(least, greatest);
  }

  /** The value of the first colour. */
  public double low() {
    return low;
  }

  /** The value of the last colour. */
  public double high() {
    return high;
  }

  /**
   * Colours a real array of height × width, with row 0 at the top.
   *
   * @return {@code uint8} sRGB of height × width × 3, for {@link Pictures#write}
   */
  public HostArray render(HostArray values) {
    checkReal(values);
    long[] shape = values.shape();
    if (shape.length != 2) {
      throw new IllegalArgumentException("a heat map needs two axes, not " + values);
    }
    HostArray pixels = HostArray.zeros(ElementType.UINT8, shape[0], shape[1], 3);
    for (long i = 0; i < values.length(); i++) {
      double value = values.getDouble(i);
      boolean number = !Double.isNaN(value);
      MemorySegment.copy(
          number ? colours : NOT_A_NUMBER,
          number ? 3 * level(value) : 0,
          pixels.data(),
          JAVA_BYTE,
          3 * i,
          3);
    }
    return pixels;
  }

  private int level(double value) {
    // Halves cannot overflow. In a range of no width, its one value gives 0 / 0.
    double share = (value / 2 - low / 2) / (high / 2 - low / 2);
    return (int) Math.round((LEVELS - 1) * (Double.isNaN(share) ? 0.5 : Math.clamp(share, 0, 1)));
  }

  private static void checkReal(HostArray values) {
    if (values.type().isComplex()) {
      throw new IllegalArgumentException("a heat map needs real values, not " + values);
    }
  }

  private static byte[] table(DoubleFunction<double[]> curve) {
    byte[] table = new byte[3 * LEVELS];
    for (int level = 0; level < LEVELS; level++) {
      double[] light = curve.apply(level / (LEVELS - 1.0));
      for (int channel = 0; channel < 3; channel++) {
        table[3 * level + channel] = (byte) Srgb.quantise(Srgb.fromLinear(light[channel]), 255);
      }
    }
    return table;
  }

  /** Linear sRGB from Oklab in polar form, with the hue in degrees. */
  private static double[] oklch(double lightness, double chroma, double hue) {
    double a = chroma * Math.cos(Math.toRadians(hue));
    double b = chroma * Math.sin(Math.toRadians(hue));
    double l = Math.pow(lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
    double m = Math.pow(lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
    double s = Math.pow(lightness - 0.0894841775 * a - 1.2914855480 * b, 3);
    return new double[] {
      4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s,
      -1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s,
      -0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s
    };
  }
}
