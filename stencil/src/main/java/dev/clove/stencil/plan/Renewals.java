package dev.clove.stencil.plan;

import dev.clove.stencil.bind.Action;
import dev.clove.stencil.bind.Box;
import dev.clove.stencil.bind.Ghosts;
import dev.clove.stencil.bind.Subscript;
import dev.clove.stencil.bind.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Follows actions in their order, and says where ghost cells must be filled. */
public final class Renewals {
  private final List<Ghosts> boundaries;

  /** The boundaries that are known to hold at this point. */
  private final Set<Ghosts> holding = new HashSet<>();

  /** Assumes nothing of the ghost cells at the start. */
  public Renewals(List<Ghosts> boundaries) {
    this.boundaries = boundaries;
  }

  /** The boundaries to fill before the next action. */
  public List<Ghosts> before(Action action) {
    List<Ghosts> stale = new ArrayList<>();
    for (Ghosts ghosts : boundaries) {
      // After a swap the cells are read under another name, so a swap counts as a read.
      boolean read =
          action instanceof Action.Exchange
              ? action.writes().contains(ghosts.store())
              : action.loads().stream()
                  .anyMatch(
                      load ->
                          load.store().equals(ghosts.store()) && seesGhosts(action, load, ghosts));
      if (read && holding.add(ghosts)) {
        stale.add(ghosts);
      }
    }
    holding.removeIf(ghosts -> disturbs(action, ghosts));
    return stale;
  }

  private static boolean seesGhosts(Action action, Value.Load load, Ghosts ghosts) {
    for (Box box : action.boxes()) {
      for (int axis = 0; axis < ghosts.sides().size(); axis++) {
        Subscript subscript = load.subscripts().get(axis);
        long width = ghosts.sides().get(axis).width();
        if (subscript.lowest(box) < width
            || subscript.highest(box) >= ghosts.store().layout().extent(axis) - width) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean disturbs(Action action, Ghosts ghosts) {
    if (action instanceof Action.Update update && update.target().equals(ghosts.store())) {
      return !update.boxes().stream()
          .allMatch(box -> ghosts.survives(box.margin(update.target().layout())));
    }
    return action.writes().contains(ghosts.store())
        || ghosts.loads().stream().anyMatch(load -> action.writes().contains(load.store()));
  }
}
