package dev.clove.compiler.optimise;

import dev.clove.compiler.ir.Block;
import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.If;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Jump;
import dev.clove.compiler.ir.Label;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Parameter;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns private variables into values and label parameters, where every access is at a constant
 * offset inside the variable. What was never written reads as zero.
 */
final class Promoter extends FoldingRewriter {
  private record Earlier(int slot, Value value) {}

  private final Slots slots;
  private final List<Value> current = new ArrayList<>();
  private final List<Earlier> history = new ArrayList<>();

  /** The slots that each new label takes, after the parameters of its original. */
  private final Map<Label, int[]> taken = new HashMap<>();

  /** The slots that the enclosing loops read when they repeat. */
  private BitSet carried = new BitSet();

  private Promoter(Slots slots) {
    super(new Folder());
    this.slots = slots;
    for (int slot = 0; slot < slots.count(); slot++) {
      current.add(Constant.zero(slots.owner(slot).type()));
    }
  }

  static Function promote(Function function) {
    Slots slots = new Slots(function);
    return slots.count() == 0 ? function : new Promoter(slots).rewrite(function);
  }

  @Override
  protected Value instruction(Instruction original) {
    Slots.Place place = slots.place(original);
    if (place == null) {
      return super.instruction(original);
    }
    if (original.op() instanceof Op.Load) {
      return place.cells().read(out, current, place.offset(), place.type());
    }
    Value value = map(original.operand(1));
    for (int slot = place.first(); slot <= place.last(); slot++) {
      set(slot, place.cells().write(out, slot, current.get(slot), place.offset(), value));
    }
    return NOTHING;
  }

  @Override
  void undecided(If original, Value condition) {
    Label join = extend(new Label("join"), original);
    Runnable branch =
        () ->
            out.branch(
                condition,
                () -> copyInto(join, original.then()),
                () -> copyInto(join, original.otherwise()));
    if (join.parameters().isEmpty()) {
      branch.run();
    } else {
      out.block(join, branch);
      arrive(join);
    }
  }

  @Override
  protected void block(Block original) {
    Label end = extend(declare(original.end()), original);
    bind(original.end(), end);
    out.block(end, () -> copyInto(end, original.body()));
    arrive(end);
  }

  @Override
  protected void loop(Loop original) {
    List<Value> initial = map(original.initial());
    Label head = extend(declare(original.head()), original);
    bind(original.head(), head);
    List<Value> arguments = arguments(head, initial);
    BitSet outer = carried;
    carried = (BitSet) outer.clone();
    carried.or(slots.join(original).live());
    arrive(head);
    out.loop(head, arguments, original.unroll(), () -> copyInto(head, original.body()));
    carried = outer;
  }

  @Override
  protected void jump(Jump original) {
    Label target = map(original.target());
    out.add(new Jump(target, arguments(target, map(original.arguments()))));
  }

  /** Copies a region's body, whose end leads to {@code label}, and forgets what it stored. */
  private void copyInto(Label label, List<Statement> body) {
    int mark = history.size();
    copy(body);
    if (out.reachable() && !label.parameters().isEmpty()) {
      out.add(new Jump(label, arguments(label, List.of())));
    }
    while (history.size() > mark) {
      Earlier earlier = history.removeLast();
      current.set(earlier.slot(), earlier.value());
    }
  }

  /** The label with a further parameter for each slot that the region changes for later code. */
  private Label extend(Label label, Statement region) {
    Slots.Join join = slots.join(region);
    BitSet written = join.written();
    List<Parameter> parameters = new ArrayList<>(label.parameters());
    int[] added = new int[written.cardinality()];
    int count = 0;
    for (int slot = written.nextSetBit(0); slot >= 0; slot = written.nextSetBit(slot + 1)) {
      if (join.live().get(slot) || carried.get(slot)) {
        added[count++] = slot;
        parameters.add(new Parameter(slots.owner(slot).name(), slots.owner(slot).type()));
      }
    }
    Label extended = new Label(label.name(), parameters);
    taken.put(extended, Arrays.copyOf(added, count));
    return extended;
  }

  private List<Value> arguments(Label target, List<Value> given) {
    List<Value> arguments = new ArrayList<>(given);
    for (int slot : slotsOf(target)) {
      arguments.add(current.get(slot));
    }
    return arguments;
  }

  private void arrive(Label label) {
    int index = label.parameters().size() - slotsOf(label).length;
    for (int slot : slotsOf(label)) {
      set(slot, label.parameters().get(index++));
    }
  }

  private int[] slotsOf(Label label) {
    return taken.getOrDefault(label, new int[0]);
  }

  private void set(int slot, Value value) {
    history.add(new Earlier(slot, current.set(slot, value)));
  }
}
