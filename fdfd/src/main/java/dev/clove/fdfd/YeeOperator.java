package dev.clove.fdfd;

import dev.clove.Buffer;
import dev.clove.formats.HostArray;
import java.util.function.LongFunction;

/**
 * A problem's operator, applied without a matrix. A transposed one stands for W⁻¹AᵀW, and measures
 * a residual as ‖Wr‖.
 */
sealed interface YeeOperator extends Operator permits Fused, Staged {
  static YeeOperator of(Medium medium, boolean transposed) {
    return medium.workspace.target().hasGroups()
        ? new Fused(medium, transposed)
        : new Staged(medium, transposed);
  }

  Medium medium();

  /** ∇×E / (−iωμ) for the E in x. It uses up the other vectors. */
  HostArray magneticField();

  @Override
  default Vectors vectors() {
    return medium().vectors;
  }

  @Override
  default double norm() {
    return medium().norm();
  }

  @Override
  default void write(Buffer vector, LongFunction<Complex> values) {
    medium().write(vector, values);
  }

  @Override
  default HostArray read(Buffer vector) {
    return medium().read(vector);
  }
}
