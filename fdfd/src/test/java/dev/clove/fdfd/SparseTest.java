package dev.clove.fdfd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.clove.formats.HostArray;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SparseTest {
  private static final Settings TIGHT = Settings.standard().withTolerance(1e-12);
  private static final int SIZE = 1500;

  /** A ring, whose rows list their right neighbour first. */
  @ParameterizedTest
  @CsvSource({
    "CPU, -1, false",
    "CPU, -1, true",
    "CPU, 0.5, false",
    "CPU, 0.5, true",
    "CHECK, -1, false",
    "CHECK_FUSED, 0.5, true",
    "FUSED, 0.5, false"
  })
  void solvesSymmetricAndOtherMatrices(Engines engine, double left, boolean adjoint) {
    Complex[] band = {Complex.of(-1), new Complex(1.5, 0.9), Complex.of(left)};
    SparseMatrix matrix =
        SparseMatrix.of(
            IntStream.rangeClosed(0, SIZE).map(row -> 3 * row).toArray(),
            IntStream.range(0, 3 * SIZE)
                .map(at -> Math.floorMod(at / 3 + 1 - at % 3, SIZE))
                .toArray(),
            Fields.of(new long[] {3 * SIZE}, at -> band[(int) (at % 3)]));
    HostArray x = Fields.random(new long[] {SIZE}, new SplittableRandom(2));
    HostArray b =
        Fields.of(
            x.shape(),
            row ->
                IntStream.range(0, 3)
                    .mapToObj(
                        i ->
                            (adjoint ? band[2 - i].conjugate() : band[i])
                                .times(Complex.at(x, Math.floorMod(row + 1 - i, SIZE))))
                    .reduce(Complex.ZERO, Complex::plus));
    SparseSolution solution = engine.solver().solve(matrix, b, TIGHT.withAdjoint(adjoint));
    assertThat(solution.convergence().converged()).isTrue();
    assertThat(Fields.error(solution.x(), x)).isLessThan(1e-10);
  }

  @ParameterizedTest
  @CsvSource({"1", "-1"})
  void aPivotOfZeroIsSteppedAround(double below) {
    SparseMatrix swap =
        SparseMatrix.of(
            new int[] {0, 1, 2}, new int[] {1, 0}, HostArray.of(new double[] {1, below}, 2));
    HostArray x = Engines.CPU.solver().solve(swap, HostArray.of(new double[] {3, 0}, 2), TIGHT).x();
    assertThat(Fields.error(x, HostArray.of(new double[] {0, 3}, 2))).isLessThan(1e-11);
  }

  @Test
  void anEmptyMatrixStagnates() {
    SparseMatrix empty = SparseMatrix.of(new int[2], new int[0], HostArray.of(new double[0], 0));
    assertThat(
            Engines.CPU
                .solver()
                .solve(empty, HostArray.of(new double[] {1}, 1), TIGHT)
                .convergence()
                .outcome())
        .isEqualTo(Convergence.Outcome.STAGNATED);
  }

  @Test
  void aMalformedMatrixIsRefused() {
    HostArray one = HostArray.of(new double[] {1}, 1);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SparseMatrix.of(new int[] {0, 1}, new int[] {1}, one))
        .withMessage("entry 0 is in column 1 of a matrix of 1");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SparseMatrix.of(new int[] {0, 2, 1}, new int[] {0}, one))
        .withMessage("row 1 ends before it starts");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SparseMatrix.of(new int[] {1, 2}, new int[] {0}, one))
        .withMessageContaining("must run from 0");
  }
}
