package dev.clove.compiler.optimise;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Space;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import dev.clove.compiler.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Improves private variables that must stay in memory. One that is never read loses the stores that
 * cannot fault. A table that is filled with constants before it is read becomes a constant
 * variable, which all work-items share.
 */
final class PrivateArrays {
  private final Function function;
  private final Set<Instruction> dropped = new HashSet<>();
  private final Map<Instruction, Variable> tables = new HashMap<>();
  private @Nullable Ranges ranges;

  private PrivateArrays(Function function) {
    this.function = function;
  }

  static Function improve(Function function) {
    PrivateArrays arrays = new PrivateArrays(function);
    Accesses.of(function).forEach(arrays::examine);
    return arrays.dropped.isEmpty() ? function : arrays.new Change().rewrite(function);
  }

  private void examine(Variable variable, List<Accesses.Access> accesses) {
    int stores = 0;
    while (stores < accesses.size() && accesses.get(stores).isStore()) {
      stores++;
    }
    if (stores < accesses.size()) {
      share(variable, accesses.subList(0, stores), accesses.subList(stores, accesses.size()));
      return;
    }
    ranges = ranges != null ? ranges : new Ranges(function);
    for (Accesses.Access store : accesses) {
      if (store.isInside(variable, ranges.of(store.offset()))) {
        dropped.add(store.instruction());
      }
    }
  }

  private void share(Variable variable, List<Accesses.Access> stores, List<Accesses.Access> loads) {
    List<Variable.Entry> content = content(variable, stores);
    if (content.isEmpty()
        || loads.stream().anyMatch(Accesses.Access::isStore)
        || !isFilledFirst(stores, loads)) {
      return;
    }
    Variable table =
        new Variable(
            variable.name(),
            Space.CONSTANT,
            variable.bytes(),
            variable.elementBytes(),
            content,
            variable.position());
    stores.forEach(store -> dropped.add(store.instruction()));
    loads.forEach(load -> tables.put(load.instruction(), table));
  }

  /** Whether the stores stand in one list, whose later statements hold all the loads. */
  private static boolean isFilledFirst(List<Accesses.Access> stores, List<Accesses.Access> loads) {
    Accesses.Region region = stores.getFirst().region();
    return stores.stream().allMatch(store -> store.region().equals(region))
        && loads.stream().allMatch(load -> load.region().isWithin(region));
  }

  /** What the stores write, if they write numbers to different bytes, and otherwise nothing. */
  private static List<Variable.Entry> content(Variable variable, List<Accesses.Access> stores) {
    List<Variable.Entry> content = new ArrayList<>();
    long end = 0;
    for (Accesses.Access store : stores) {
      Type type = store.type();
      if (!store.isFixedInside(variable)
          || Cells.offset(store) < end
          || type.kind() == Kind.POINTER) {
        return List.of();
      }
      end = Cells.offset(store);
      Value value = store.instruction().operand(1);
      for (int i = 0; i < type.width(); i++) {
        if (!((type.isVector() ? VectorRules.extract(value, i) : value)
            instanceof Constant component)) {
          return List.of();
        }
        content.add(new Variable.Scalar(end, component));
        end += type.kind().bytes();
      }
    }
    return content;
  }

  private final class Change extends FoldingRewriter {
    Change() {
      super(new Folder());
    }

    @Override
    protected Value instruction(Instruction original) {
      Variable table = tables.get(original);
      if (table != null && original.op() instanceof Op.Load load) {
        Value offset = map(Location.offset(original.operand(0)));
        return out.emit(
            new Op.Load(Space.CONSTANT, load.alignment()),
            original.type(),
            out.pointerAdd(out.addressOf(table), offset));
      }
      return dropped.contains(original) ? NOTHING : super.instruction(original);
    }
  }
}
