package dev.clove.stencil.generate;

import dev.clove.Scalar;
import dev.clove.stencil.plan.Task;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The strategies that suit a sweep on a device. */
public final class Strategies {
  /** Below this many points a GPU needs every work-item that it can get. */
  private static final double FEW_POINTS = 1 << 20;

  private Strategies() {}

  /** A good strategy, chosen without running anything. */
  public static Strategy standard(Task.Sweep sweep, Target target) {
    if (target.kind() != Target.Kind.GPU || sweep.span() < FEW_POINTS) {
      return Strategy.POINTWISE;
    }
    return new Strategy(List.of(32, 8), sweep.rank() == 1 ? 1 : 8, widestVector(sweep), 1);
  }

  /** What the autotuner tries, starting with the standard strategy. */
  public static List<Strategy> candidates(Task.Sweep sweep, Target target) {
    Set<Strategy> all = new LinkedHashSet<>(List.of(standard(sweep, target), Strategy.POINTWISE));
    if (target.kind() == Target.Kind.GPU) {
      for (List<Integer> tile : List.of(List.of(32, 4), List.of(32, 8), List.of(128, 2))) {
        for (int pencil : List.of(1, 4, 8, 32)) {
          for (int unroll : List.of(1, 2)) {
            all.add(new Strategy(tile, pencil, widestVector(sweep), unroll));
          }
          all.add(new Strategy(tile, pencil, 1, 1));
        }
      }
    } else {
      for (int unroll : List.of(1, 2, 4)) {
        for (List<Integer> tile : List.of(List.<Integer>of(), List.of(1024, 32))) {
          all.add(new Strategy(tile, 1, 1, unroll));
          all.add(new Strategy(tile, 2, 1, unroll));
        }
      }
    }
    return List.copyOf(all);
  }

  /** 16 bytes are the most that a GPU loads in one instruction. */
  private static int widestVector(Task.Sweep sweep) {
    return sweep.parts().stream().anyMatch(part -> part.formula().precision() == Scalar.DOUBLE)
        ? 2
        : 4;
  }
}
