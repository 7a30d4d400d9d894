package dev.clove.stencil.generate;

import dev.clove.stencil.bind.Box;
import dev.clove.stencil.bind.Dependences;
import dev.clove.stencil.bind.Progression;
import dev.clove.stencil.bind.Store;
import dev.clove.stencil.bind.Subscript;
import dev.clove.stencil.bind.Value;
import dev.clove.stencil.plan.Task;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/**
 * Widens a sweep's rows to whole registers for the built-in device, where a row that is strided or
 * ends within a register takes masks and goes lane by lane. The cells that this adds keep their
 * values.
 */
final class Blend {
  /** The lanes of the engine's widest registers, and of its usual ones. */
  private static final List<Long> LANES = List.of(16L, 8L);

  /** Shorter rows are better left to the engine, which may fill its lanes from another axis. */
  private static final long SHORTEST = 6;

  private Blend() {}

  /** The sweep over wider boxes, if that is needed and safe. */
  static Optional<Task.Sweep> widen(Task.Sweep sweep) {
    int last = sweep.rank() - 1;
    long step = row(sweep.parts().getFirst()).step();
    long span = (sweep.count(last) - 1) * step + 1;
    boolean suits =
        step <= 2
            && span >= SHORTEST
            && sweep.count(last) - sweep.commonCount(last) <= 1
            && sweep.parts().stream().allMatch(part -> row(part).step() == step)
            && sweep.loads().stream().allMatch(load -> staysInSlack(load, last, step));
    for (long lanes : suits ? LANES : List.<Long>of()) {
      long length = Math.ceilDiv(span, lanes) * lanes;
      var wide =
          new Task.Sweep(sweep.parts().stream().map(part -> lengthen(part, length)).toList());
      if (wide.targets().stream()
          .allMatch(target -> Dependences.mayRewrite(target, boxes(wide, target)))) {
        return wide.equals(sweep) ? Optional.empty() : Optional.of(wide);
      }
    }
    return Optional.empty();
  }

  /** Where a wider part must keep the old value, as C; empty if nowhere. */
  static String keeps(Task.Part stated, Task.Part wide) {
    var keeps = new StringJoiner(" | ");
    long span = row(stated).last() - row(stated).start() + 1;
    if (row(stated).step() == 2) {
      keeps.add("(x & 1)");
    }
    if (span + row(stated).step() <= row(wide).count()) {
      keeps.add("(x >= " + span + ")");
    }
    return keeps.toString();
  }

  /** The added lanes read on along a row, by at most two cells each. */
  private static boolean staysInSlack(Value.Load load, int last, long step) {
    for (int d = 0; d < load.subscripts().size(); d++) {
      Subscript subscript = load.subscripts().get(d);
      boolean modest =
          step == 1 ? subscript.scale() > 0 && subscript.scale() <= 2 : subscript.isShift();
      if (subscript.axis() == last
          && !subscript.isConstant()
          && !(modest && d == load.subscripts().size() - 1)) {
        return false;
      }
    }
    return true;
  }

  private static Progression row(Task.Part part) {
    return part.box().axes().getLast();
  }

  private static Task.Part lengthen(Task.Part part, long length) {
    return new Task.Part(
        part.target(),
        part.box().with(part.box().rank() - 1, new Progression(row(part).start(), 1, length)),
        part.formula());
  }

  private static List<Box> boxes(Task.Sweep sweep, Store target) {
    return sweep.parts().stream()
        .filter(part -> part.target().equals(target))
        .map(Task.Part::box)
        .toList();
  }
}
