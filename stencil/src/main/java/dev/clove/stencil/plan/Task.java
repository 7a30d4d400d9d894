package dev.clove.stencil.plan;

import dev.clove.stencil.bind.Action;
import dev.clove.stencil.bind.Box;
import dev.clove.stencil.bind.Formula;
import dev.clove.stencil.bind.Ghosts;
import dev.clove.stencil.bind.Store;
import dev.clove.stencil.bind.Value;
import java.util.List;
import java.util.stream.IntStream;

/** A piece of work whose points may run in any order. */
public sealed interface Task {
  /** One box of an update. */
  record Part(Store target, Box box, Formula formula) {}

  /** One kernel. A work-item runs the point with its counters in each part, in order. */
  record Sweep(List<Part> parts) implements Task {
    public int rank() {
      return parts.getFirst().box().rank();
    }

    /** The most points that a part has along an axis. */
    public long count(int axis) {
      return parts.stream().mapToLong(part -> part.box().axis(axis).count()).max().orElseThrow();
    }

    /** The fewest points that a part has along an axis. */
    public long commonCount(int axis) {
      return parts.stream().mapToLong(part -> part.box().axis(axis).count()).min().orElseThrow();
    }

    /** The number of different counters. */
    public double span() {
      return IntStream.range(0, rank()).mapToDouble(this::count).reduce(1, (a, b) -> a * b);
    }

    public List<Value.Load> loads() {
      return parts.stream().flatMap(part -> part.formula().value().loads().stream()).toList();
    }

    public List<Store> targets() {
      return parts.stream().map(Part::target).distinct().toList();
    }
  }

  record Reduce(Action.Fold fold) implements Task {}

  record Swap(Store first, Store second) implements Task {}

  record Renew(Ghosts ghosts) implements Task {}
}
