package dev.clove.compiler.optimise;

import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.Label;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Unrolls a loop with a constant trip count fully, if the result is small, if the source asks, or
 * if a private array can then be promoted. Every statement costs JIT time, so each reason has a
 * budget.
 */
final class Unroller extends FoldingRewriter {
  private static final int SMALL = 60;

  /** The JIT's set-up for a loop outweighs so few iterations, so they get a larger budget. */
  private static final int FEW_TRIPS = 16;

  private static final int SHORT = 240;
  private static final int ASKED = 600;
  private static final int PROMOTING = 2000;

  /** A function that has grown to this size gets no further large loops unrolled. */
  private static final int CEILING = 12_000;

  private final Map<Label, Trips> plan;

  private Unroller(Map<Label, Trips> plan) {
    super(new Folder());
    this.plan = plan;
  }

  static Function unroll(Function function) {
    List<Loop> loops = new ArrayList<>();
    Statement.walk(
        function.body(),
        statement -> {
          if (statement instanceof Loop loop) {
            loops.add(loop);
          }
        });
    if (loops.isEmpty()) {
      return function;
    }
    int room = CEILING - Bodies.size(function.body());
    StaticIndices indices = new StaticIndices(function, loops);
    List<Set<Label>> demands = indices.demands();
    Map<Label, Trips> plan = plan(loops, demands, room);
    // An array stays in memory unless all of its loops go, so the others gain nothing.
    Set<Label> planned = plan.keySet();
    if (demands.removeIf(
        heads ->
            !heads.stream()
                .allMatch(head -> planned.contains(head) || indices.waitsForOuterLoop(head)))) {
      plan = plan(loops, demands, room);
    }
    return plan.isEmpty() ? function : new Unroller(plan).rewrite(function);
  }

  /** Decides inner loops first, because an outer one copies what they become. */
  private static Map<Label, Trips> plan(List<Loop> loops, List<Set<Label>> demands, int room) {
    Set<Label> promoting = new HashSet<>();
    demands.forEach(promoting::addAll);
    Map<Label, Trips> plan = new HashMap<>();
    Map<Label, Integer> weights = new HashMap<>();
    int left = room;
    for (Loop loop : loops.reversed()) {
      int budget = Math.max(SMALL, Math.min(left, budget(loop, promoting)));
      Trips trips = loop.unroll() == 1 ? null : trips(loop, budget, weights);
      boolean partly =
          trips != null
              && loop.unroll() != Loop.NO_HINT
              && loop.unroll() < trips.count()
              && !promoting.contains(loop.head());
      int rolled = Trips.weight(loop.body(), weights);
      if (trips == null || (partly && trips.size() > SMALL && trips.count() > 1)) {
        // A loop that stays is never copied for the sake of a small outer one.
        weights.put(loop.head(), rolled + SMALL);
      } else {
        plan.put(loop.head(), trips);
        weights.put(loop.head(), trips.size());
        left -= Math.max(0, trips.size() - rolled);
      }
    }
    return plan;
  }

  private static @Nullable Trips trips(Loop loop, int budget, Map<Label, Integer> weights) {
    Trips trips = Trips.of(loop, budget, weights);
    if (trips != null || budget >= SHORT || hasBarrier(loop)) {
      return trips;
    }
    trips = Trips.of(loop, SHORT, weights);
    return trips != null && trips.count() <= FEW_TRIPS ? trips : null;
  }

  private static int budget(Loop loop, Set<Label> promoting) {
    int budget = promoting.contains(loop.head()) ? PROMOTING : loop.unroll() > 1 ? ASKED : SMALL;
    return budget > SMALL && hasBarrier(loop) ? SMALL : budget;
  }

  private static boolean hasBarrier(Loop loop) {
    return Bodies.hasInstruction(loop.body(), Op.Synchronise.BARRIER::equals);
  }

  @Override
  protected void loop(Loop original) {
    Trips trips = plan.get(original.head());
    if (trips == null) {
      super.loop(original);
      return;
    }
    List<Value> arguments = map(original.initial());
    for (int i = 0; i <= trips.count() && out.reachable(); i++) {
      bindAll(original.head().parameters(), arguments);
      copy(Bodies.allButLast(original.body()));
      arguments = map(Bodies.uses(original.body().getLast()));
    }
    if (out.reachable()) {
      throw new IllegalStateException("loop " + original.head() + " outran its trip count");
    }
  }
}
