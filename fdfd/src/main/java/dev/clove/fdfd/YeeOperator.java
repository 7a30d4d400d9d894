package dev.clove.fdfd;

import static dev.clove.BuildOption.define;

import dev.clove.Buffer;
import dev.clove.BuildOption;
import dev.clove.Kernel;
import dev.clove.Program;
import dev.clove.Range;
import dev.clove.formats.HostArray;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A problem's operator, which {@code yee.cl} applies without a matrix. */
final class YeeOperator implements Operator {
  /** On the diagonal, marks a component that is held at zero. */
  private static final Complex CONDUCTOR = Complex.of(Double.MAX_VALUE);

  private final Workspace workspace;
  private final Problem problem;
  private final Layout layout;
  private final Range range;
  private final List<Integer> components;
  private final boolean transposed;
  private final double norm;
  private final Program program;
  private final Kernel direct;
  private final Kernel advance;
  private final Vectors vectors;
  private final Buffer state;
  private final Buffer partials;
  private final Buffer diagonal;
  private final @Nullable Buffer inverseMu;
  private final Object[] gridArguments;

  /**
   * @param driven whether the source or the guess has a component, by the grid's numbering
   * @param transposed whether to stand for W⁻¹AᵀW, with the residual measured as ‖Wr‖
   */
  YeeOperator(Workspace workspace, Problem problem, IntPredicate driven, boolean transposed) {
    this.workspace = workspace;
    this.problem = problem;
    this.transposed = transposed;
    YeeGrid grid = problem.grid();
    layout = Layout.of(grid, workspace.target());
    range = layout.range();
    IntPredicate varies = axis -> grid.axis(layout.order().get(axis)).varies();
    components = live(varies, component -> driven.test(layout.order().get(component)));
    boolean bloch = grid.hasBlochPhase();

    List<BuildOption> defines = new ArrayList<>(Metric.defines());
    defines.add(define("MARGIN", Layout.MARGIN));
    defines.add(define("CONDUCTOR", CONDUCTOR.re()));
    defines.add(define("VARYING", mask(varies)));
    defines.add(define("COMPONENTS", mask(components::contains)));
    defines.add(define("MAGNETIC", problem.isMagnetic() ? 1 : 0));
    defines.add(define("BLOCH", bloch ? 1 : 0));
    program = workspace.program("yee.cl", defines);
    direct = program.kernel("direct");
    advance = program.kernel("advance");

    workspace.reshape(List.of(layout, components.size(), problem.isMagnetic(), bloch));
    long length = layout.doubles(components.size());
    vectors = Vectors.in(workspace, length, !bloch);
    state = workspace.state();
    partials = workspace.partials(layout.partials());

    Complex factor = problem.omega().times(problem.omega()).times(-1);
    diagonal = workspace.doubles("diagonal", length);
    layout.write(
        diagonal,
        components,
        at -> problem.isPec(at) ? CONDUCTOR : factor.times(Complex.at(problem.epsilon(), at)),
        CONDUCTOR);
    inverseMu = problem.isMagnetic() ? workspace.doubles("1/mu", layout.doubles(3)) : null;
    if (inverseMu != null) {
      layout.write(inverseMu, List.of(0, 1, 2), problem::inverseMu, Complex.ZERO);
    }
    var metric = new Metric(grid);
    norm = metric.curlNorm() + factor.abs();
    Buffer tables = workspace.doubles("tables", Metric.doubles(layout));
    tables.write(metric.tables(layout));
    gridArguments =
        new Object[] {
          tables,
          layout.length(0),
          layout.length(1),
          layout.length(2),
          layout.pitch(),
          layout.span(),
          layout.depth()
        };
  }

  /** The memory for a grid with all three components, on any device. */
  static Memory memory(YeeGrid grid, boolean magnetic) {
    Layout layout = Layout.of(grid, new Target(1, 8));
    int arrays = Vectors.count(!grid.hasBlochPhase()) + (magnetic ? 2 : 1);
    // Partial sums never take more than a byte for each cell.
    long small = layout.rows() * layout.pitch() + Double.BYTES * Metric.doubles(layout);
    long array = Math.multiplyExact(Double.BYTES, layout.doubles(3));
    return new Memory(Math.multiplyExact(arrays, array) + small + Memory.SCALARS, array);
  }

  /** The curl couples the components along axes that vary. Any other stays zero unless driven. */
  private static List<Integer> live(IntPredicate varies, IntPredicate driven) {
    boolean coupled = IntStream.range(0, 3).filter(varies).anyMatch(driven);
    return IntStream.range(0, 3)
        .filter(component -> varies.test(component) ? coupled : driven.test(component))
        .boxed()
        .toList();
  }

  private static int mask(IntPredicate test) {
    return IntStream.range(0, 3).filter(test).map(bit -> 1 << bit).sum();
  }

  @Override
  public Vectors vectors() {
    return vectors;
  }

  @Override
  public Program program() {
    return program;
  }

  @Override
  public int partials() {
    return (int) (partials.length() / 3);
  }

  @Override
  public double norm() {
    return norm;
  }

  @Override
  public void write(Buffer vector, LongFunction<Complex> values) {
    layout.write(
        vector,
        components,
        at -> problem.isPec(at) ? Complex.ZERO : values.apply(at),
        Complex.ZERO);
  }

  @Override
  public HostArray read(Buffer vector) {
    HostArray field = problem.grid().zeros();
    layout.read(vector, components, field);
    return field;
  }

  @Override
  public void direct(int iteration) {
    Vectors.Side main = vectors.main();
    Vectors.Side shadow = vectors.shadow();
    boolean alone = vectors.symmetric();
    launch(
        direct,
        state,
        partials,
        vectors.x(),
        main.r(),
        main.p(iteration),
        main.p(iteration + 1),
        alone ? null : shadow.r(),
        alone ? null : shadow.p(iteration),
        alone ? null : shadow.p(iteration + 1),
        sense(),
        diagonal,
        inverseMu);
  }

  @Override
  public void advance(int iteration) {
    if (!vectors.symmetric()) {
      advance(vectors.shadow(), vectors.shadow().p(iteration + 1), vectors.main(), -sense());
    }
    advance(vectors.main(), vectors.main().p(iteration + 1), vectors.shadow(), sense());
  }

  @Override
  public void subtractProduct() {
    advance(vectors.main(), vectors.x(), vectors.shadow(), sense());
  }

  /** ∇×E / (−iωμ). It uses up the vectors. */
  HostArray magneticField(HostArray electric) {
    write(vectors.x(), at -> Complex.at(electric, at));
    Complex factor = new Complex(0, layout.handedness()).dividedBy(problem.omega());
    List<Buffer> parts = vectors.main().all();
    launch(
        program.kernel("magnetic_field"),
        parts.get(0),
        parts.get(1),
        parts.get(2),
        vectors.x(),
        new double[] {factor.re(), factor.im()},
        inverseMu);
    HostArray field = problem.grid().zeros();
    for (int component = 0; component < 3; component++) {
      layout.read(parts.get(component), List.of(component), field);
    }
    return field;
  }

  private void advance(Vectors.Side side, Buffer direction, Vectors.Side partner, double sense) {
    launch(
        advance,
        state,
        partials,
        side.r(),
        direction,
        partner == side ? null : partner.r(),
        sense,
        transposed ? 1 : 0,
        diagonal,
        inverseMu);
  }

  private double sense() {
    return transposed ? -1 : 1;
  }

  private void launch(Kernel kernel, @Nullable Object... first) {
    @Nullable Object[] arguments = Arrays.copyOf(first, first.length + gridArguments.length);
    System.arraycopy(gridArguments, 0, arguments, first.length, gridArguments.length);
    workspace.queue().launch(kernel, range, arguments);
  }
}
