package dev.clove.stencil.bind;

import java.util.List;
import java.util.stream.Stream;

/** A stencil that fits its grids. */
public record Checked(List<Ghosts> boundaries, List<Action> init, List<Action> step) {
  public List<Action> actions() {
    return Stream.concat(init.stream(), step.stream()).toList();
  }

  /** The caller's grids that it changes. */
  public List<Store> outputs() {
    return Stream.concat(
            actions().stream().flatMap(action -> action.writes().stream()),
            boundaries.stream().map(Ghosts::store))
        .filter(store -> store.role() == Store.Role.GRID)
        .distinct()
        .toList();
  }
}
