package dev.clove.fdfd;

import dev.clove.Buffer;
import dev.clove.BuildOption;
import dev.clove.Program;
import dev.clove.fdfd.Vectors.Side;
import dev.clove.formats.HostArray;
import java.lang.foreign.Arena;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A problem's operator, applied without a matrix. A transposed one stands for W⁻¹AᵀW, and measures
 * a residual as ‖Wr‖.
 */
abstract sealed class YeeOperator implements Operator permits Fused, Staged {
  final DeviceProblem loaded;
  final DeviceLayout layout;
  final Buffer state;
  final Buffer partials;

  private final boolean transposed;
  private final Program program;

  YeeOperator(
      DeviceProblem loaded, boolean transposed, long partialDoubles, BuildOption... defines) {
    this.loaded = loaded;
    this.transposed = transposed;
    layout = loaded.layout;
    program = loaded.program(defines);
    state = loaded.workspace.state();
    partials = loaded.workspace.doubles("partials", partialDoubles);
  }

  static YeeOperator of(DeviceProblem loaded, boolean transposed) {
    return loaded.workspace.target().hasGroups()
        ? new Fused(loaded, transposed)
        : new Staged(loaded, transposed);
  }

  /** ∇×E / (−iωμ) for the E in x. It uses up the other vectors. */
  abstract HostArray magneticField(Arena arena);

  /** The sign of the Bloch phases in the operator that a side iterates with. */
  final double sense(Side side) {
    return transposed == (side == vectors().main()) ? -1 : 1;
  }

  /** 1 if a residual is measured as ‖Wr‖, and else 0. */
  final int weighted() {
    return transposed ? 1 : 0;
  }

  /** A vector of the other side, or null where there is only one side. */
  final @Nullable Buffer partner(Side side, Function<Side, Buffer> vector) {
    return vectors().symmetric() ? null : vector.apply(vectors().partner(side));
  }

  @Override
  public final Program program() {
    return program;
  }

  @Override
  public final Vectors vectors() {
    return loaded.vectors;
  }

  @Override
  public final double norm() {
    return loaded.norm();
  }

  @Override
  public final void write(Buffer vector, LongFunction<Complex> values) {
    layout.write(
        vector,
        loaded.components.electric(),
        at -> loaded.problem.isPec(at) ? Complex.ZERO : values.apply(at),
        Complex.ZERO);
  }

  @Override
  public final HostArray read(Buffer vector, Arena arena) {
    HostArray field = loaded.problem.grid().zeros(arena);
    layout.read(vector, loaded.components.electric(), field, Complex.ONE);
    return field;
  }

  /** Turns some components of ∇×E / μ on the device into those of H on the host. */
  final void readMagnetic(Buffer curl, List<Integer> parts, HostArray field) {
    layout.read(
        curl, parts, field, new Complex(0, layout.handedness()).dividedBy(loaded.problem.omega()));
  }
}
