package dev.clove.stencil.generate;

import dev.clove.Scalar;
import dev.clove.stencil.bind.Value;
import dev.clove.stencil.plan.Task;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The strategies that suit a sweep on a device. */
public final class Strategies {
  /** Below this many points a GPU needs every work-item that it can get. */
  private static final double FEW_FOR_A_GPU = 1 << 20;

  /**
   * Below this many points a longer kernel does not earn back the time that the JIT takes over it.
   */
  private static final double FEW_FOR_A_PROCESSOR = 1 << 18;

  /** The reads of a point up to which several points' values still fit in registers. */
  private static final int LIGHT = 16;

  /**
   * The planes that a far-reaching stencil reads. It needs long pencils to amortise their start.
   */
  private static final int DEEP = 7;

  /** What is left of a core's second-level cache for the planes that a band of rows reads again. */
  private static final long BAND_BYTES = 128 << 10;

  private Strategies() {}

  /** A good strategy, chosen without running anything. */
  public static Strategy standard(Task.Sweep sweep, Target target) {
    return switch (target.kind()) {
      case GPU -> onGpu(sweep);
      case BUILT_IN -> onBuiltIn(sweep);
      case PROCESSOR -> Strategy.POINTWISE;
    };
  }

  private static Strategy onGpu(Task.Sweep sweep) {
    // A warp already fetches every line of a strided row, so vectors would only cost registers.
    if (sweep.span() < FEW_FOR_A_GPU || isStrided(sweep)) {
      return Strategy.POINTWISE;
    }
    int vector = widestVector(sweep);
    long planes = planes(sweep);
    if (planes >= DEEP) {
      return new Strategy(List.of(32, 4), 16, vector, 1);
    }
    if (planes > 1 && reads(sweep) > LIGHT && stores(sweep) == 1) {
      return new Strategy(List.of(32, 4), 4, vector, 2);
    }
    return new Strategy(List.of(32, 8), planes > 1 ? 4 : 1, vector, 1);
  }

  /**
   * The engine fills the lanes itself. A short pencil saves loads and their bounds checks, and
   * gives the prefetcher several streams at once, and bands keep what the next pencil reads again
   * in the cache.
   */
  private static Strategy onBuiltIn(Task.Sweep sweep) {
    if (sweep.span() < FEW_FOR_A_PROCESSOR || planes(sweep) == 1) {
      return Strategy.POINTWISE;
    }
    long rowBytes =
        sweep.count(sweep.rank() - 1) * sweep.targets().getFirst().layout().type().bytes();
    List<Integer> tile =
        sweep.rank() < 3 ? List.of() : List.of(1, Math.clamp(BAND_BYTES / rowBytes, 8, 1024));
    boolean heavy = reads(sweep) > LIGHT || stores(sweep) > 1;
    return new Strategy(tile, isStrided(sweep) ? 1 : heavy ? 2 : 4, 1, 1);
  }

  private static boolean isStrided(Task.Sweep sweep) {
    return sweep.parts().stream().anyMatch(part -> part.box().axes().getLast().step() > 1);
  }

  private static long reads(Task.Sweep sweep) {
    return sweep.loads().stream().distinct().count();
  }

  private static long stores(Task.Sweep sweep) {
    return sweep.loads().stream().map(Value.Load::store).distinct().count();
  }

  /** How many places along a pencil one point reads. */
  private static long planes(Task.Sweep sweep) {
    int axis = Math.max(0, sweep.rank() - 3);
    long places =
        sweep.loads().stream()
            .flatMap(load -> load.subscripts().stream())
            .filter(subscript -> subscript.axis() == axis && !subscript.isConstant())
            .distinct()
            .count();
    return sweep.rank() == 1 ? 1 : Math.max(1, places);
  }

  /** What the autotuner tries, starting with the standard strategy. */
  public static List<Strategy> candidates(Task.Sweep sweep, Target target) {
    Set<Strategy> all = new LinkedHashSet<>(List.of(standard(sweep, target), Strategy.POINTWISE));
    if (target.kind() == Target.Kind.GPU) {
      for (List<Integer> tile : List.of(List.of(32, 4), List.of(32, 8), List.of(128, 2))) {
        for (int pencil : List.of(1, 4, 16)) {
          for (int unroll : List.of(1, 2)) {
            all.add(new Strategy(tile, pencil, widestVector(sweep), unroll));
          }
          all.add(new Strategy(tile, pencil, 1, 1));
        }
      }
    } else {
      for (List<Integer> tile : List.of(List.<Integer>of(), List.of(1024, 32))) {
        for (int pencil : List.of(2, 4, 8)) {
          all.add(new Strategy(tile, pencil, 1, 1));
        }
        all.add(new Strategy(tile, 1, 1, 2));
        all.add(new Strategy(tile, 2, 1, 2));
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
