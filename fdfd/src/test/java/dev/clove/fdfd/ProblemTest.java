package dev.clove.fdfd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import dev.clove.Device;
import dev.clove.DeviceException;
import dev.clove.formats.HostArray;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class ProblemTest {
  private static final YeeGrid GRID = cube(4);
  private static final HostArray ONES = Fields.constant(GRID, 1, 0);

  private static YeeGrid cube(int side) {
    GridAxis axis = GridAxis.uniform(side, 1);
    return new YeeGrid(axis, axis, axis);
  }

  private static void refused(ThrowingCallable call, String words) {
    assertThatIllegalArgumentException().isThrownBy(call).withMessageContaining(words);
  }

  @Test
  void badValuesAreNamedWithTheirPlace() {
    HostArray bad = Fields.constant(GRID, 1, 0);
    new Complex(1, Double.NaN).store(bad, GRID.index(1, 2, 3, 0));
    refused(
        () -> Problem.of(GRID, Complex.ONE, bad, ONES), "epsilon is 1.0 + NaNi at (1, 2, 3, 0)");
    refused(
        () -> Problem.of(GRID, Complex.ONE, ONES, cube(3).zeros()),
        "J has the shape (3, 3, 3, 3), but must have (3, 4, 4, 4)");
    refused(() -> Problem.of(GRID, Complex.ZERO, ONES, ONES), "omega");
    Problem problem = Problem.of(GRID, Complex.ONE, ONES, ONES);
    refused(() -> problem.withMu(GRID.zeros()), "mu is 0.0 at (0, 0, 0, 0)");
    refused(() -> Engines.CPU.solver().solve(problem, Settings.standard().withGuess(bad)), "guess");
    refused(() -> GridAxis.of(1, 0), "cell 1");
    refused(() -> GRID.x().withPml(Pml.of(2), 1), "leave nothing");
    refused(() -> Settings.standard().withTolerance(Double.NaN), "tolerance");
  }

  @Test
  void aCellTakesUnder300Bytes() {
    assertThat(Solver.bytesNeeded(cube(96), false) / cube(96).cells()).isBetween(240L, 260L);
    assertThat(Solver.bytesNeeded(cube(256), false) / cube(256).cells()).isBetween(240L, 245L);
  }

  @Test
  void aGridTooLargeIsRefusedWithWhatItNeeds() {
    try (Device device = Device.open("cpu")) {
      assertThatExceptionOfType(DeviceException.class)
          .isThrownBy(() -> Solver.requireMemory(device.info(), cube(4096), false))
          .withMessageContaining("needs 153");
    }
  }

  @Test
  void aCellOutsideTheGridHasNoIndex() {
    assertThatIndexOutOfBoundsException().isThrownBy(() -> GRID.index(0, 0, 4, 0));
  }

  @Test
  void aClosedSolverRefusesToSolve() {
    Solver solver = Solver.on(Engines.CPU.solver().device());
    solver.close();
    assertThatIllegalStateException()
        .isThrownBy(
            () -> solver.solve(Problem.of(GRID, Complex.ONE, ONES, ONES), Settings.standard()));
    assertThat(solver.bytesInUse()).isZero();
  }

  @Test
  void aCoarseGridAndGainAreWarnedOf() {
    assertThat(Problem.of(GRID, Complex.of(0.3), Fields.constant(GRID, -99, -9), ONES).warnings())
        .isEmpty();
    assertThat(
            Problem.of(GRID, Complex.of(Math.PI / 4), Fields.constant(GRID, 4, 1), ONES).warnings())
        .satisfiesExactly(
            coarse -> assertThat(coarse).contains("only 4.0 cells"),
            gain -> assertThat(gain).contains("gain"));
  }
}
