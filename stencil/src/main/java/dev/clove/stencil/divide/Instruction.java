package dev.clove.stencil.divide;

import dev.clove.stencil.bind.Box;
import dev.clove.stencil.bind.Store;
import dev.clove.stencil.generate.Totals;
import dev.clove.stencil.model.Reducer;
import java.util.List;

/** One thing that a divided stencil does. Filling ghost cells is among the updates. */
sealed interface Instruction {
  /** Computes a formula at the points of some boxes. */
  sealed interface Computing extends Instruction {
    Store target();

    List<Box> boxes();

    Reads reads();
  }

  /**
   * Writes a grid.
   *
   * @param inPlace whether each point may be written at once, one box after another
   */
  record Update(Store target, List<Box> boxes, Reads reads, boolean inPlace) implements Computing {}

  /** Gives a scalar, of which each block computes a share. */
  record Fold(Store target, List<Box> boxes, Reads reads, Reducer reducer) implements Computing {
    Totals totals() {
      return new Totals(reducer, reads.formula().precision());
    }
  }

  /** Gives a scalar from other scalars. No block takes part. */
  record Arithmetic(Store target, List<Box> boxes, Reads reads) implements Computing {}

  record Swap(Store first, Store second) implements Instruction {}
}
