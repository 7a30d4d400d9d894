package dev.clove.stencil.multigrid;

import static dev.clove.Scalar.DOUBLE;
import static dev.clove.Scalar.FLOAT;
import static dev.clove.stencil.multigrid.Problem.End.HIGH;
import static dev.clove.stencil.multigrid.Problem.End.LOW;
import static java.lang.Math.PI;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.clove.Device;
import dev.clove.DeviceChoice;
import dev.clove.Scalar;
import dev.clove.formats.HostArray;
import dev.clove.stencil.Grid;
import dev.clove.stencil.multigrid.Convergence.Outcome;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class MultigridTest {
  /** Scalar by default: vector code would be slow for longer than these small solves take. */
  @AutoClose
  private final Device device =
      Device.open(
          DeviceChoice.named(System.getProperty("clove.multigrid.device", "cpu"))
              .withVectorisation(Boolean.getBoolean("clove.multigrid.vectors")));

  private static double sines(double[] x) {
    return Arrays.stream(x).map(each -> Math.sin(PI * each)).reduce(1, (a, b) -> a * b);
  }

  private static double[] sample(Problem problem, ToDoubleFunction<double[]> function) {
    long[] shape = problem.shape();
    double[] values = new double[(int) Arrays.stream(shape).reduce(1, (a, b) -> a * b)];
    double[] x = new double[shape.length];
    for (int at = 0; at < values.length; at++) {
      long rest = at;
      for (int d = shape.length - 1; d >= 0; rest /= shape[d], d--) {
        x[d] = (double) (rest % shape[d]) * problem.axes.get(d).spacing();
      }
      values[at] = function.applyAsDouble(x);
    }
    return values;
  }

  private Grid grid(Problem problem, Scalar type, ToDoubleFunction<double[]> function) {
    Grid grid = Grid.zeros(device, type, problem.shape());
    grid.write(HostArray.of(sample(problem, function), problem.shape()));
    return grid;
  }

  private Grid grid(Problem problem, ToDoubleFunction<double[]> function) {
    return grid(problem, DOUBLE, function);
  }

  private static double error(Problem problem, Grid u, ToDoubleFunction<double[]> exact) {
    double[] expected = sample(problem, exact);
    double[] actual = u.read().toDoubleArray();
    return IntStream.range(0, actual.length)
        .mapToDouble(i -> Math.abs(actual[i] - expected[i]))
        .max()
        .orElseThrow();
  }

  private static Convergence solve(Problem problem, Grid u, Grid f, Cycles cycles) {
    try (Multigrid solver = Multigrid.of(problem, u, f)) {
      return solver.solve(cycles);
    }
  }

  private static double lastFactor(Convergence convergence) {
    List<Double> residuals = convergence.residuals().reversed();
    return Math.sqrt(residuals.get(0) / residuals.get(2));
  }

  /** The factors of cycles with so many sweeps in all, for a random right side. */
  private double[] factors(Problem problem, int... sweeps) {
    var random = new SplittableRandom(1);
    Grid u = grid(problem, _ -> 0);
    try (Multigrid solver =
        Multigrid.of(problem, u, grid(problem, _ -> random.nextDouble(-1, 1)))) {
      return Arrays.stream(sweeps)
          .mapToDouble(
              count -> {
                u.fill(0);
                Cycles cycles = Cycles.fromGuess().withSweeps(count - count / 2, count / 2);
                Convergence convergence = solver.solve(cycles.withTolerance(1e-10));
                assertThat(convergence.outcome())
                    .as("%s", convergence)
                    .isEqualTo(Outcome.CONVERGED);
                return lastFactor(convergence);
              })
          .toArray();
    }
  }

  @Test
  void poissonsErrorIsTheKnownOneAndFullMultigridComesNearInOneCycle() {
    for (int n : new int[] {16, 32}) {
      Problem problem = Problem.of(n, n, n);
      Grid u = grid(problem, _ -> 0);
      double known = PI * PI / (12 * n * n);
      try (Multigrid solver =
          Multigrid.of(problem, u, grid(problem, x -> 3 * PI * PI * sines(x)))) {
        assertThat(solver.solve().outcome()).isEqualTo(Outcome.CONVERGED);
        assertThat(error(problem, u, MultigridTest::sines)).isCloseTo(known, withinPercentage(1));
        assertThat(solver.solve(Cycles.full().withMaxCycles(1)).cycles()).isEqualTo(1);
        assertThat(error(problem, u, MultigridTest::sines)).isLessThan(2 * known);
        assertThat(solver.solve(Cycles.fromGuess().withTolerance(0.1)).cycles()).isZero();
      }
    }
  }

  @Test
  void theFactorIsNearTheTwoGridOneAndDoesNotGrowWithTheGrid() {
    nearTwoGrid(Problem.of(32, 32), Problem.of(128, 128), 0.250, 0.074, 0.053, 0.041);
    nearTwoGrid(Problem.of(16, 16, 16), Problem.of(32, 32, 32), 0.444, 0.198, 0.101, 0.078);
  }

  /** A V-cycle solves its coarse problem only roughly, so it may be up to 1.6 times slower. */
  private void nearTwoGrid(Problem small, Problem large, double... twoGrid) {
    double[] before = factors(small, 1, 2, 3, 4);
    double[] after = factors(large, 1, 2, 3, 4);
    for (int i = 0; i < twoGrid.length; i++) {
      assertThat(after[i])
          .isBetween(0.8 * twoGrid[i], 1.6 * twoGrid[i])
          .isLessThan(1.3 * before[i]);
    }
  }

  @Test
  void thinStretchedAndOddBoxesConvergeAsFast() {
    for (Problem problem :
        List.of(
            Problem.of(128, 8),
            Problem.of(128, 4).withLengths(32, 1).withNeumann(1).withNeumann(0, HIGH, 1),
            Problem.of(4, 32, 8)
                .withLengths(1, 8, 1)
                .withPeriodic(0)
                .withPeriodic(1)
                .withNeumann(2),
            Problem.of(36, 20).withPeriodic(0).withNeumann(1),
            Problem.of(12, 20, 12).withReaction(3).withDiffusion(0.5))) {
      assertThat(factors(problem, 4)[0]).as(Arrays.toString(problem.shape())).isLessThan(0.15);
    }
  }

  /** u = exp(x) (2 + sin(2 pi y + 1)) cos z, b = 2 + x + cos(2 pi y) + z and a = 1 + x z. */
  private double helmholtzError(int n) {
    ToDoubleFunction<double[]> exact =
        x -> Math.exp(x[0]) * (2 + Math.sin(2 * PI * x[1] + 1)) * Math.cos(x[2]);
    ToDoubleFunction<double[]> a = x -> 1 + x[0] * x[2];
    ToDoubleFunction<double[]> b = x -> 2 + x[0] + Math.cos(2 * PI * x[1]) + x[2];
    Problem box = Problem.of(n, 2L * n, n).withLengths(1, 1, 0.75).withPeriodic(1);
    Problem problem =
        box.withReaction(grid(box, a))
            .withDiffusion(grid(box, b))
            .withNeumann(0, LOW, grid(box, x -> -flux(b, exact, 0).applyAsDouble(x)))
            .withNeumann(2, LOW, 0)
            .withNeumann(2, HIGH, grid(box, flux(b, exact, 2)));
    Grid u = grid(box, x -> x[0] == 1 ? exact.applyAsDouble(x) : Double.NaN);
    Grid f =
        grid(
            box,
            x ->
                a.applyAsDouble(x) * exact.applyAsDouble(x)
                    - IntStream.range(0, 3)
                        .mapToDouble(d -> flux(_ -> 1, flux(b, exact, d), d).applyAsDouble(x))
                        .sum());
    Convergence convergence = solve(problem, u, f, Cycles.full());
    assertThat(convergence.outcome()).isEqualTo(Outcome.CONVERGED);
    assertThat(convergence.cycles()).isLessThanOrEqualTo(8);
    return error(problem, u, exact);
  }

  /** b times the derivative along an axis, by a difference far finer than any grid. */
  private static ToDoubleFunction<double[]> flux(
      ToDoubleFunction<double[]> b, ToDoubleFunction<double[]> u, int d) {
    return x -> {
      double[] below = x.clone();
      double[] above = x.clone();
      below[d] -= 1e-4;
      above[d] += 1e-4;
      return b.applyAsDouble(x) * (u.applyAsDouble(above) - u.applyAsDouble(below)) / 2e-4;
    };
  }

  @Test
  void variableCoefficientsWithEveryKindOfFaceAreSecondOrder() {
    assertThat(helmholtzError(8) / helmholtzError(16)).isCloseTo(4, within(0.2));
  }

  @Test
  void withNoDirichletFaceTheImbalanceIsReportedAndTheMeanIsZero() {
    Problem problem = Problem.of(32, 32).withNeumann(0).withPeriodic(1);
    ToDoubleFunction<double[]> exact = x -> Math.cos(PI * x[0]) * Math.cos(2 * PI * x[1]);
    Grid u = grid(problem, _ -> 7);
    Grid f = grid(problem, x -> 5 * PI * PI * exact.applyAsDouble(x) + 3);
    Convergence convergence =
        solve(problem.withReaction(grid(problem, _ -> 0)), u, f, Cycles.fromGuess());
    assertThat(convergence.outcome()).isEqualTo(Outcome.CONVERGED);
    assertThat(convergence.imbalance()).isCloseTo(3, within(1e-12));
    assertThat(error(problem, u, exact))
        .isCloseTo(17 * PI * PI / (60 * 32 * 32), withinPercentage(1));
  }

  @Test
  void floatsGoOnUntilTheErrorStopsFallingWhateverTheirScale() {
    for (Problem problem : List.of(Problem.of(4096), Problem.of(5120))) {
      Grid u = grid(problem, FLOAT, _ -> 0);
      Grid f = grid(problem, FLOAT, x -> 1e-25 * PI * PI * sines(x));
      Convergence convergence = solve(problem, u, f, Cycles.fromGuess());
      assertThat(convergence.outcome()).isEqualTo(Outcome.ROUNDING_LIMIT);
      assertThat(convergence.converged()).isTrue();
      assertThat(error(problem, u, x -> 1e-25 * sines(x))).isLessThan(1e-30);
    }
  }

  @Test
  void aThousandfoldJumpInTheCoefficientIsSolved() {
    Problem box = Problem.of(32, 32).withNeumann(0, LOW, 1);
    Grid b = grid(box, x -> Math.hypot(x[0] - 0.4, x[1] - 0.55) < 0.2 ? 1000 : 1);
    try (Multigrid solver =
        Multigrid.of(box.withDiffusion(b), grid(box, _ -> 0), grid(box, _ -> 1))) {
      Convergence convergence = solver.solve(Cycles.full().withMaxCycles(20));
      assertThat(convergence.outcome()).isEqualTo(Outcome.CONVERGED);
      assertThat(solver.solve().residuals()).isEqualTo(convergence.residuals());
    }
  }

  @Test
  void everyOtherEndIsNamed() {
    Problem problem = Problem.of(8, 8);
    Grid u = grid(problem, _ -> 0);
    Grid f = grid(problem, _ -> 1);
    Multigrid solver = Multigrid.of(problem, u, f);
    Convergence cutShort = solver.solve(Cycles.fromGuess().withMaxCycles(2));
    assertThat(cutShort.converged()).isFalse();
    assertThat(cutShort.residuals()).hasSize(3).startsWith(1.0);
    assertThat(cutShort.toString()).startsWith("CYCLE_LIMIT after 2 cycles, residual ");

    double[] before = u.read().toDoubleArray();
    f.fill(Double.NaN);
    assertThat(solver.solve().outcome()).isEqualTo(Outcome.NOT_FINITE);
    assertThat(u.read().toDoubleArray()).isEqualTo(before);

    f.fill(0);
    assertThat(solver.solve(Cycles.fromGuess()).outcome()).isEqualTo(Outcome.CONVERGED);
    assertThat(u.read().toDoubleArray()).containsOnly(0);
    solver.close();
    assertThatIllegalStateException().isThrownBy(solver::solve);
  }

  private void refused(Problem problem, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Multigrid.of(problem, grid(problem, _ -> 0), grid(problem, _ -> 0)))
        .withMessageContaining(message);
  }

  @Test
  void aWrongProblemIsRefusedWithItsCause() {
    Problem box = Problem.of(4, 4);
    refused(Problem.of(514, 514), "beyond 257 x 257");
    refused(Problem.of(511, 300), "such as 512 x 304");
    refused(box.withReaction(-1), "a must be finite and at least 0 everywhere, but reaches -1.0");
    refused(box.withDiffusion(grid(box, x -> x[0])), "b must be finite and above 0");
    refused(box.withDiffusion(grid(box, x -> x[0] == 1 ? Double.NaN : 1)), "NaN");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> box.withDiffusion(Grid.zeros(device, FLOAT, 4, 4)))
        .withMessageContaining("needs the shape [5, 5]");
    assertThatIllegalArgumentException().isThrownBy(() -> box.withPeriodic(0).withNeumann(0));
    assertThatIllegalArgumentException().isThrownBy(() -> box.withLengths(1));
    assertThatIllegalArgumentException().isThrownBy(() -> Cycles.full().withSweeps(0, 0));
  }
}
