package dev.clove.stencil.divide;

import java.io.Serializable;
import java.util.List;

/**
 * One block between two rounds.
 *
 * @param grids the cells that it owns, in the order of {@link Division#grids}
 * @param partials its share of each reduction of the round that gave it
 */
public record Block(int number, List<Patch> grids, double[] partials) implements Serializable {
  public Block {
    grids = List.copyOf(grids);
  }

  /** A block before the first round. */
  public Block(int number, List<Patch> grids) {
    this(number, grids, new double[0]);
  }
}
