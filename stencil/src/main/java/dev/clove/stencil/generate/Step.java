package dev.clove.stencil.generate;

import dev.clove.Range;
import dev.clove.Scalar;
import dev.clove.stencil.bind.Ghosts;
import dev.clove.stencil.bind.Store;
import dev.clove.stencil.bind.Value;
import java.util.List;
import java.util.Map;

/** One thing for the host to do. The Java runtime and the C launcher both follow these. */
public sealed interface Step {
  /**
   * Launches a kernel on some stores and then some scalars.
   *
   * @param local empty if the device chooses
   * @param margins for each store that is written, how many cells the writes keep from its faces
   */
  record Launch(
      String kernel,
      List<Long> global,
      List<Long> local,
      List<Store> stores,
      List<Argument> scalars,
      Map<Store, Long> margins)
      implements Step {
    public Range range() {
      Range range = Range.of(global.stream().mapToLong(size -> size).toArray());
      return local.isEmpty()
          ? range
          : range.withLocal(local.stream().mapToLong(size -> size).toArray());
    }
  }

  record Argument(Value.Parameter parameter, Scalar type) {}

  record Swap(Store first, Store second) implements Step {}

  /** Fills the ghost cells, which may be left out where they are known to be right. */
  record Renew(Ghosts ghosts, Launch launch) implements Step {}
}
