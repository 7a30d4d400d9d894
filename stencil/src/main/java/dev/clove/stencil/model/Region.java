package dev.clove.stencil.model;

import java.io.Serializable;
import java.util.List;

/**
 * A union of boxes, each with one slice an axis. With no box it is all of a grid of any rank.
 *
 * @param indices a name for each axis, or none at all; an axis without a name has an empty one.
 *     With no box, the names of the first axes
 * @param mayBeEmpty whether empty boxes are dropped, as those of a colouring are, or refused
 */
public record Region(List<String> indices, List<List<Slice>> boxes, boolean mayBeEmpty)
    implements Serializable {
  /** The most axes that a grid may have. */
  public static final int MAX_RANK = 4;

  public static final Region WHOLE = new Region(List.of(), List.of(), false);

  public Region {
    indices = List.copyOf(indices);
    boxes = boxes.stream().map(List::copyOf).toList();
  }

  public boolean isWhole() {
    return boxes.isEmpty();
  }

  /** The number of axes, or 0 if the grid decides. */
  public int rank() {
    return isWhole() ? 0 : boxes.getFirst().size();
  }
}
