package dev.clove.stencil.divide;

import dev.clove.DeviceInfo;
import dev.clove.stencil.bind.Box;
import dev.clove.stencil.bind.Formula;
import dev.clove.stencil.bind.Layout;
import dev.clove.stencil.bind.Store;
import dev.clove.stencil.bind.Stores;
import dev.clove.stencil.bind.Value;
import dev.clove.stencil.generate.Step;
import dev.clove.stencil.generate.Target;
import dev.clove.stencil.generate.Unit;
import dev.clove.stencil.generate.WindowWriter;
import java.util.ArrayList;
import java.util.List;

/** The kernels of a listing. Their text is the same for all blocks, and for any size of grid. */
final class Kernels {
  /** A kernel, and how it reads. */
  record Routine(Step.Launch launch, Reads reads) {}

  /** For each instruction and each of its boxes. */
  private final List<List<Routine>> computing = new ArrayList<>();

  /** For each update and each of its boxes, what copies those points. */
  private final List<List<Routine>> returning = new ArrayList<>();

  /** For each grid, what copies a dense box. */
  private final List<Routine> copying = new ArrayList<>();

  private final Unit unit;

  Kernels(Listing listing, DeviceInfo device) {
    unit = new Unit(Target.of(device), new Stores());
    for (Instruction instruction : listing.instructions) {
      computing.add(
          instruction instanceof Instruction.Computing each
              ? each.boxes().stream().map(box -> compute(each, box)).toList()
              : List.of());
      returning.add(
          instruction instanceof Instruction.Update update
              ? update.boxes().stream().map(box -> copy(update.target(), box)).toList()
              : List.of());
    }
    for (Store store : listing.stores.all()) {
      if (store.role() == Store.Role.GRID) {
        copying.add(copy(store, Box.whole(store.layout())));
      }
    }
  }

  private Routine compute(Instruction.Computing instruction, Box box) {
    Formula formula = instruction.reads().formula();
    if (instruction instanceof Instruction.Fold fold) {
      var partials =
          new Store(0, "partials", Layout.row(formula.precision(), 1), Store.Role.SCRATCH);
      return new Routine(
          new WindowWriter(unit, partials, box, formula).fold(fold.reducer()), fold.reads());
    }
    return update(instruction.target(), box, instruction.reads());
  }

  private Routine copy(Store grid, Box box) {
    return update(
        grid, box, Reads.of(new Formula(Value.Load.here(grid), grid.layout().type(), "A copy")));
  }

  private Routine update(Store target, Box box, Reads reads) {
    return new Routine(
        new WindowWriter(unit, Reads.window(0, target), box, reads.formula()).update(), reads);
  }

  String source() {
    return unit.source();
  }

  Routine computing(int instruction, int box) {
    return computing.get(instruction).get(box);
  }

  Routine returning(int instruction, int box) {
    return returning.get(instruction).get(box);
  }

  Routine copying(Store grid) {
    return copying.get(grid.number());
  }
}
