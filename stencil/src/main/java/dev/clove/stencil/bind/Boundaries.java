package dev.clove.stencil.bind;

import dev.clove.Scalar;
import dev.clove.stencil.model.Condition;
import dev.clove.stencil.model.Ends;
import dev.clove.stencil.model.Line;
import dev.clove.stencil.model.Printer;
import dev.clove.stencil.model.Script;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Checks the boundaries of a script, and finds how many ghost cells they have. */
final class Boundaries {
  private final Binder binder;
  private final Script script;
  private final List<Action> actions;

  Boundaries(Binder binder, Script script, List<Action> actions) {
    this.binder = binder;
    this.script = script;
    this.actions = actions;
  }

  List<Ghosts> bind() {
    Set<Store> bounded = new HashSet<>();
    for (Line.Edges edges : script.boundaries()) {
      if (!bounded.add(store(edges))) {
        throw site(edges).error("the grid '" + edges.grid() + "' already has a boundary");
      }
    }
    List<Ghosts> all = new ArrayList<>();
    for (Line.Edges edges : script.boundaries()) {
      try {
        all.add(ghosts(edges, bounded));
      } catch (ArithmeticException _) {
        throw site(edges).error("a subscript is too large");
      }
    }
    return all;
  }

  private Site site(Line.Edges edges) {
    return Site.of(script.source(), edges, edges.indices());
  }

  private Store store(Line.Edges edges) {
    return binder.grid(site(edges), edges.grid(), edges.position());
  }

  private Ghosts ghosts(Line.Edges edges, Set<Store> bounded) {
    Site site = site(edges);
    Store store = store(edges);
    Layout layout = store.layout();
    List<Ends> conditions = edges.conditions();
    if (conditions.size() != 1 && conditions.size() != layout.rank()) {
      throw site.error(
          "'%s' is %s, so it takes one condition, or one for each axis, not %s"
              .formatted(edges.grid(), layout, conditions.size()));
    }
    if (edges.named() && edges.indices().size() != layout.rank()) {
      throw site.error(
          "'%s' is %s, which does not fit the indices %s"
              .formatted(edges.grid(), layout, edges.indices()));
    }
    Scalar precision = layout.type();
    List<Ghosts.Side> sides = new ArrayList<>();
    for (int axis = 0; axis < layout.rank(); axis++) {
      Ends ends = conditions.get(axis % conditions.size());
      long width = ends.width() > 0 ? ends.width() : reach(store, axis);
      // An end that copies inner cells needs as many of them.
      Condition.Kind kind =
          (ends.low().kind() == Condition.Kind.DIRICHLET ? ends.high() : ends.low()).kind();
      long needed = (kind == Condition.Kind.DIRICHLET ? 2 : 3) * width;
      if (layout.extent(axis) < needed) {
        throw site.error(
            "a %s boundary of width %s needs %s cells on axis %s, but '%s' has 0 to %s"
                .formatted(
                    kind.spelling(), width, needed, axis, edges.grid(), layout.extent(axis) - 1));
      }
      var resolver = new Resolver(binder, site, layout.rank());
      sides.add(new Ghosts.Side(end(ends.low(), resolver), end(ends.high(), resolver), width));
      new Ranges(site).checkInside(resolver.uses(), List.of(Box.whole(layout)));
      precision = resolver.precision(precision);
      for (Ranges.Use use : resolver.uses()) {
        if (bounded.contains(use.load().store())) {
          throw site.error(
              use.read().position(),
              "a boundary cannot read '" + use.read().grid() + "', which has a boundary itself");
        }
      }
    }
    return new Ghosts(store, List.copyOf(sides), precision, Printer.print(edges));
  }

  private static Ghosts.End end(Condition condition, Resolver resolver) {
    return new Ghosts.End(condition.kind(), resolver.resolve(condition.value()));
  }

  /** The largest shift of a read that gets to an end of the axis, and at least 1. */
  private long reach(Store store, int axis) {
    long reach = 1;
    for (Action action : actions) {
      for (Value.Load load : action.loads()) {
        if (!load.store().equals(store) || !load.subscripts().get(axis).isShift()) {
          continue;
        }
        Subscript subscript = load.subscripts().get(axis);
        long last = store.layout().extent(axis) - 1;
        long shift = Math.abs(subscript.offset());
        for (Box box : action.boxes()) {
          boolean touches =
              subscript.offset() < 0 ? subscript.lowest(box) == 0 : subscript.highest(box) == last;
          // A longer shift copies from afar, as a ghost row that is written by hand does.
          if (touches
              && 2 * shift <= last
              && box.axis(subscript.axis()).count() >= Math.min(shift, 2)) {
            reach = Math.max(reach, shift);
          }
        }
      }
    }
    return reach;
  }
}
