package dev.clove.fdfd;

import dev.clove.Buffer;
import dev.clove.formats.HostArray;
import java.lang.foreign.Arena;
import java.util.function.LongFunction;

/**
 * A problem's operator, applied without a matrix. A transposed one stands for W⁻¹AᵀW, and measures
 * a residual as ‖Wr‖.
 */
sealed interface YeeOperator extends Operator permits Fused, Staged {
  static YeeOperator of(DeviceProblem loaded, boolean transposed) {
    return loaded.workspace.target().hasGroups()
        ? new Fused(loaded, transposed)
        : new Staged(loaded, transposed);
  }

  DeviceProblem loaded();

  /** ∇×E / (−iωμ) for the E in x. It uses up the other vectors. */
  HostArray magneticField(Arena arena);

  @Override
  default Vectors vectors() {
    return loaded().vectors;
  }

  @Override
  default double norm() {
    return loaded().norm();
  }

  @Override
  default void write(Buffer vector, LongFunction<Complex> values) {
    loaded().write(vector, values);
  }

  @Override
  default HostArray read(Buffer vector, Arena arena) {
    return loaded().read(vector, arena);
  }
}
