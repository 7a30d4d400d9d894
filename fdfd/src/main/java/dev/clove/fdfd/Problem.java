package dev.clove.fdfd;

import dev.clove.formats.HostArray;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The equation (∇× μ⁻¹ ∇× − ω²ε) E = −iωJ on a grid. Its arrays have the grid's shape and any real
 * or complex type. They are checked but not copied, so leave them unchanged.
 */
public final class Problem {
  private final YeeGrid grid;
  private final Complex omega;
  private final HostArray epsilon;
  private final HostArray current;
  private final @Nullable HostArray mu;
  private final @Nullable HostArray pec;
  private final @Nullable HostArray pmc;

  private Problem(
      YeeGrid grid,
      Complex omega,
      HostArray epsilon,
      HostArray current,
      @Nullable HostArray mu,
      @Nullable HostArray pec,
      @Nullable HostArray pmc) {
    this.grid = grid;
    this.omega = omega;
    this.epsilon = epsilon;
    this.current = current;
    this.mu = mu;
    this.pec = pec;
    this.pmc = pmc;
  }

  /**
   * A problem with μ = 1 and no perfect conductors.
   *
   * @param omega 2π over the wavelength in vacuum, in the unit of the grid's widths
   * @throws IllegalArgumentException naming the element, if an array is not finite; or if it does
   *     not have the grid's shape
   */
  public static Problem of(YeeGrid grid, Complex omega, HostArray epsilon, HostArray current) {
    if (!omega.isFinite() || omega.isZero()) {
      throw new IllegalArgumentException("omega must be finite and not zero, but is " + omega);
    }
    Checks.array("epsilon", epsilon, grid.shape());
    Checks.array("J", current, grid.shape());
    return new Problem(grid, omega, epsilon, current, null, null, null);
  }

  /** This problem with another current density. */
  public Problem withCurrent(HostArray density) {
    return new Problem(grid, omega, epsilon, checked("J", density), mu, pec, pmc);
  }

  /** This problem with a permeability, given where H is. */
  public Problem withMu(HostArray values) {
    Checks.each("mu", checked("mu", values), value -> !value.isZero(), "not be zero");
    return new Problem(grid, omega, epsilon, current, values, pec, pmc);
  }

  /** This problem with E held at zero where the mask is not zero. A current there has no effect. */
  public Problem withPec(HostArray mask) {
    return new Problem(grid, omega, epsilon, current, mu, checked("pec", mask), pmc);
  }

  /** This problem with H held at zero where the mask is not zero. */
  public Problem withPmc(HostArray mask) {
    return new Problem(grid, omega, epsilon, current, mu, pec, checked("pmc", mask));
  }

  /** The grid. */
  public YeeGrid grid() {
    return grid;
  }

  /** The angular frequency: 2π over the wavelength in vacuum, in the grid's unit of length. */
  public Complex omega() {
    return omega;
  }

  /** The permittivity, where E is. */
  public HostArray epsilon() {
    return epsilon;
  }

  /** The current density J, where E is. */
  public HostArray current() {
    return current;
  }

  /** The permeability, unless it is 1. */
  public Optional<HostArray> mu() {
    return Optional.ofNullable(mu);
  }

  /** The mask of perfect electric conductors. */
  public Optional<HostArray> pec() {
    return Optional.ofNullable(pec);
  }

  /** The mask of perfect magnetic conductors. */
  public Optional<HostArray> pmc() {
    return Optional.ofNullable(pmc);
  }

  /** What is allowed but probably not meant: a grid too coarse for the wavelength, or gain. */
  public List<String> warnings() {
    return Warnings.of(this);
  }

  boolean isMagnetic() {
    return mu != null || pmc != null;
  }

  boolean isPec(long index) {
    return pec != null && !Complex.at(pec, index).isZero();
  }

  /** 1/μ, which is 0 in a perfect magnetic conductor. */
  Complex inverseMu(long index) {
    if (pmc != null && !Complex.at(pmc, index).isZero()) {
      return Complex.ZERO;
    }
    return mu == null ? Complex.ONE : Complex.ONE.dividedBy(Complex.at(mu, index));
  }

  private HostArray checked(String name, HostArray array) {
    return Checks.array(name, array, grid.shape());
  }
}
