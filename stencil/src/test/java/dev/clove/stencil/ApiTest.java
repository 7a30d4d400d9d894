package dev.clove.stencil;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clove.Device;
import dev.clove.Scalar;
import dev.clove.formats.HostArray;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The Java DSL, grids, and stencils that share them. */
class ApiTest {
  private static final Device DEVICE = Device.open("cpu");
  private static final Field U = new Field("u");
  private static final Field V = new Field("v");

  @AfterAll
  static void close() {
    DEVICE.close();
  }

  private static Grid grid(double... cells) {
    return Grid.of(DEVICE, HostArray.of(cells, cells.length));
  }

  @ParameterizedTest
  @ValueSource(strings = {"standard", "tile=8x8x8", "pencil=8,vector=4,unroll=2"})
  void theLaplacianOfSquaresIsSix(String schedule) {
    double[][] arm = {{0, 0, 0}, {0, 1, 0}, {0, 0, 0}};
    Weights laplacian =
        Weights.dense(new double[][][] {arm, {{0, 1, 0}, {1, -6, 1}, {0, 1, 0}}, arm});
    Expr squares =
        IntStream.range(0, 3)
            .mapToObj(axis -> Expr.index(axis).times(Expr.index(axis)))
            .reduce(Expr::plus)
            .orElseThrow();
    Domain interior = Domain.interior(3, 1);
    Stencil stencil =
        Stencil.of(
                V.assign(interior, laplacian.apply(U)),
                Statement.result("low", V.here().min(interior)),
                Statement.result("total", V.here().sum(Domain.all())))
            .withInit(U.assign(Domain.all(), squares));
    CompiledStencil compiled =
        stencil.compile(
            Map.of(
                "u",
                Grid.zeros(DEVICE, Scalar.FLOAT, 35, 67, 131),
                "v",
                Grid.zeros(DEVICE, Scalar.FLOAT, 35, 67, 131)),
            Schedule.parse(schedule));
    compiled.step();
    assertThat(compiled.result("low")).isEqualTo(6);
    assertThat(compiled.result("total")).isEqualTo(6.0 * 33 * 65 * 129);
  }

  @Test
  void weightsMayVaryAndRestrict() {
    Grid coarse = grid(0, 0, 0);
    Weights weights = Weights.sparse().with(0.25, -1).with(0.25, 1).with(new Field("w").here(), 0);
    Stencil.of(V.assign(Domain.all(), weights.apply(U, Expr.index(0).times(2).plus(1))))
        .compile(Map.of("u", grid(4, 1, 8, 2, 12, 3, 16), "v", coarse, "w", grid(10, 20, 30)))
        .step();
    assertThat(coarse.read().toDoubleArray()).containsExactly(13, 45, 97);
  }

  @Test
  void comparisonsGiveOneOrZero() {
    Grid u = grid(1, 2, 3);
    Expr two = Expr.of(2);
    Expr digits =
        U.here()
            .lessThan(two)
            .times(10_000)
            .plus(U.here().atMost(two).times(1000))
            .plus(U.here().equalTo(two).times(100))
            .plus(U.here().atLeast(two).times(10))
            .plus(U.here().greaterThan(two));
    Stencil.of(U.assign(Domain.all(), digits)).compile(Map.of("u", u)).step();
    assertThat(u.read().toDoubleArray()).containsExactly(11_000, 1110, 11);
  }

  @Test
  void coloursShareABoxBetweenThem() {
    Domain box = Domain.interior(2, 1);
    Stencil stencil =
        Stencil.of(
            U.assign(box.colour(0), U.here().plus(1)), U.assign(box.colour(1), U.here().plus(2)));
    Grid u = Grid.zeros(DEVICE, Scalar.FLOAT, 4, 5);
    stencil.compile(Map.of("u", u)).step();
    assertThat(u.read().toFloatArray())
        .containsExactly(0, 0, 0, 0, 0, 0, 1, 2, 1, 0, 0, 2, 1, 2, 0, 0, 0, 0, 0, 0);
    Grid tiny = Grid.zeros(DEVICE, Scalar.FLOAT, 3, 3);
    stencil.compile(Map.of("u", tiny)).step();
    assertThat(tiny.read().toFloatArray()).containsExactly(0, 0, 0, 0, 1, 0, 0, 0, 0);
  }

  static List<Statement> statementsThatTextMustKeep() {
    Expr i = Expr.index(0);
    Expr j = Expr.index(1);
    Domain all = Domain.all();
    Expr deepest = Expr.of(-1);
    for (int level = 1; level < 64; level++) {
      deepest = V.here().plus(deepest);
    }
    return List.of(
        U.assign(all, i),
        U.assign(all, V.at(j, i)),
        U.assign(all, deepest),
        U.assign(Domain.interior(2, 1).colour(1), V.here()),
        U.assign(Domain.parse("-1, :").colour(0), V.here()),
        Statement.result("e", U.at(j, i).times(V.here()).sum(all)),
        Statement.result("e", U.at(Expr.of(0), j).times(V.here()).sum(all)),
        Statement.result("e", U.here().times(i).max(all)),
        Statement.result("e", U.here().max(Domain.interior(2, 1).colour(0))));
  }

  @ParameterizedTest
  @MethodSource("statementsThatTextMustKeep")
  void whatIsPrintedComputesTheSame(Statement statement) {
    Stencil built = Stencil.of(V.assign(Domain.all(), U.here().plus(V.here())), statement);
    Stencil parsed = Stencil.parse(built.toString());
    assertThat(outcome(parsed)).isEqualTo(outcome(built));
  }

  @Test
  void aPrintedBoundaryKeepsItsIndicesAndScalarsApart() {
    Stencil text = Stencil.parse("u[y=1:-1, x=1:-1] = v[y, x]; x = 2");
    for (Expr value : List.of(Expr.index(1), Expr.scalar("x"))) {
      Stencil built = text.withBoundary(U, Boundary.dirichlet(value));
      assertThat(outcome(Stencil.parse(built.toString()))).isEqualTo(outcome(built));
    }
  }

  private static List<Object> outcome(Stencil stencil) {
    Grid u = Grid.of(DEVICE, HostArray.of(new double[] {3, 1, 4, 1, 5, 9, 2, 6, 5}, 3, 3));
    CompiledStencil compiled =
        stencil.compile(Map.of("u", u, "v", Grid.zeros(DEVICE, Scalar.DOUBLE, 3, 3)));
    compiled.step();
    return List.of(Arrays.toString(u.read().toDoubleArray()), compiled.results());
  }

  @Test
  void twoNamesForOneGridAreSeenToOverlap() {
    Grid both = grid(IntStream.range(0, 100).asDoubleStream().toArray());
    Stencil.parse("v[i=1:] = u[i-1]").compile(Map.of("u", both, "v", both)).step();
    assertThat(both.read().toDoubleArray())
        .containsExactly(IntStream.range(0, 100).mapToDouble(i -> Math.max(0, i - 1)).toArray());
  }

  @Test
  void scalarsAndResultsChangeBetweenSteps() {
    CompiledStencil compiled =
        Stencil.parse("total += h * sum(u) + t")
            .compile(Map.of("u", grid(1, 2), "h", 1, "total", 100));
    compiled.step();
    compiled.set("h", 10);
    assertThat(compiled.time(2)).isPositive();
    assertThat(compiled.result("total")).isEqualTo(100 + 3 + 31 + 32);
    compiled.set("total", 0);
    compiled.step();
    assertThat(compiled.result("total")).isEqualTo(33);
    assertThatThrownBy(() -> compiled.set("g", 1)).hasMessageContaining("no scalar 'g'");
    compiled.close();
    assertThatThrownBy(compiled::step).isInstanceOf(IllegalStateException.class);
  }

  @Test
  void aBoundaryIsRenewedWhoeverChangedItsGrid() {
    Grid u = grid(0, 1, 2, 0);
    Grid v = grid(0, 0, 0, 0);
    Map<String, Grid> grids = Map.of("u", u, "v", v);
    Stencil copy = Stencil.of(V.assign(Domain.all(), U.here()));
    CompiledStencil periodic = copy.withBoundary(U, Boundary.periodic()).compile(grids);
    periodic.step();
    Stencil.parse("u[1] = 5").compile(grids).step();
    periodic.step();
    assertThat(v.read().toDoubleArray()).containsExactly(2, 5, 2, 5);
    copy.withBoundary(U, Boundary.dirichlet(Expr.of(7))).compile(grids).step();
    assertThat(v.read().toDoubleArray()).containsExactly(7, 5, 2, 7);
    periodic.step();
    u.write(HostArray.of(new double[] {0, 3, 4, 0}, 4));
    periodic.step();
    assertThat(v.read().toDoubleArray()).containsExactly(4, 3, 4, 3);
  }

  @Test
  void eachEndHasItsOwnBoundary() {
    Grid u = grid(0, 1, 2, 0);
    Boundary rod = Boundary.ends(Boundary.neumann(), Boundary.dirichlet(Expr.of(7)));
    Stencil.of().withBoundary(U, rod).compile(Map.of("u", u)).step();
    assertThat(u.read().toDoubleArray()).containsExactly(1, 1, 2, 7);
    assertThatThrownBy(() -> Boundary.ends(Boundary.periodic(), rod))
        .hasMessage("an axis is periodic at both ends, or at neither");
    assertThatThrownBy(() -> Stencil.parse("boundary u = neumann(width=1) : neumann(width=2)"))
        .hasMessage("stencil:1:14: both ends of an axis have one width, not 1 and 2");
  }

  @Test
  void aStencilSurvivesSerialization() throws IOException, ClassNotFoundException {
    Stencil stencil =
        Stencil.parse("boundary u = neumann\ninit: u[i] = i\nstep: u[i=1:-1] = u[i+1]; e = sum(u)");
    var bytes = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(bytes)) {
      out.writeObject(stencil);
      out.writeObject(Schedule.pencil(4));
    }
    var in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()));
    CompiledStencil compiled =
        ((Stencil) in.readObject())
            .compile(Map.of("u", grid(0, 0, 0, 0, 0)), (Schedule) in.readObject());
    compiled.step();
    assertThat(compiled.result("e")).isEqualTo(2 + 2 + 3 + 3 + 3);
  }

  @Test
  void aLargeGridComesBackAsItWent() {
    double[] cells = new Random(1).doubles(3 * 5 * 600 * 130).toArray();
    cells[((2 * 5 + 1) * 600 + 599) * 130 + 7] = Double.NEGATIVE_INFINITY;
    try (Grid grid = Grid.of(DEVICE, HostArray.of(cells, 3, 5, 600, 130))) {
      assertThat(Arrays.mismatch(grid.read().toDoubleArray(), cells)).isEqualTo(-1);
      assertThat(grid.findNonFinite()).contains(List.of(2L, 1L, 599L, 7L));
      grid.fill(2);
      assertThat(grid.findNonFinite()).isEmpty();
    }
  }
}
