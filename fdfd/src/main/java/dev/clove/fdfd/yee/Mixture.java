package dev.clove.fdfd.yee;

import dev.clove.fdfd.Complex;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What one component of E meets in its voxel.
 *
 * @param shares the share of the volume for each material's number
 * @param across the square of the component of the interface's normal that lies along E
 */
record Mixture(Map<Integer, Double> shares, double across) {
  private static final double SQUARE = 1e-6;

  static Mixture pure(int material) {
    return new Mixture(Map.of(material, 1.0), 0);
  }

  /** The harmonic mean across the interface, and the arithmetic mean along it. */
  Complex permittivity(List<Complex> materials) {
    Complex mean = Complex.ZERO;
    Complex meanInverse = Complex.ZERO;
    int largest = -1;
    boolean metal = false;
    boolean dielectric = false;
    for (var share : new TreeMap<>(shares).entrySet()) {
      Complex epsilon = materials.get(share.getKey());
      mean = mean.plus(epsilon.times(share.getValue()));
      meanInverse = meanInverse.plus(inverse(epsilon).times(share.getValue()));
      largest = share.getValue() > shares.getOrDefault(largest, 0.0) ? share.getKey() : largest;
      metal |= epsilon.re() < 0;
      dielectric |= epsilon.re() > 0;
    }
    if (across <= SQUARE) {
      return mean;
    }
    // On a slanted face of a metal the means pass through zero and infinity, and resonate.
    if (metal && dielectric && (across < 1 - SQUARE || meanInverse.isZero())) {
      return materials.get(largest);
    }
    return inverse(meanInverse.times(across).plus(inverse(mean).times(1 - across)));
  }

  private static Complex inverse(Complex value) {
    return Complex.ONE.dividedBy(value);
  }
}
