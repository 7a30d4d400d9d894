package dev.clove.fdfd;

import static dev.clove.BuildOption.define;

import dev.clove.Buffer;
import dev.clove.BuildOption;
import dev.clove.Kernel;
import dev.clove.Program;
import dev.clove.Range;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** A problem's grid and materials on a device, with room for its vectors. */
final class DeviceProblem {
  /** On the diagonal, marks a component that is held at zero. */
  private static final Complex CONDUCTOR = Complex.of(Double.MAX_VALUE);

  final Workspace workspace;
  final Problem problem;
  final DeviceLayout layout;
  final Components components;
  final Vectors vectors;

  /** −ω²ε. */
  final Buffer diagonal;

  final @Nullable Buffer inverseMu;

  private final Metric metric;
  private final Object[] gridArguments;

  /** Takes whether the source or the guess has a component, by the grid's numbering. */
  DeviceProblem(Workspace workspace, Problem problem, IntPredicate driven) {
    this.workspace = workspace;
    this.problem = problem;
    YeeGrid grid = problem.grid();
    layout = DeviceLayout.of(grid, workspace.target());
    List<Integer> order = layout.order();
    components =
        Components.of(axis -> grid.axis(order.get(axis)).varies(), c -> driven.test(order.get(c)));
    workspace.reshape(List.of(layout, components, problem.isMagnetic(), grid.hasBlochPhase()));
    long length = layout.doubles(components.electric().size());
    vectors = Vectors.in(workspace, length, !grid.hasBlochPhase());

    Complex factor = problem.omega().times(problem.omega()).times(-1);
    diagonal = workspace.doubles("diagonal", length);
    layout.write(
        diagonal,
        components.electric(),
        at -> problem.isPec(at) ? CONDUCTOR : factor.times(Complex.at(problem.epsilon(), at)),
        CONDUCTOR);
    inverseMu = problem.isMagnetic() ? workspace.doubles("1/mu", layout.doubles(3)) : null;
    if (inverseMu != null) {
      layout.write(inverseMu, List.of(0, 1, 2), problem::inverseMu, Complex.ZERO);
    }
    metric = new Metric(grid);
    Buffer tables = workspace.doubles("tables", Metric.doubles(layout));
    tables
        .slice(DeviceLayout.MARGIN, tables.length() - 2 * DeviceLayout.MARGIN)
        .write(metric.tables(layout));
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

  /** The most that a grid takes on any device, which is with all components. */
  static Memory memory(YeeGrid grid, boolean magnetic) {
    long bytes = 0;
    long largest = 0;
    for (Target target : Target.KINDS) {
      DeviceLayout layout = DeviceLayout.of(grid, target);
      long array = Math.multiplyExact(Double.BYTES, layout.doubles(3));
      int arrays = Vectors.count(!grid.hasBlochPhase()) + (magnetic ? 2 : 1);
      long rest =
          Metric.doubles(layout)
              + (target.hasGroups() ? Fused.doubles(layout) : Staged.doubles(layout));
      bytes = Math.max(bytes, Math.multiplyExact(arrays, array) + Double.BYTES * rest);
      largest = Math.max(largest, array);
    }
    return new Memory(bytes + Memory.SCALARS, largest);
  }

  Program program(BuildOption... more) {
    List<BuildOption> defines = new ArrayList<>(Metric.defines());
    defines.add(define("MARGIN", DeviceLayout.MARGIN));
    defines.add(define("CONDUCTOR", CONDUCTOR.re()));
    defines.add(define("MAGNETIC", problem.isMagnetic() ? 1 : 0));
    defines.add(define("BLOCH", vectors.symmetric() ? 0 : 1));
    defines.addAll(List.of(more));
    return workspace.program("yee.cl", defines);
  }

  /** Launches a kernel whose parameters end with those of the grid. */
  void launch(Kernel kernel, Range range, @Nullable Object... first) {
    @Nullable Object[] arguments = Arrays.copyOf(first, first.length + gridArguments.length);
    System.arraycopy(gridArguments, 0, arguments, first.length, gridArguments.length);
    workspace.queue().launch(kernel, range, arguments);
  }

  double norm() {
    return metric.curlNorm() + Math.pow(problem.omega().abs(), 2);
  }
}
