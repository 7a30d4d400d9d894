package dev.clove.cpu.lane;

import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.cpu.lane.LaneOp.Compute;
import dev.clove.cpu.lane.Operand.Literal;
import dev.clove.cpu.lane.Operand.Register;
import dev.clove.cpu.lane.Step.Assign;
import dev.clove.cpu.lane.Step.Branch;
import dev.clove.cpu.lane.Step.Declare;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Gives a place in the frame to each register that crosses from one routine to another. Such a
 * register is spilled where it is set, and filled where it is next needed.
 */
final class Homes {
  /** A value that lives across a barrier has a place for each batch of the work-group. */
  private record Home(int start, boolean perBatch) {}

  private final Batch batch;
  private final Operand item;
  private final int batches;
  private final Names names;
  private final Slots slots;
  private final Recipes recipes;
  private final Map<Register, Home> homes = new HashMap<>();

  Homes(Draft draft, Slots slots) {
    batch = draft.batch();
    item = draft.item();
    batches = draft.batches();
    names = draft.names();
    recipes = new Recipes(draft.steps());
    this.slots = slots;
  }

  /** Houses the registers that a phase uses but that an earlier one introduced. */
  void keepAcrossBarriers(List<List<Step>> phases) {
    for (List<Step> phase : phases) {
      findInherited(phase, new HashSet<>());
    }
  }

  private void findInherited(List<Step> steps, Set<Register> visible) {
    List<Register> introduced = new ArrayList<>();
    for (Step step : steps) {
      for (Operand operand : step.operands()) {
        if (operand instanceof Register register && !visible.contains(register)) {
          house(register, true);
        }
      }
      Register fresh =
          switch (step) {
            case Declare declare -> declare.variable();
            case Assign a when a.result() != null && !a.result().variable() -> a.result();
            default -> null;
          };
      if (fresh != null && visible.add(fresh)) {
        introduced.add(fresh);
      }
      step.bodies().forEach(body -> findInherited(body, visible));
    }
    introduced.forEach(visible::remove);
  }

  /** Houses the registers that more than one of these routines mention. */
  void share(List<List<Step>> routines) {
    Set<Register> seen = new HashSet<>();
    for (List<Step> routine : routines) {
      for (Register register : mentioned(routine)) {
        if (!seen.add(register)) {
          house(register, false);
        }
      }
    }
  }

  private static Set<Register> mentioned(List<Step> routine) {
    Set<Register> registers = new LinkedHashSet<>();
    Step.walk(
        routine,
        step -> {
          for (Operand operand : step.operands()) {
            if (operand instanceof Register register) {
              registers.add(register);
            }
          }
          if (step instanceof Assign assign && assign.result() != null) {
            registers.add(assign.result());
          }
        });
    return registers;
  }

  private void house(Register register, boolean perBatch) {
    if (recipes.of(register) != null) {
      return;
    }
    int count = register.type().lanes(batch.registerBits()) * (perBatch ? batches : 1);
    homes.computeIfAbsent(register, _ -> new Home(slots.reserve(register.type(), count), perBatch));
  }

  /** The routine with its spills and fills. */
  List<Step> rewrite(List<Step> routine) {
    return DeadSteps.remove(rewrite(routine, Map.of()));
  }

  /**
   * {@code outer} has the housed or cheap temporaries of which the routine already holds a copy.
   */
  private List<Step> rewrite(List<Step> steps, Map<Register, Operand> outer) {
    Map<Register, Operand> copies = new HashMap<>(outer);
    List<Step> out = new ArrayList<>();
    for (Step step : steps) {
      List<Operand> operands = read(step, copies, out);
      switch (step) {
        case Assign assign -> assign(assign, operands, copies, out);
        case Branch b ->
            out.add(
                new Branch(
                    b.test(), operands, rewrite(b.then(), copies), rewrite(b.otherwise(), copies)));
        case Step.Region loop when isTight(loop) -> {
          Map<Register, Operand> held = hold(loop, copies, out);
          out.add(loop.withBodies(body -> rewrite(body, held)));
        }
        default -> out.add(step.withBodies(body -> rewrite(body, copies)));
      }
    }
    return out;
  }

  /** Whether a region repeats, and calls no part that could change the frame. */
  private static boolean isTight(Step.Region region) {
    if (!region.loop()) {
      return false;
    }
    List<Step> inside = new ArrayList<>();
    Step.walk(region.body(), inside::add);
    return inside.contains(new Step.Goto(region.mark()))
        && inside.stream()
            .noneMatch(step -> step instanceof Assign a && a.op() instanceof LaneOp.Call);
  }

  /**
   * Fills, ahead of a loop, what it would fill on every turn. The JIT cannot, since the loop's
   * spills go to the same arrays. A variable gets a copy that is set whenever it is.
   */
  private Map<Register, Operand> hold(
      Step.Region loop, Map<Register, Operand> copies, List<Step> out) {
    Set<Register> temporaries = new HashSet<>();
    Step.walk(
        loop.body(),
        step -> {
          if (step instanceof Assign a && a.result() != null && !a.result().variable()) {
            temporaries.add(a.result());
          }
        });
    Map<Register, Operand> held = new HashMap<>(copies);
    for (Register register : mentioned(loop.body())) {
      if (homes.containsKey(register)
          && !temporaries.contains(register)
          && !held.containsKey(register)) {
        Operand value = read(register, held, out);
        if (register.variable()) {
          Register copy = names.variable(register.type());
          out.add(new Declare(copy));
          out.add(new Assign(copy, LaneOp.Simple.MOVE, List.of(value)));
          held.put(register, copy);
        }
      }
    }
    return held;
  }

  private void assign(
      Assign assign, List<Operand> operands, Map<Register, Operand> copies, List<Step> out) {
    Register result = assign.result();
    Home home = result == null ? null : homes.get(result);
    if (result == null || home == null) {
      out.add(new Assign(result, assign.op(), operands));
      if (result != null && recipes.of(result) != null) {
        copies.put(result, result);
      }
      return;
    }
    LaneType type = result.type();
    Operand value =
        result.variable() && assign.op() == LaneOp.Simple.MOVE
            ? operands.getFirst()
            : add(out, type, assign.op(), operands.toArray(Operand[]::new));
    if (!result.variable()) {
      copies.put(result, value);
    } else if (copies.get(result) instanceof Register copy) {
      out.add(new Assign(copy, LaneOp.Simple.MOVE, List.of(value)));
    }
    if (type.isMask()) {
      LaneType bits = type.vector();
      Compute select = new Compute(Op.Compose.SELECT);
      value = add(out, bits, select, value, new Literal(bits, -1), new Literal(bits, 0));
    }
    out.add(new Assign(null, new LaneOp.Spill(), List.of(index(home, type, out), value)));
  }

  private List<Operand> read(Step step, Map<Register, Operand> copies, List<Step> out) {
    List<Operand> operands = new ArrayList<>();
    for (Operand operand : step.operands()) {
      operands.add(operand instanceof Register r ? read(r, copies, out) : operand);
    }
    return operands;
  }

  private Operand read(Register register, Map<Register, Operand> copies, List<Step> out) {
    Assign recipe = recipes.of(register);
    if (recipe != null && !copies.containsKey(register)) {
      Operand[] operands = read(recipe, copies, out).toArray(Operand[]::new);
      copies.put(register, add(out, register.type(), recipe.op(), operands));
    }
    Home home = homes.get(register);
    if (home == null || copies.containsKey(register)) {
      return copies.getOrDefault(register, register);
    }
    LaneType type = register.type();
    LaneType stored = type.isMask() ? type.vector() : type;
    Operand value = add(out, stored, new LaneOp.Fill(), index(home, type, out));
    if (type.isMask()) {
      value = add(out, type, new Compute(Op.Comparison.SLT), value, new Literal(stored, 0));
    }
    if (!register.variable()) {
      copies.put(register, value);
    }
    return value;
  }

  private Operand index(Home home, LaneType type, List<Step> out) {
    return home.perBatch()
        ? perBatchIndex(home.start(), type.lanes(batch.registerBits()), out)
        : Literal.ofInt(home.start());
  }

  /** The index of this batch's {@code count} elements in an array of them at {@code start}. */
  Operand perBatchIndex(int start, int count, List<Step> out) {
    int shift = Integer.numberOfTrailingZeros(batch.lanes() / count);
    Operand offset =
        shift == 0
            ? item
            : add(out, LaneType.INT, new Compute(Arithmetic.SAR), item, Literal.ofInt(shift));
    return add(out, LaneType.INT, new Compute(Arithmetic.ADD), offset, Literal.ofInt(start));
  }

  private Register add(List<Step> out, LaneType type, LaneOp op, Operand... operands) {
    Register result = names.temporary(type);
    out.add(new Assign(result, op, List.of(operands)));
    return result;
  }
}
