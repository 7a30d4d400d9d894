package dev.clove.stencil.divide;

import dev.clove.Scalar;
import dev.clove.stencil.StencilException;
import dev.clove.stencil.bind.Action;
import dev.clove.stencil.bind.Binder;
import dev.clove.stencil.bind.Box;
import dev.clove.stencil.bind.Checked;
import dev.clove.stencil.bind.Dependences;
import dev.clove.stencil.bind.Formula;
import dev.clove.stencil.bind.Ghosts;
import dev.clove.stencil.bind.Layout;
import dev.clove.stencil.bind.Progression;
import dev.clove.stencil.bind.Site;
import dev.clove.stencil.bind.Store;
import dev.clove.stencil.bind.Stores;
import dev.clove.stencil.bind.Subscript;
import dev.clove.stencil.bind.Value;
import dev.clove.stencil.model.Line;
import dev.clove.stencil.model.Printer;
import dev.clove.stencil.model.Reducer;
import dev.clove.stencil.model.Script;
import dev.clove.stencil.plan.Renewals;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** A stencil as numbered instructions. A grid's store has the number of its shape. */
final class Listing {
  final List<Instruction> instructions = new ArrayList<>();
  final Stores stores = new Stores();
  final List<Integer> init;
  final List<Integer> step;

  /** What renews the boundaries once the steps are done. */
  final List<Integer> finish;

  /** The names of the grids that are changed. */
  final List<String> outputs;

  private final Script script;

  Listing(Script script, List<Division.Shape> shapes, Set<String> scalars) {
    this.script = script;
    Map<String, Store> grids = new HashMap<>();
    for (Division.Shape shape : shapes) {
      grids.put(shape.name(), stores.add(shape.name(), shape.layout(), Store.Role.GRID));
    }
    Checked checked = Binder.bind(script, grids, scalars, stores);
    init = numbers(() -> add(checked.init(), new Renewals(checked.boundaries())));
    step = numbers(() -> add(checked.step(), new Renewals(checked.boundaries())));
    finish = numbers(() -> checked.boundaries().forEach(this::renew));
    outputs = checked.outputs().stream().map(Store::name).toList();
  }

  private List<Integer> numbers(Runnable adding) {
    int first = instructions.size();
    adding.run();
    return IntStream.range(first, instructions.size()).boxed().toList();
  }

  private void add(List<Action> actions, Renewals renewals) {
    for (Action action : actions) {
      renewals.before(action).forEach(this::renew);
      switch (action) {
        case Action.Exchange(Store first, Store second) ->
            instructions.add(new Instruction.Swap(first, second));
        case Action.Fold fold ->
            instructions.add(
                new Instruction.Fold(
                    fold.target(), fold.boxes(), Reads.of(fold.formula()), fold.reducer()));
        case Action.Update update when update.target().role() == Store.Role.GRID -> update(update);
        case Action.Update update -> arithmetic(update);
      }
    }
  }

  private void update(Action.Update update) {
    instructions.add(
        new Instruction.Update(
            update.target(),
            update.boxes(),
            Reads.of(update.formula()),
            Dependences.mayRunInPlace(update)));
  }

  /** A single cell of a grid reaches a scalar line as the maximum of itself. */
  private void arithmetic(Action.Update line) {
    Formula formula = line.formula();
    Value value =
        Reads.replace(
            formula.value(),
            load -> {
              if (load.store().role() != Store.Role.GRID) {
                return load;
              }
              Scalar type = load.store().layout().type();
              Store cell = stores.add("cell", Layout.row(type, 1), Store.Role.SCRATCH);
              Reads reads = Reads.of(new Formula(load, type, formula.text()));
              instructions.add(new Instruction.Fold(cell, line.boxes(), reads, Reducer.MAX));
              return Value.Load.only(cell);
            });
    instructions.add(
        new Instruction.Arithmetic(
            line.target(),
            line.boxes(),
            Reads.of(new Formula(value, formula.precision(), formula.text()))));
  }

  /** The axes take their turns in order, each over its whole faces. */
  private void renew(Ghosts ghosts) {
    Store grid = ghosts.store();
    for (int axis = 0; axis < ghosts.sides().size(); axis++) {
      Ghosts.Side side = ghosts.sides().get(axis);
      long width = side.width();
      long end = grid.layout().extent(axis) - width;
      for (boolean lower : List.of(true, false)) {
        long start = lower ? 0 : end;
        Box face = Box.whole(grid.layout()).with(axis, Progression.between(start, start + width));
        Ghosts.End condition = lower ? side.low() : side.high();
        Formula formula =
            switch (condition.kind()) {
              case DIRICHLET -> new Formula(condition.value(), ghosts.precision(), ghosts.text());
              case PERIODIC -> moved(ghosts, axis, 1, lower ? end - width : width - end);
              case NEUMANN -> moved(ghosts, axis, -1, 2 * (lower ? width : end) - 1);
            };
        update(new Action.Update(grid, List.of(face), formula));
      }
    }
  }

  private static Formula moved(Ghosts ghosts, int axis, long scale, long offset) {
    List<Subscript> subscripts = new ArrayList<>(Value.Load.here(ghosts.store()).subscripts());
    subscripts.set(axis, new Subscript(axis, scale, offset, 1));
    return new Formula(
        new Value.Load(ghosts.store(), subscripts), ghosts.store().layout().type(), ghosts.text());
  }

  /** A fault of the line that an instruction comes from. */
  StencilException error(Instruction.Computing instruction, String problem) {
    String text = instruction.reads().formula().text();
    Line line =
        script.lines().stream()
            .filter(each -> Printer.print(each).equals(text))
            .findFirst()
            .orElseThrow();
    return Site.of(script.source(), line, List.of()).error(problem);
  }
}
