package dev.clove.stencil.plan;

import dev.clove.stencil.bind.Action;
import dev.clove.stencil.bind.Box;
import dev.clove.stencil.bind.Dependences;
import dev.clove.stencil.bind.Formula;
import dev.clove.stencil.bind.Ghosts;
import dev.clove.stencil.bind.Layout;
import dev.clove.stencil.bind.Progression;
import dev.clove.stencil.bind.Store;
import dev.clove.stencil.bind.Stores;
import dev.clove.stencil.bind.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns actions into tasks. {@link Dependences} says what is legal, and this class what pays. */
public final class Planner {
  /** Below this many work-items a launch costs more than its work, so any shapes may share one. */
  private static final long SMALL = 4096;

  /** Longer kernels spill registers and compile slowly. */
  private static final int MOST_LOADS = 128;

  private static final int MOST_PARTS = 16;

  /** Scalars and pointers must fit the 1,024 bytes of arguments that every device allows. */
  private static final int MOST_ARGUMENTS = 100;

  private final Renewals renewals;
  private final Stores stores;
  private final List<Task> tasks = new ArrayList<>();

  /** The updates of the last task, each of one box, while more may join them. */
  private final List<Action.Update> open = new ArrayList<>();

  private Planner(List<Ghosts> boundaries, Stores stores) {
    renewals = new Renewals(boundaries);
    this.stores = stores;
  }

  /** Assumes nothing of the ghost cells at the start. Temporaries are added to {@code stores}. */
  public static List<Task> plan(List<Action> actions, List<Ghosts> boundaries, Stores stores) {
    var planner = new Planner(boundaries, stores);
    actions.forEach(planner::action);
    planner.close();
    return List.copyOf(planner.tasks);
  }

  private void action(Action action) {
    renewals.before(action).forEach(ghosts -> add(new Task.Renew(ghosts)));
    switch (action) {
      case Action.Exchange exchange -> add(new Task.Swap(exchange.first(), exchange.second()));
      case Action.Fold fold -> add(new Task.Reduce(fold));
      case Action.Update update when Dependences.mayRunInPlace(update) -> sweep(update);
      case Action.Update update -> throughTemporary(update);
    }
  }

  /**
   * Computes into a temporary. Then either the new cells are copied back, or, if that is less work,
   * the old ones around them are copied over and the two trade buffers.
   */
  private void throughTemporary(Action.Update update) {
    Store target = update.target();
    Layout layout = target.layout();
    Store temporary = stores.scratch("temporary", layout);
    sweep(new Action.Update(temporary, update.boxes(), update.formula()));
    Box box = update.boxes().getFirst();
    if (update.boxes().size() == 1
        && 2 * box.points() > layout.cells()
        && box.axes().stream().allMatch(range -> range.step() == 1)) {
      sweep(copy(target, temporary, around(box, layout)));
      add(new Task.Swap(target, temporary));
    } else {
      sweep(copy(temporary, target, update.boxes()));
    }
  }

  private static Action.Update copy(Store from, Store to, List<Box> boxes) {
    return new Action.Update(
        to,
        boxes,
        new Formula(Value.Load.here(from), to.layout().type(), to.name() + " = " + from.name()));
  }

  /** The cells of a grid outside a dense box, as slabs. */
  private static List<Box> around(Box box, Layout layout) {
    List<Box> slabs = new ArrayList<>();
    Box rest = Box.whole(layout);
    for (int axis = 0; axis < box.rank(); axis++) {
      slabs.add(rest.with(axis, Progression.between(0, box.axis(axis).start())));
      slabs.add(
          rest.with(axis, Progression.between(box.axis(axis).last() + 1, layout.extent(axis))));
      rest = rest.with(axis, box.axis(axis));
    }
    return slabs.stream().filter(slab -> slab.points() > 0).toList();
  }

  private void sweep(Action.Update update) {
    for (Box box : update.boxes()) {
      var next = new Action.Update(update.target(), List.of(box), update.formula());
      if (!open.isEmpty()
          && !(pays(next)
              && open.stream().allMatch(earlier -> Dependences.mayFuse(earlier, next)))) {
        close();
      }
      open.add(next);
    }
  }

  private boolean pays(Action.Update next) {
    if (open.getFirst().target().layout().rank() != next.target().layout().rank()) {
      return false;
    }
    Task.Sweep fused = sweepOf(Stream.concat(open.stream(), Stream.of(next)).toList());
    long arguments =
        Stream.of(
                fused.targets().stream(),
                fused.loads().stream().map(Value.Load::store),
                fused.parts().stream()
                    .flatMap(part -> part.formula().value().leaves(Value.Parameter.class).stream()))
            .flatMap(each -> each)
            .distinct()
            .count();
    boolean alike =
        IntStream.range(0, fused.rank())
            .allMatch(axis -> fused.count(axis) - fused.commonCount(axis) <= 1);
    return (alike || fused.span() <= SMALL)
        && fused.parts().size() <= MOST_PARTS
        && fused.loads().size() <= MOST_LOADS
        && arguments <= MOST_ARGUMENTS;
  }

  private static Task.Sweep sweepOf(List<Action.Update> updates) {
    return new Task.Sweep(
        updates.stream()
            .map(
                update ->
                    new Task.Part(update.target(), update.boxes().getFirst(), update.formula()))
            .toList());
  }

  private void add(Task task) {
    close();
    tasks.add(task);
  }

  private void close() {
    if (!open.isEmpty()) {
      tasks.add(sweepOf(open));
      open.clear();
    }
  }
}
