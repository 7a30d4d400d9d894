package dev.clove.fdfd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.clove.formats.HostArray;
import dev.clove.formats.Npy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Each set of kernels solves the equation that was asked for. */
class OperatorTest {
  private static final Settings TIGHT = Settings.standard().withTolerance(1e-10);

  /** Lossy, with complex widths and frequency. Only the components named in it have a current. */
  static Problem random(int nx, int ny, int nz, String features) {
    var random = new SplittableRandom(nx + 100L * ny + 10_000L * nz);
    List<GridAxis> axes = new ArrayList<>();
    for (int cells : new int[] {nx, ny, nz}) {
      List<Complex> widths =
          IntStream.range(0, 2 * cells)
              .mapToObj(_ -> new Complex(random.nextDouble(0.7, 1.4), -random.nextDouble(0.1)))
              .toList();
      double phase = features.contains("bloch") ? random.nextDouble(-3, 3) : 0;
      axes.add(new GridAxis(widths.subList(0, cells), widths.subList(cells, 2 * cells), phase));
    }
    var grid = new YeeGrid(axes.get(0), axes.get(1), axes.get(2));
    long[] shape = grid.shape();
    Problem problem =
        Problem.of(
            grid,
            new Complex(1.1, -0.3),
            Fields.of(shape, _ -> new Complex(random.nextDouble(1, 4), -1)),
            Fields.of(
                shape,
                at ->
                    features.indexOf("XYZ".charAt((int) (at / grid.cells()))) < 0
                        ? Complex.ZERO
                        : new Complex(random.nextDouble(-1, 1), random.nextDouble(-1, 1))));
    return !features.contains("conductors")
        ? problem
        : problem
            .withMu(Fields.of(shape, _ -> new Complex(random.nextDouble(1, 2), -0.1)))
            .withPec(Fields.of(shape, _ -> Complex.of(random.nextInt(10) == 9 ? 1 : 0)))
            .withPmc(Fields.of(shape, _ -> Complex.of(random.nextInt(10) == 9 ? 1 : 0)));
  }

  private static void check(Engines engine, Problem problem) {
    Solution forward = engine.solver().solve(problem, TIGHT);
    assertThat(forward.convergence().converged()).isTrue();
    assertThat(Fields.residual(problem, forward.e())).isLessThan(1.001e-10);
    HostArray h = Fields.magnetic(problem, forward.e());
    assertThat(Fields.norm(h) == 0 ? Fields.norm(forward.h()) : Fields.error(forward.h(), h))
        .isLessThan(1e-12);
    assertThat(engine.solver().bytesInUse()).isLessThanOrEqualTo(Solver.bytesNeeded(problem));

    // <c, A^-1 b> = <A^-H c, b>.
    Problem other =
        problem.withCurrent(
            Fields.of(
                problem.grid().shape(),
                at -> Complex.at(problem.current(), at).times(Complex.polar(1, 1.0 * at))));
    HostArray adjoint = engine.solver().solve(other, TIGHT.withAdjoint(true)).e();
    Complex left = Fields.inner(Fields.source(other), forward.e());
    assertThat(left.minus(Fields.inner(adjoint, Fields.source(problem))).abs())
        .isLessThan(1e-8 * left.abs());
  }

  @ParameterizedTest
  @CsvSource({
    "CPU, 3, 4, 9, XYZ",
    "CPU, 8, 2, 5, Y",
    "CPU, 5, 3, 4, XYZ bloch conductors",
    "CPU, 1, 6, 1, XYZ bloch conductors",
    "CPU, 1, 1, 1, XYZ bloch conductors",
    "CPU, 7, 5, 1, Z",
    "CPU, 7, 1, 5, Y",
    "CPU, 1, 9, 4, Y",
    "CPU, 4, 9, 1, XYZ",
    "CPU, 17, 1, 1, Z",
    "CPU, 1, 7, 1, Y",
    "CPU, 1, 1, 6, XYZ",
    "CPU, 1, 1, 1, XZ",
    "POCL, 5, 3, 4, XYZ bloch conductors",
    "FUSED, 7, 5, 1, Z",
  })
  void solvesAndItsAdjointIsTheAdjoint(Engines engine, int nx, int ny, int nz, String features) {
    check(engine, random(nx, ny, nz, features));
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource({
    "CHECK, 3, 2, 3, XYZ bloch conductors",
    "CHECK, 1, 9, 2, Y",
    "CHECK_FUSED, 3, 2, 3, XYZ bloch conductors",
    "CHECK_FUSED, 4, 3, 1, Z",
  })
  void theCheckDeviceFindsNothing(Engines engine, int nx, int ny, int nz, String features) {
    check(engine, random(nx, ny, nz, features));
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource({
    "3, 4, 41, XYZ",
    "5, 3, 4, XYZ bloch conductors",
    "7, 1, 5, X conductors",
    "1, 1, 40, XYZ",
    "1, 7, 1, Y",
    "1, 6, 1, XYZ bloch conductors",
    "1, 1, 1, XZ"
  })
  void theFusedKernelsServeEveryDimension(int nx, int ny, int nz, String features) {
    check(Engines.FUSED, random(nx, ny, nz, features));
  }

  /** Large enough for two slabs on a processor, and for a march of several cells on a GPU. */
  @Tag("slow")
  @ParameterizedTest
  @EnumSource(names = {"POCL", "FUSED"})
  void aLargeGridIsCoveredOnce(Engines engine) {
    Problem problem = random(41, 99, 66, "XYZ bloch conductors");
    double[] recurrence = new double[1];
    Settings settings =
        Settings.standard().withMaxIterations(3).withListener((_, r) -> (recurrence[0] = r) > 0);
    Solution solution = engine.solver().solve(problem, settings);
    double residual = Fields.residual(problem, solution.e());
    assertThat(solution.convergence().residual()).isCloseTo(residual, withinPercentage(1e-8));
    assertThat(recurrence[0]).isCloseTo(residual, withinPercentage(1e-8));
    assertThat(Fields.error(solution.h(), Fields.magnetic(problem, solution.e())))
        .isLessThan(1e-12);
  }

  @ParameterizedTest
  @EnumSource(names = "CPU")
  void theResidualOfAnAdjointIsThatOfTheConjugateTranspose(Engines engine) {
    Problem problem = random(2, 3, 2, "XYZ bloch conductors");
    Solution solution =
        engine.solver().solve(problem, TIGHT.withAdjoint(true).withMaxIterations(4));
    long[] shape = problem.grid().shape();
    HostArray product =
        Fields.of(
            shape,
            column -> {
              HostArray unit = Fields.of(shape, at -> Complex.of(at == column ? 1 : 0));
              return problem.isPec(column)
                  ? Complex.ZERO
                  : Fields.inner(Fields.apply(problem, unit), solution.e());
            });
    assertThat(solution.convergence().residual())
        .isCloseTo(Fields.error(product, Fields.source(problem)), withinPercentage(1e-8));
  }

  @ParameterizedTest
  @EnumSource(names = "CPU")
  void matchesADirectSolver(Engines engine) throws IOException {
    Path cases = Path.of(System.getProperty("clove.shared", "../../shared"), "fdfd");
    assumeTrue(Files.isDirectory(cases), "the solved cases are absent");
    for (String name :
        List.of("dipole_block_pml", "flat_2d_pml", "nonuniform_mu_pec_pmc", "periodic_lossy")) {
      Path folder = cases.resolve(name);
      Matcher omega =
          Pattern.compile("\"re\": ([0-9.]+)")
              .matcher(Files.readString(folder.resolve("case.json")));
      assertThat(omega.find()).isTrue();
      Problem problem = ArrayFolder.of(folder).read(Complex.of(Double.parseDouble(omega.group(1))));
      Solution solution = engine.solver().solve(problem, TIGHT);
      assertThat(Fields.error(solution.e(), Npy.read(folder.resolve("E.npy"))))
          .as(name)
          .isLessThan(1e-8);
      assertThat(solution.convergence().residual())
          .isCloseTo(Fields.residual(problem, solution.e()), withinPercentage(0.1));
    }
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource(names = {"POCL", "FUSED"})
  void holdsOnDrivers(Engines engine) throws IOException {
    matchesADirectSolver(engine);
    theResidualOfAnAdjointIsThatOfTheConjugateTranspose(engine);
  }
}
