package dev.clove.fdfd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.clove.CancelledException;
import dev.clove.fdfd.Convergence.Outcome;
import dev.clove.formats.HostArray;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Problems on which plain COCG fails, and solves that stop short. */
class RecoveryTest {
  private static final Settings TIGHT = Settings.standard().withTolerance(1e-10);
  private static final Problem PLAIN = OperatorTest.random(3, 4, 9, "XYZ");

  private final Solver solver = Engines.CPU.solver();

  private Convergence solved(Problem problem, Settings settings) {
    Solution solution = solver.solve(problem, settings);
    assertThat(solution.convergence().outcome()).isEqualTo(Outcome.CONVERGED);
    assertThat(Fields.residual(problem, solution.e())).isLessThan(1.1 * settings.tolerance());
    return solution.convergence();
  }

  private static Problem dipole(Complex jy) {
    GridAxis axis = GridAxis.uniform(12, 1).withPml(Pml.of(3), 0.6);
    var grid = new YeeGrid(axis, axis, axis);
    HostArray current = grid.zeros();
    Complex.ONE.store(current, grid.index(0, 6, 6, 6));
    jy.store(current, grid.index(1, 6, 6, 6));
    return Problem.of(grid, Complex.of(0.6), Fields.constant(grid, 1, 0), current);
  }

  @ParameterizedTest
  @ValueSource(doubles = {1, 1 + 1e-9, 1.001})
  void aCircularSourceCostsLittleMoreThanALinearOne(double jy) {
    assertThat(solved(dipole(new Complex(0, jy)), TIGHT).iterations())
        .isLessThan(3 * solved(dipole(Complex.ONE), TIGHT).iterations() / 2);
  }

  @Test
  void aTravellingCurrentIsNoBreakdown() {
    var grid = new YeeGrid(GridAxis.uniform(16, 1), GridAxis.uniform(6, 1), GridAxis.uniform(1, 1));
    HostArray current = grid.zeros();
    for (int i = 0; i < 16; i++) {
      Complex.polar(1, -Math.PI * i / 8).store(current, grid.index(2, i, 3, 0));
    }
    solved(Problem.of(grid, Complex.of(0.7), Fields.constant(grid, 2, -0.1), current), TIGHT);
  }

  @Test
  void noCurrentGivesNoField() {
    Solution solution =
        solver.solve(PLAIN.withCurrent(PLAIN.grid().zeros()), TIGHT.withGuess(PLAIN.current()));
    assertThat(solution.convergence().converged()).isTrue();
    assertThat(solution.convergence().residual()).isZero();
    assertThat(Fields.norm(solution.e()) + Fields.norm(solution.h())).isZero();
  }

  @Test
  void currentOrAGuessInAConductorHasNoEffect() {
    long[] shape = PLAIN.grid().shape();
    Problem problem = PLAIN.withPec(Fields.of(shape, at -> Complex.of(at % 5 == 0 ? 1 : 0)));
    solved(problem, TIGHT);
    HostArray e = solver.solve(problem, TIGHT.withGuess(PLAIN.current())).e();
    assertThat(Complex.at(e, 5).isZero()).isTrue();
    assertThat(solver.solve(PLAIN.withPec(PLAIN.current()), TIGHT).convergence().residual())
        .isZero();
  }

  /** Gold at 1550 nm, as a bar in glass with its gap driven, on cells of 20 nm. */
  @Test
  void convergesOnAMetal() {
    double omega = 2 * Math.PI / 1.55;
    GridAxis axis = GridAxis.uniform(40, 0.02).withPml(Pml.of(8), omega);
    var grid = new YeeGrid(axis, axis, GridAxis.uniform(1, 1));
    HostArray epsilon = Fields.constant(grid, 2.085, 0);
    for (int at = 0; at < 3 * 16 * 4; at++) {
      int i = 12 + at / 4 % 16;
      if (i != 20) {
        new Complex(-115, -11).store(epsilon, grid.index(at / 64, i, 18 + at % 4, 0));
      }
    }
    HostArray current = grid.zeros();
    Complex.ONE.store(current, grid.index(0, 20, 20, 0));
    solved(Problem.of(grid, Complex.of(omega), epsilon, current), TIGHT);
  }

  /** Rounding in a guess of 1e9 leaves the true residual near 1e-7 while the recurrence goes on. */
  @Test
  void aDriftingRecurrenceIsReplaced() {
    HostArray noise = Fields.random(PLAIN.grid().shape(), new SplittableRandom(1));
    HostArray guess = Fields.of(noise.shape(), at -> Complex.at(noise, at).times(1e9));
    solved(PLAIN, TIGHT.withGuess(guess));
  }

  @Test
  void aToleranceBelowRoundingStagnates() {
    Convergence end = solver.solve(PLAIN, TIGHT.withTolerance(1e-30)).convergence();
    assertThat(end.outcome()).isEqualTo(Outcome.STAGNATED);
    assertThat(end.residual()).isBetween(1e-18, 1e-14);
  }

  @Test
  void aSingularProblemEndsWithAFiniteField() {
    Problem problem = Problem.of(PLAIN.grid(), Complex.ONE, PLAIN.grid().zeros(), PLAIN.current());
    Solution solution = solver.solve(problem, TIGHT.withMaxIterations(2000));
    assertThat(solution.convergence().converged()).isFalse();
    assertThat(Fields.norm(solution.e())).isFinite();
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-200, 1e200})
  void theSizeOfTheCurrentDoesNotMatter(double size) {
    long[] shape = PLAIN.grid().shape();
    HostArray current = Fields.of(shape, at -> Complex.at(PLAIN.current(), at).times(size));
    HostArray e = solver.solve(PLAIN.withCurrent(current), TIGHT).e();
    assertThat(Fields.residual(PLAIN, Fields.of(shape, at -> Complex.at(e, at).times(1 / size))))
        .isLessThan(1.1e-10);
  }

  @Test
  void aSolveThatStopsShortIsMarkedAndCanGoOn(@TempDir Path folder) throws IOException {
    Solution stopped = solver.solve(PLAIN, TIGHT.withMaxIterations(7));
    Convergence end = stopped.convergence();
    assertThat(end.outcome()).isEqualTo(Outcome.ITERATION_LIMIT);
    assertThat(end.history()).hasSize(8).startsWith(1).endsWith(end.residual());
    assertThat(end.residual())
        .isCloseTo(Fields.residual(PLAIN, stopped.e()), withinPercentage(1e-8));
    stopped.write(folder);
    assertThat(folder.resolve("NOT_CONVERGED.txt")).content().contains("7 iterations");

    Solution finished = solver.solve(PLAIN, TIGHT.withGuess(stopped.e()));
    assertThat(finished.convergence().history()[0])
        .isCloseTo(end.residual(), withinPercentage(1e-8));
    finished.write(folder);
    assertThat(folder.resolve("NOT_CONVERGED.txt")).doesNotExist();
    assertThat(solved(PLAIN, TIGHT.withGuess(finished.e())).iterations()).isZero();
  }

  @Test
  void fieldsInAnArenaEndWithIt() {
    Solution solution;
    try (var arena = Arena.ofShared()) {
      solution = solver.solve(PLAIN, TIGHT, arena);
      assertThat(Fields.residual(PLAIN, solution.e())).isLessThan(1.1e-10);
    }
    assertThat(solution.e().data().scope().isAlive()).isFalse();
    assertThat(solution.h().data().scope().isAlive()).isFalse();
  }

  @Test
  void aListenerCanCancel() {
    Solution solution = solver.solve(PLAIN, TIGHT.withListener((_, _) -> false));
    assertThat(solution.convergence().outcome()).isEqualTo(Outcome.CANCELLED);
    assertThat(solution.convergence().residual())
        .isCloseTo(Fields.residual(PLAIN, solution.e()), withinPercentage(1e-8));
  }

  @Test
  void anInterruptCancelsAndIsKept() {
    Thread.currentThread().interrupt();
    try {
      assertThatExceptionOfType(CancelledException.class)
          .isThrownBy(() -> solver.solve(PLAIN, TIGHT));
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
    assertThat(solver.solve(PLAIN, TIGHT).convergence().outcome()).isEqualTo(Outcome.CONVERGED);
  }

  @Test
  void aSolveGivesTheSameBitsWhateverCameBefore() {
    Solution first = solver.solve(PLAIN, TIGHT);
    Settings abandoning =
        TIGHT.withListener(
            (_, _) -> {
              throw new IllegalStateException("abandoned");
            });
    assertThatThrownBy(() -> solver.solve(PLAIN, abandoning)).hasMessage("abandoned");
    Solution second = solver.solve(PLAIN, TIGHT);
    assertThat(second.e().data().mismatch(first.e().data())).isEqualTo(-1);
    assertThat(second.convergence().history()).isEqualTo(first.convergence().history());
  }
}
