import dev.clove.Device;
import dev.clove.DeviceChoice;
import dev.clove.Scalar;
import dev.clove.formats.HostArray;
import dev.clove.stencil.Domain;
import dev.clove.stencil.Expr;
import dev.clove.stencil.Field;
import dev.clove.stencil.Grid;
import dev.clove.stencil.Stencil;
import dev.clove.stencil.multigrid.Cycles;
import dev.clove.stencil.multigrid.Multigrid;
import dev.clove.stencil.multigrid.Problem;

final Device device = Device.open(DeviceChoice.standard().needingDoubles());

/**
 * Prints the tables of convergence in docs/multigrid.md. An argument replaces their finest side,
 * 256.
 */
void main(String[] arguments) {
  long side = arguments.length == 0 ? 256 : Long.parseLong(arguments[0]);
  try (device) {
    LongStream.of(side / 4, side).forEach(n -> factors(Problem.of(n, n)));
    LongStream.of(side / 16, side / 4).forEach(n -> factors(Problem.of(n, n, n)));
    LongStream.of(side / 16, side / 8, side).forEach(this::errors);
    DoubleStream.of(1e-4, 10, 100, 1e4).forEach(b -> jump(side, b));
  }
}

/** How far the residual falls in a V-cycle of one to four sweeps, for a random right side. */
void factors(Problem problem) {
  try (var u = filled(problem, Expr.of(0));
      var f = random(problem);
      var solver = Multigrid.of(problem, u, f)) {
    IO.print("factors on " + Arrays.toString(problem.shape()) + " nodes:");
    for (int sweeps = 1; sweeps <= 4; sweeps++) {
      u.fill(0);
      Cycles cycles = Cycles.fromGuess().withSweeps(sweeps - sweeps / 2, sweeps / 2);
      List<Double> last = solver.solve(cycles.withTolerance(1e-10)).residuals().reversed();
      System.out.printf(Locale.ROOT, " %.3f", Math.sqrt(last.get(0) / last.get(2)));
    }
    IO.println();
  }
}

/** The largest error for a product of sines, in units of the discretisation's own. */
void errors(long n) {
  Problem problem = Problem.of(n, n, n);
  Expr sines =
      IntStream.range(0, 3)
          .mapToObj(axis -> Expr.call("sin", problem.coordinate(axis).times(Math.PI)))
          .reduce(Expr::times)
          .orElseThrow();
  double unit = Math.PI * Math.PI / (12 * n * n);
  try (var exact = filled(problem, sines);
      var u = filled(problem, Expr.of(0));
      var f = filled(problem, sines.times(3 * Math.PI * Math.PI));
      var solver = Multigrid.of(problem, u, f)) {
    solver.solve();
    double converged = distance(u, exact) / unit;
    solver.solve(Cycles.full().withMaxCycles(1));
    System.out.printf(
        Locale.ROOT,
        "error at %d^3: %.3f converged, %.2f after one cycle%n",
        n,
        converged,
        distance(u, exact) / unit);
  }
}

/** The cycles that a disc with another diffusion costs. */
void jump(long n, double inside) {
  Problem square = Problem.of(n, n);
  Expr radius =
      Expr.call("hypot", square.coordinate(0).minus(0.5), square.coordinate(1).minus(0.5));
  try (var b =
          filled(square, Expr.where(radius.lessThan(Expr.of(0.2)), Expr.of(inside), Expr.of(1)));
      var u = filled(square, Expr.of(0));
      var f = filled(square, Expr.of(1));
      var solver = Multigrid.of(square.withDiffusion(b), u, f)) {
    IO.println(
        "b = " + inside + " in the disc: " + solver.solve(Cycles.full().withTolerance(1e-8)));
  }
}

Grid filled(Problem problem, Expr value) {
  Grid grid = Grid.zeros(device, Scalar.DOUBLE, problem.shape());
  try (var fill =
      Stencil.of(new Field("g").assign(Domain.all(), value)).compile(Map.of("g", grid))) {
    fill.step();
  }
  return grid;
}

Grid random(Problem problem) {
  long nodes = LongStream.of(problem.shape()).reduce(1, Math::multiplyExact);
  return Grid.of(
      device,
      HostArray.of(new SplittableRandom(1).doubles(nodes, -1, 1).toArray(), problem.shape()));
}

double distance(Grid first, Grid second) {
  try (var largest =
      Stencil.parse("e = max(abs(a[i,j,k] - b[i,j,k]))").compile(Map.of("a", first, "b", second))) {
    largest.step();
    return largest.result("e");
  }
}
