package dev.clove.fdfd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.clove.formats.HostArray;
import org.junit.jupiter.api.Test;

/** Sources whose fields are known in closed form. */
class DipoleTest {
  private static final double OMEGA = 2 * Math.PI / 20;

  @Test
  void aDipoleInVacuumHasItsFieldAndItsPower() {
    GridAxis axis = GridAxis.uniform(40, 1).withPml(Pml.of(8), OMEGA);
    var grid = new YeeGrid(axis, axis, axis);
    HostArray current = grid.zeros();
    long centre = grid.index(2, 20, 20, 20);
    Complex.ONE.store(current, centre);
    Problem problem = Problem.of(grid, Complex.of(OMEGA), Fields.constant(grid, 1, 0), current);
    HostArray e = Engines.CPU.solver().solve(problem, Settings.standard()).e();

    var exact = new Complex(7.9577e-4, 2.24670e-3);
    assertThat(Complex.at(e, grid.index(2, 30, 20, 20)).minus(exact).abs() / exact.abs())
        .isLessThan(0.015);
    // The grid's dispersion adds 1.3% to ω²/12π.
    assertThat(-Complex.at(e, centre).re() / 2)
        .isCloseTo(1.013 * 2.61799e-3, withinPercentage(0.2));
  }

  /** A sheet of current with the phase exp(−ikx) sends a plane wave each way, and none returns. */
  @Test
  void aBlochPhaseTiltsAPlaneWaveThatThePmlAbsorbs() {
    double kx = 0.15;
    GridAxis flat = GridAxis.uniform(1, 1);
    var grid =
        new YeeGrid(flat.withBloch(kx), flat, GridAxis.uniform(60, 1).withPml(Pml.of(10), OMEGA));
    HostArray current = grid.zeros();
    Complex.ONE.store(current, grid.index(1, 0, 0, 30));
    Problem problem = Problem.of(grid, Complex.of(OMEGA), Fields.constant(grid, 1, 0), current);
    HostArray e = Engines.CPU.solver().solve(problem, Settings.standard().withTolerance(1e-10)).e();

    double kz = 2 * Math.asin(Math.sqrt(OMEGA * OMEGA / 4 - Math.pow(Math.sin(kx / 2), 2)));
    for (int k = 10; k < 50; k++) {
      Complex exact = Complex.polar(-OMEGA / (2 * Math.sin(kz)), -kz * Math.abs(k - 30));
      assertThat(Complex.at(e, grid.index(1, 0, 0, k)).minus(exact).abs()).isLessThan(1e-5);
    }
  }
}
