package dev.clove.compiler.optimise;

import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Space;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import dev.clove.compiler.ir.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The values that memory is known to hold at one place in a function. */
final class Memory {
  /** The most values that are remembered, which bounds both the time and their lifetimes. */
  private static final int CAPACITY = 128;

  private record Content(Value pointer, Location location, Value value, int depth) {}

  private final Set<Value> arguments;
  private final List<Content> contents = new ArrayList<>();
  private int depth;

  Memory(Function function) {
    arguments = new HashSet<>(function.parameters());
  }

  void enterRegion() {
    depth++;
  }

  /** Forgets what the region learnt. What it overwrote stays forgotten. */
  void leaveRegion() {
    depth--;
    while (!contents.isEmpty() && contents.getLast().depth() > depth) {
      contents.removeLast();
    }
  }

  @Nullable Value find(Value pointer, Type type) {
    for (int i = contents.size() - 1; i >= 0; i--) {
      Content content = contents.get(i);
      if (content.pointer().equals(pointer) && content.value().type().equals(type)) {
        return content.value();
      }
    }
    return null;
  }

  void remember(Space space, Value pointer, Value value) {
    if (contents.size() == CAPACITY) {
      contents.removeFirst();
    }
    contents.add(new Content(pointer, Location.of(space, pointer, value.type()), value, depth));
  }

  /** Forgets what an instruction with these operands may overwrite. */
  void apply(Op op, List<Value> operands) {
    if (op instanceof Op.Store store) {
      Location target = Location.of(store.space(), operands.getFirst(), operands.getLast().type());
      contents.removeIf(
          content ->
              mayShareObject(content.location(), target) && !content.location().isBeside(target));
    } else if (op.effect() == Op.Effect.WRITES && !(op instanceof Op.Print)) {
      contents.clear();
    }
  }

  /** Forgets what any iteration of a loop may overwrite, wherever in its objects. */
  void applyAll(Loop loop) {
    if (contents.isEmpty()) {
      return;
    }
    Statement.walk(
        loop.body(),
        statement -> {
          if (!(statement instanceof Instruction instruction)) {
            return;
          }
          if (instruction.op() instanceof Op.Store store) {
            Location target = Location.of(store.space(), instruction.operand(0), Type.I8);
            contents.removeIf(content -> mayShareObject(content.location(), target));
          } else {
            apply(instruction.op(), instruction.operands());
          }
        });
  }

  /** No argument points to a variable that the function itself names, bar constants. */
  private boolean mayShareObject(Location a, Location b) {
    if (a.space() != b.space()) {
      return false;
    }
    Variable first = Location.variable(a.base());
    Variable second = Location.variable(b.base());
    if (first != null && second != null) {
      return first.equals(second);
    }
    return (first == null && second == null)
        || !arguments.contains(first == null ? a.base() : b.base());
  }
}
