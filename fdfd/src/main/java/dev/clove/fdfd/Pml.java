package dev.clove.fdfd;

/**
 * A perfectly matched layer of stretched coordinates. At the share u of its thickness d, a cell's
 * width is multiplied by 1 + i (m + 1) lnR uᵐ / (2 d ω √ε).
 *
 * @param cells its thickness
 * @param order m, the power by which it sets in
 * @param logReflection lnR, the natural logarithm of the amplitude that returns through it
 * @param epsilon ε, the permittivity that the waves entering it see
 */
public record Pml(int cells, double order, double logReflection, double epsilon) {
  /** No layer. */
  public static final Pml NONE = of(0);

  /** Checks the values. */
  public Pml {
    if (cells < 0) {
      throw new IllegalArgumentException("a PML cannot have " + cells + " cells");
    }
    Checks.positive("a PML's order", order);
    Checks.positive("a PML's epsilon", epsilon);
    if (!(logReflection < 0 && Double.isFinite(logReflection))) {
      throw new IllegalArgumentException("a PML's lnR must be negative, not " + logReflection);
    }
  }

  /** A layer for vacuum with m = 4 and lnR = −16. With 10 cells it reflects about 1e-6. */
  public static Pml of(int cells) {
    return new Pml(cells, 4, -16, 1);
  }

  Complex stretch(double depth, double thickness, double omega) {
    if (cells == 0 || depth <= 0) {
      return Complex.ONE;
    }
    double peak = (order + 1) * logReflection / (2 * thickness * omega * Math.sqrt(epsilon));
    return new Complex(1, peak * Math.pow(depth / thickness, order));
  }
}
