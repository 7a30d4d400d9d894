package dev.clove.formats;

import java.awt.color.CMMException;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_ColorSpace;
import java.awt.color.ICC_Profile;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads ICC profiles. Those made of curves and a matrix are evaluated here, because the JDK would
 * round them to 16 bits and clip the colours that sRGB cannot show.
 */
final class Profiles {
  /** From the profile connection space, XYZ under D50, to linear sRGB (Bradford adaptation). */
  private static final double[][] XYZ_TO_SRGB = {
    {3.1338561, -1.6168667, -0.4906146},
    {-0.9787684, 1.9161415, 0.0334540},
    {0.0719453, -0.2289914, 1.4052427}
  };

  /** Profiles of sRGB differ from the standard, and from each other, by less than this. */
  private static final double SAME_AS_SRGB = 0.002;

  private static final int PARAMETRIC = 0x70617261; // 'para'

  /** The most that a compressed profile is inflated to. */
  static final int MAX_BYTES = 1 << 25;

  private Profiles() {}

  /** The profile, unless it is for another number of colours: viewers ignore such a one. */
  static byte @Nullable [] ifFor(int colors, byte @Nullable [] profile) {
    if (profile == null || profile.length < 20) {
      return null;
    }
    int space = ByteBuffer.wrap(profile).getInt(ICC_Profile.icHdrColorSpace);
    int wanted =
        switch (colors) {
          case 1 -> ICC_Profile.icSigGrayData;
          case 3 -> ICC_Profile.icSigRgbData;
          default -> ICC_Profile.icSigCmykData;
        };
    return space == wanted ? profile : null;
  }

  static ColorEncoding embedded(byte[] profile) throws Unreadable {
    try {
      return encoding(ICC_Profile.getInstance(profile));
    } catch (IllegalArgumentException | IndexOutOfBoundsException | CMMException e) {
      throw new Unreadable("has a damaged colour profile: " + e.getMessage());
    }
  }

  /** The profile's encoding, if pixels can be converted to it. */
  static Optional<ColorEncoding> invertible(byte[] profile) {
    try {
      return Optional.of(embedded(profile)).filter(ColorEncoding.Curves.class::isInstance);
    } catch (Unreadable e) {
      return Optional.empty();
    }
  }

  static ColorEncoding encoding(ICC_Profile profile) {
    byte[] grey = profile.getData(ICC_Profile.icSigGrayTRCTag);
    boolean xyz = profile.getPCSType() == ColorSpace.TYPE_XYZ;
    if (xyz && profile.getColorSpaceType() == ColorSpace.TYPE_GRAY && grey != null) {
      return ColorEncoding.Curves.of(curve(grey));
    }
    List<byte[]> tags =
        IntStream.of(
                ICC_Profile.icSigRedTRCTag,
                ICC_Profile.icSigGreenTRCTag,
                ICC_Profile.icSigBlueTRCTag,
                ICC_Profile.icSigRedColorantTag,
                ICC_Profile.icSigGreenColorantTag,
                ICC_Profile.icSigBlueColorantTag)
            .filter(tag -> profile.getData(tag) != null)
            .mapToObj(profile::getData)
            .toList();
    if (tags.size() < 6) {
      return ColorEncoding.Lookup.of(new ICC_ColorSpace(profile));
    }
    return new ColorEncoding.Curves(
        tags.subList(0, 3).stream().map(Profiles::curve).toList(), matrix(tags.subList(3, 6)));
  }

  private static double @Nullable [] matrix(List<byte[]> primaries) {
    double[] matrix = new double[9];
    boolean identity = true;
    for (int row = 0; row < 3; row++) {
      for (int column = 0; column < 3; column++) {
        for (int k = 0; k < 3; k++) {
          matrix[3 * row + column] += XYZ_TO_SRGB[row][k] * fixed(primaries.get(column), 8 + 4 * k);
        }
        identity &= Math.abs(matrix[3 * row + column] - (row == column ? 1 : 0)) < SAME_AS_SRGB;
      }
    }
    return identity ? null : matrix;
  }

  private static Curve curve(byte[] tag) {
    Curve curve = ByteBuffer.wrap(tag).getInt(0) == PARAMETRIC ? parametric(tag) : sampled(tag);
    boolean srgb =
        IntStream.rangeClosed(0, 64)
            .mapToDouble(i -> i / 64.0)
            .allMatch(
                v -> Math.abs(curve.toLinear().applyAsDouble(v) - Srgb.toLinear(v)) < SAME_AS_SRGB);
    return srgb ? Curve.SRGB : curve;
  }

  /** curveType: no entry is the identity, one is an exponent, more are a table. */
  private static Curve sampled(byte[] tag) {
    ByteBuffer data = ByteBuffer.wrap(tag);
    int count = data.getInt(8);
    if (count <= 1) {
      return Curve.power(count == 0 ? 1 : data.getChar(12) / 256.0);
    }
    Objects.checkFromIndexSize(12, 2L * count, tag.length);
    double[] table =
        IntStream.range(0, count).mapToDouble(i -> data.getChar(12 + 2 * i) / 65535.0).toArray();
    return new Curve(
        value -> {
          double position = value * (count - 1);
          int i = Math.clamp((long) position, 0, count - 2);
          return table[i] + (position - i) * (table[i + 1] - table[i]);
        },
        linear -> {
          int found = Arrays.binarySearch(table, linear);
          int i = Math.clamp(found >= 0 ? found : -found - 2, 0, count - 2);
          double rise = table[i + 1] - table[i];
          return (i + (rise > 0 ? (linear - table[i]) / rise : 0)) / (count - 1);
        });
  }

  /** parametricCurveType: five forms, whose parameters are g, a, b, c, d, e and f in turn. */
  private static Curve parametric(byte[] tag) {
    double[] p = new double[7];
    Arrays.setAll(p, i -> 16 + 4 * i <= tag.length ? fixed(tag, 12 + 4 * i) : 0);
    DoubleUnaryOperator upper = x -> Math.pow(Math.max(0, p[1] * x + p[2]), p[0]);
    DoubleUnaryOperator root = y -> (Math.pow(Math.max(0, y), 1 / p[0]) - p[2]) / p[1];
    return switch (ByteBuffer.wrap(tag).getShort(8)) {
      case 0 -> Curve.power(p[0]);
      case 1, 2 -> new Curve(x -> upper.applyAsDouble(x) + p[3], y -> root.applyAsDouble(y - p[3]));
      default ->
          new Curve(
              x -> x >= p[4] ? upper.applyAsDouble(x) + p[5] : p[3] * x + p[6],
              y ->
                  y >= p[3] * p[4] + p[6] || p[3] == 0
                      ? root.applyAsDouble(y - p[5])
                      : (y - p[6]) / p[3]);
    };
  }

  private static double fixed(byte[] tag, int offset) {
    return ByteBuffer.wrap(tag).getInt(offset) / 65536.0;
  }
}
