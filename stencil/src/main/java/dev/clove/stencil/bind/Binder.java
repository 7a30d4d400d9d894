package dev.clove.stencil.bind;

import dev.clove.Scalar;
import dev.clove.stencil.model.Line;
import dev.clove.stencil.model.Position;
import dev.clove.stencil.model.Printer;
import dev.clove.stencil.model.Script;
import dev.clove.stencil.model.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks a script, line by line, against the grids and scalars that its names are bound to. */
public final class Binder {
  private static final List<Box> ONE_POINT = List.of(new Box(List.of(Progression.between(0, 1))));

  private final Script script;
  private final Map<String, Store> grids;
  private final Set<String> scalars;
  private final Stores stores;
  private final Map<String, Store> results = new HashMap<>();

  /** Scalar results are kept in the widest type of any grid. */
  private final Scalar widest;

  private Binder(Script script, Map<String, Store> grids, Set<String> scalars, Stores stores) {
    this.script = script;
    this.grids = grids;
    this.scalars = scalars;
    this.stores = stores;
    widest =
        grids.values().stream().anyMatch(grid -> grid.layout().type() == Scalar.DOUBLE)
            ? Scalar.DOUBLE
            : Scalar.FLOAT;
  }

  /**
   * Adds the stores of results to {@code stores}.
   *
   * @throws StencilException at the first fault
   */
  public static Checked bind(
      Script script, Map<String, Store> grids, Set<String> scalars, Stores stores) {
    var binder = new Binder(script, grids, scalars, stores);
    for (Line line : script.lines()) {
      if (line instanceof Line.Assign assign && scalars.contains(assign.target())) {
        binder.result(assign.target());
      }
    }
    List<Action> init = binder.actions(script.init());
    List<Action> step = binder.actions(script.step());
    var boundaries =
        new Boundaries(binder, script, Stream.concat(init.stream(), step.stream()).toList());
    return new Checked(boundaries.bind(), init, step);
  }

  private List<Action> actions(List<Line> lines) {
    List<Action> actions = new ArrayList<>();
    for (Line line : lines) {
      Site site =
          Site.of(
              script.source(),
              line,
              line instanceof Line.Assign assign ? assign.region().indices() : List.of());
      try {
        switch (line) {
          case Line.Swap swap -> actions.add(exchange(site, swap));
          case Line.Assign assign
              when assign.region().isWhole() && !grids.containsKey(assign.target()) ->
              scalarLine(site, assign, actions);
          case Line.Assign assign -> actions.add(update(site, assign));
          case Line.Edges _ -> throw new IllegalStateException("a boundary among the statements");
        }
      } catch (ArithmeticException _) {
        throw site.error("a subscript is too large");
      }
    }
    return actions;
  }

  private Action exchange(Site site, Line.Swap swap) {
    Store first = grid(site, swap.first(), swap.position());
    Store second = grid(site, swap.second(), swap.position());
    if (!first.layout().equals(second.layout())) {
      throw site.error(
          "cannot swap '%s', which is %s, and '%s', which is %s"
              .formatted(swap.first(), first.layout(), swap.second(), second.layout()));
    }
    return new Action.Exchange(first, second);
  }

  private Action update(Site site, Line.Assign assign) {
    Store target = grid(site, assign.target(), assign.position());
    var ranges = new Ranges(site);
    List<Box> boxes = ranges.ofTarget(assign.target(), target.layout(), assign.region());
    var resolver = new Resolver(this, site, target.layout().rank());
    Value value = resolver.resolve(assign.value());
    ranges.checkInside(resolver.uses(), boxes);
    if (assign.region().isWhole()) {
      checkSameShape(site, assign, target.layout());
    }
    return new Action.Update(
        target,
        boxes,
        new Formula(value, resolver.precision(target.layout().type()), Printer.print(assign)));
  }

  /** With neither ranges nor subscripts, nothing says which part of a larger grid is meant. */
  private void checkSameShape(Site site, Line.Assign assign, Layout written) {
    for (Term term : assign.value().flatten()) {
      if (term instanceof Term.Name name) {
        Store read = grids.get(name.name());
        if (read != null && !read.layout().shape().equals(written.shape())) {
          throw site.error(
              name.position(),
              "'%s' is %s, but '%s' is %s: give the left side ranges to read a part"
                  .formatted(name.name(), read.layout(), assign.target(), written));
        }
      }
    }
  }

  private void scalarLine(Site site, Line.Assign assign, List<Action> actions) {
    if (assign.value() instanceof Term.Reduce reduce) {
      actions.add(fold(assign, reduce, () -> result(assign.target())));
      return;
    }
    var resolver =
        new Resolver(
            this,
            site,
            0,
            reduce -> {
              Action.Fold fold =
                  fold(
                      assign,
                      reduce,
                      () -> stores.add(reduce.reducer().spelling(), cell(), Store.Role.SCRATCH));
              actions.add(fold);
              return Value.Load.only(fold.target());
            });
    Value value = resolver.resolve(assign.value());
    new Ranges(site).checkInside(resolver.uses(), ONE_POINT);
    actions.add(
        new Action.Update(
            result(assign.target()), ONE_POINT, new Formula(value, widest, Printer.print(assign))));
  }

  /** The target is asked for last, so that a result is not in scope in its own first line. */
  private Action.Fold fold(Line line, Term.Reduce reduce, Supplier<Store> target) {
    Site site = Site.of(script.source(), line, reduce.region().indices());
    int rank = reduce.region().isWhole() ? rankOf(site, reduce) : reduce.region().rank();
    var resolver = new Resolver(this, site, rank);
    Value value = resolver.resolve(reduce.body());
    var ranges = new Ranges(site);
    List<Box> boxes = ranges.ofReduction(reduce.region(), rank, resolver.uses());
    if (boxes.isEmpty()) {
      throw site.error(reduce.position(), "this reduction's domain is empty");
    }
    ranges.checkInside(resolver.uses(), boxes);
    return new Action.Fold(
        target.get(),
        reduce.reducer(),
        boxes,
        new Formula(value, resolver.precision(Scalar.FLOAT), Printer.print(line)));
  }

  private int rankOf(Site site, Term.Reduce reduce) {
    int rank = 0;
    for (Term term : reduce.body().flatten()) {
      if (term instanceof Term.Index index) {
        rank = Math.max(rank, index.axis() + 1);
      } else if (term instanceof Term.Name name) {
        Store grid = grids.get(name.name());
        if (grid != null) {
          return grid.layout().rank();
        }
        scalar(site, name);
      }
    }
    if (rank == 0) {
      throw site.error(reduce.position(), "this reduction has no grid or index to run over");
    }
    return rank;
  }

  private Layout cell() {
    return Layout.row(widest, 1);
  }

  private Store result(String name) {
    return results.computeIfAbsent(name, _ -> stores.add(name, cell(), Store.Role.RESULT));
  }

  @Nullable Store findGrid(String name) {
    return grids.get(name);
  }

  Store grid(Site site, String name, Position position) {
    Store grid = grids.get(name);
    if (grid == null) {
      boolean scalar = scalars.contains(name) || results.containsKey(name);
      throw site.error(
          position,
          scalar
              ? "'" + name + "' is a scalar, but is used as a grid"
              : "the grid '" + name + "' is not bound");
    }
    return grid;
  }

  Value scalar(Site site, Term.Name name) {
    Store result = results.get(name.name());
    if (result != null) {
      return Value.Load.only(result);
    }
    if (scalars.contains(name.name())) {
      return new Value.Parameter(name.name());
    }
    return switch (name.name()) {
      case "t" -> Value.Parameter.STEP;
      case "pi", "π" -> new Value.Literal(Math.PI);
      default ->
          throw site.error(
              name.position(),
              "'"
                  + name.name()
                  + "' is not bound: it is not a grid, a scalar, an index of this line or an earlier result");
    };
  }
}
