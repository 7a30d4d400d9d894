package dev.clove.fuzz;

import java.time.Duration;
import java.time.Instant;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Makes code smaller, a step at a time, for as long as it stays interesting. */
final class Shrinker {
  private final Predicate<Code> interesting;
  private final Instant deadline;

  private Shrinker(Predicate<Code> interesting, Instant deadline) {
    this.interesting = interesting;
    this.deadline = deadline;
  }

  static Code shrink(Code code, Predicate<Code> interesting, Duration patience) {
    var shrinker = new Shrinker(interesting, Instant.now().plus(patience));
    Code smallest = code;
    // Whole statements go first, as each takes many expressions with it.
    for (boolean expressions : new boolean[] {false, true}) {
      Code before;
      do {
        before = smallest;
        smallest = shrinker.shrink(before, UnaryOperator.identity(), expressions);
      } while (!smallest.equals(before));
    }
    return smallest;
  }

  /** Shrinks one node, from which {@code whole} rebuilds the tree. Uses go before declarations. */
  private Code shrink(Code node, UnaryOperator<Code> whole, boolean expressions) {
    if (Instant.now().isAfter(deadline)) {
      return node;
    }
    if (expressions || "".equals(node.simplest())) {
      for (Code alternative : node.alternatives()) {
        if (Instant.now().isBefore(deadline) && interesting.test(whole.apply(alternative))) {
          return shrink(alternative, whole, expressions);
        }
      }
    }
    Code current = node;
    for (int i = node.parts().size() - 1; i >= 0; i--) {
      Code parent = current;
      int index = i;
      Code part =
          shrink(
              parent.parts().get(i),
              other -> whole.apply(parent.withPart(index, other)),
              expressions);
      current = parent.withPart(i, part);
    }
    return current;
  }
}
