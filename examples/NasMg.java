import dev.clove.Device;
import dev.clove.DeviceChoice;
import dev.clove.Scalar;
import dev.clove.formats.HostArray;
import dev.clove.stencil.Boundary;
import dev.clove.stencil.CompiledStencil;
import dev.clove.stencil.Domain;
import dev.clove.stencil.Expr;
import dev.clove.stencil.Field;
import dev.clove.stencil.Grid;
import dev.clove.stencil.Statement;
import dev.clove.stencil.Stencil;
import dev.clove.stencil.Weights;

/** A size of the benchmark, with the published norm of its last residual. */
record Size(int side, int iterations, Weights smoother, double norm) {}

// Every operator is a 27-point stencil with weights for the centre, faces, edges and corners.
static final Weights OPERATOR = cube(-8 / 3.0, 0, 1 / 6.0, 1 / 12.0);
static final Weights RESTRICTION = cube(1 / 2.0, 1 / 4.0, 1 / 8.0, 1 / 16.0);
static final Weights SMOOTHER = cube(-3 / 8.0, 1 / 32.0, -1 / 64.0, 0);

static final Map<String, Size> CLASSES =
    Map.of(
        "S", new Size(32, 4, SMOOTHER, 5.307707005734e-5),
        "W", new Size(128, 4, SMOOTHER, 6.467329375339e-6),
        "A", new Size(256, 4, SMOOTHER, 2.433365309069e-6),
        "C", new Size(512, 20, cube(-3 / 17.0, 1 / 33.0, -1 / 61.0, 0), 5.706732285740e-7));

static final Domain INSIDE = Domain.interior(3, 1);
static final Field V = new Field("v");

/**
 * The MG kernel of the NAS Parallel Benchmarks: V-cycles for Poisson's equation on a periodic cube.
 * The arguments are classes: S, W, A or C. See docs/multigrid.md for how to run it.
 */
void main(String[] arguments) {
  List<String> names = arguments.length == 0 ? List.of("S") : List.of(arguments);
  if (!CLASSES.keySet().containsAll(names)) {
    System.err.println("the classes are S, W, A and C, not " + String.join(" ", names));
    System.exit(2);
  }
  for (String name : names) {
    try (var device = Device.open(DeviceChoice.standard().needingDoubles())) {
      Size size = CLASSES.get(name);
      double norm = run(size, device);
      double difference = Math.abs(norm / size.norm() - 1);
      boolean verified = difference <= 1e-8;
      System.out.printf(
          Locale.ROOT,
          "class %s: norm %.12e, off by %.1e, %s%n",
          name,
          norm,
          difference,
          verified ? "verified" : "WRONG");
      if (!verified) {
        System.exit(1);
      }
    }
  }
}

/** Level k has 2^k points a side. One step of the stencil is a whole iteration on all levels. */
static double run(Size size, Device device) {
  int top = Integer.numberOfTrailingZeros(size.side());
  List<Statement> cycle = new ArrayList<>();
  for (int k = top; k > 1; k--) {
    cycle.add(r(k - 1).assign(INSIDE, RESTRICTION.apply(r(k), subscripts(i -> i.times(2)))));
  }
  cycle.add(u(1).assign(INSIDE, size.smoother().apply(r(1))));
  for (int k = 2; k <= top; k++) {
    cycle.addAll(interpolation(u(k - 1), u(k), k == top));
    cycle.add(r(k).assign(INSIDE, (k == top ? V : r(k)).here().minus(OPERATOR.apply(u(k)))));
    cycle.add(u(k).assign(INSIDE, u(k).here().plus(size.smoother().apply(r(k)))));
  }
  cycle.add(r(top).assign(INSIDE, V.here().minus(OPERATOR.apply(u(top)))));
  cycle.add(Statement.result("norm", r(top).here().norm2(INSIDE)));

  Stencil stencil = Stencil.of(cycle).withInit(r(top).assign(INSIDE, V.here()));
  Map<String, Grid> grids = new HashMap<>(Map.of(V.name(), Grid.of(device, charges(size.side()))));
  for (int k = 1; k <= top; k++) {
    long extent = (1L << k) + 2;
    for (Field field : List.of(u(k), r(k))) {
      grids.put(field.name(), Grid.zeros(device, Scalar.DOUBLE, extent, extent, extent));
      stencil = stencil.withBoundary(field, Boundary.periodic());
    }
  }
  try (CompiledStencil compiled = stencil.compile(grids)) {
    compiled.step(size.iterations());
    return compiled.result("norm") / Math.pow(size.side(), 1.5);
  }
}

static Field u(int level) {
  return new Field("u" + level);
}

static Field r(int level) {
  return new Field("r" + level);
}

static Expr[] subscripts(UnaryOperator<Expr> ofIndex) {
  return IntStream.range(0, 3).mapToObj(Expr::index).map(ofIndex).toArray(Expr[]::new);
}

static Weights cube(double... byDistance) {
  Weights weights = Weights.sparse();
  for (int cell = 0; cell < 27; cell++) {
    int i = cell / 9 - 1;
    int j = cell / 3 % 3 - 1;
    int k = cell % 3 - 1;
    double weight = byDistance[i * i + j * j + k * k];
    weights = weight == 0 ? weights : weights.with(weight, i, j, k);
  }
  return weights;
}

/** An even index lies on a coarse point and an odd one between two: eight kinds of point in all. */
static List<Statement> interpolation(Field coarse, Field fine, boolean add) {
  List<Statement> statements = new ArrayList<>();
  for (int odd = 0; odd < 8; odd++) {
    Weights mean = Weights.sparse();
    for (int corner = 0; corner < 8; corner++) {
      if ((corner & ~odd) == 0) {
        mean =
            mean.with(1.0 / (1 << Integer.bitCount(odd)), corner / 4, corner / 2 % 2, corner % 2);
      }
    }
    Domain points =
        Domain.parse(
            "%d:-1:2, %d:-1:2, %d:-1:2".formatted(2 - odd / 4, 2 - odd / 2 % 2, 2 - odd % 2));
    Expr value = mean.apply(coarse, subscripts(i -> i.dividedBy(2)));
    statements.add(fine.assign(points, add ? fine.here().plus(value) : value));
  }
  return statements;
}

/**
 * The right side. Each point in turn draws from the benchmark's generator, x = 5^13 x mod 2^46. The
 * ten largest draws get +1, and the ten smallest -1.
 */
static HostArray charges(int side) {
  int extent = side + 2;
  var smallest = new TreeMap<Long, Integer>();
  var largest = new TreeMap<Long, Integer>();
  long x = 314159265;
  for (int point = 0; point < side * side * side; point++) {
    x = (x * 1220703125L) & ((1L << 46) - 1);
    int cell =
        ((point / side / side + 1) * extent + point / side % side + 1) * extent + point % side + 1;
    keepTenLeast(smallest, x, cell);
    keepTenLeast(largest, -x, cell);
  }
  double[] values = new double[extent * extent * extent];
  smallest.values().forEach(cell -> values[cell] = -1);
  largest.values().forEach(cell -> values[cell] = 1);
  return HostArray.of(values, extent, extent, extent);
}

static void keepTenLeast(TreeMap<Long, Integer> kept, long key, int cell) {
  if (kept.size() < 10 || key < kept.lastKey()) {
    kept.put(key, cell);
    if (kept.size() > 10) {
      kept.pollLastEntry();
    }
  }
}
