package dev.clove.compiler.optimise;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What can be reached in a graph. */
final class Closure {
  private Closure() {}

  /** The roots, and all that edges lead to from them. A node may have null for no edges. */
  static <T> Set<T> of(Collection<T> roots, Function<T, @Nullable Collection<T>> edges) {
    Set<T> reached = new HashSet<>();
    Deque<T> pending = new ArrayDeque<>(roots);
    while (!pending.isEmpty()) {
      T node = pending.pop();
      Collection<T> next = reached.add(node) ? edges.apply(node) : null;
      if (next != null) {
        pending.addAll(next);
      }
    }
    return reached;
  }
}
