package dev.clove.cpu.prepare;

import dev.clove.compiler.ir.Block;
import dev.clove.compiler.ir.Builder;
import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Jump;
import dev.clove.compiler.ir.Label;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Parameter;
import dev.clove.compiler.ir.Rewriter;
import dev.clove.compiler.ir.Space;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Keeps in a register an element of global memory that a loop updates in place. A compiler that
 * cannot see the launch must store it each time, in case the buffers overlap. The element is loaded
 * where the first turn would load it, so a loop that never turns touches nothing.
 *
 * <pre>
 * loop { c[i] += x }  →  loop(sum, held) { sum = (held ? sum : c[i]) + x }; if (held) c[i] = sum
 * </pre>
 */
final class Accumulators extends Rewriter {
  /** An element, with its value and whether that is at hand, at the place being copied. */
  private static final class Cell {
    final Instruction store;
    Value value;
    Value held = Constant.FALSE;

    Cell(Instruction store) {
      this.store = store;
      value = Constant.zero(store.operand(2).type());
    }
  }

  /** A loop that is being copied, and the labels inside it. */
  private record Scope(Label head, Set<Label> labels, Map<Value, Cell> cells) {}

  private final Map<Label, Scope> scopes;
  private final Deque<Scope> open = new ArrayDeque<>();

  private Accumulators(Map<Label, Scope> scopes) {
    super(new Builder());
    this.scopes = scopes;
  }

  /**
   * No object that {@code function} writes may overlap another. It is returned if nothing changes.
   */
  static Function promote(Function function) {
    Map<Label, Scope> scopes = new HashMap<>();
    Statement.walk(
        function.body(),
        statement -> {
          if (statement instanceof Loop loop) {
            Scope scope = survey(loop);
            if (!scope.cells().isEmpty()) {
              scopes.put(loop.head(), scope);
            }
          }
        });
    return scopes.isEmpty() ? function : new Accumulators(scopes).rewrite(function);
  }

  /** Finds the objects that a loop reaches at one fixed place only, and under no condition. */
  private static Scope survey(Loop loop) {
    Set<Label> labels = new HashSet<>();
    Set<Value> inside = new HashSet<>();
    List<Instruction> effects = new ArrayList<>();
    Statement.walk(
        List.of(loop),
        statement -> {
          switch (statement) {
            case Block block -> labels.add(block.end());
            case Loop nested -> labels.add(nested.head());
            case Instruction in -> {
              inside.add(in);
              if (in.op().effect() != Op.Effect.NONE) {
                effects.add(in);
              }
            }
            default -> {}
          }
        });
    labels.forEach(label -> inside.addAll(label.parameters()));
    Map<Value, Cell> cells = new LinkedHashMap<>();
    if (effects.stream().allMatch(Accumulators::isPlainAccess)) {
      Set<Statement> unconditional =
          new HashSet<>(loop.body().stream().filter(Instruction.class::isInstance).toList());
      for (Instruction in : effects) {
        if (in.op().equals(new DeviceOp.Write(Space.GLOBAL)) && !inside.contains(in.operand(1))) {
          cells.putIfAbsent(in.operand(0), new Cell(in));
        }
      }
      for (Instruction in : effects) {
        cells.computeIfPresent(
            in.operand(0),
            (_, cell) -> unconditional.contains(in) && isSameElement(in, cell.store) ? cell : null);
      }
    }
    return new Scope(loop.head(), labels, cells);
  }

  private static boolean isPlainAccess(Instruction in) {
    return (in.op() instanceof DeviceOp.Read || in.op() instanceof DeviceOp.Write)
        && in.operand(0) instanceof Constant;
  }

  private static boolean isSameElement(Instruction access, Instruction store) {
    Type type = (access.op() instanceof DeviceOp.Read ? access : access.operand(2)).type();
    return access.operand(1).equals(store.operand(1)) && type.equals(store.operand(2).type());
  }

  @Override
  protected void loop(Loop original) {
    Scope scope = scopes.get(original.head());
    if (scope == null) {
      super.loop(original);
      return;
    }
    List<Value> initial = withCells(map(original.initial()), scope);
    List<Parameter> parameters = new ArrayList<>(declare(original.head()).parameters());
    for (Cell cell : scope.cells().values()) {
      Parameter value = new Parameter("sum", cell.value.type());
      Parameter held = new Parameter("held", Type.BOOL);
      parameters.addAll(List.of(value, held));
      cell.value = value;
      cell.held = held;
    }
    Label head = new Label(original.head().name(), parameters);
    bind(original.head(), head);
    open.push(scope);
    out.loop(head, initial, original.unroll(), () -> copy(original.body()));
    open.pop();
  }

  private static List<Value> withCells(List<Value> arguments, Scope scope) {
    List<Value> all = new ArrayList<>(arguments);
    scope.cells().values().forEach(cell -> all.addAll(List.of(cell.value, cell.held)));
    return all;
  }

  @Override
  protected Value instruction(Instruction in) {
    Cell cell =
        open.isEmpty() || !isPlainAccess(in) ? null : open.element().cells().get(in.operand(0));
    if (cell == null) {
      return super.instruction(in);
    }
    if (in.op() instanceof DeviceOp.Write) {
      cell.value = map(in.operand(2));
    } else {
      Parameter loaded = new Parameter("element", in.type());
      Label end = new Label("loaded", List.of(loaded));
      out.block(
          end,
          () -> {
            out.when(cell.held, () -> out.jump(end, cell.value));
            out.jump(end, super.instruction(in));
          });
      cell.value = loaded;
    }
    cell.held = Constant.TRUE;
    return cell.value;
  }

  @Override
  protected void jump(Jump jump) {
    List<Value> arguments = map(jump.arguments());
    for (Scope scope : open) {
      if (jump.target().equals(scope.head())) {
        arguments = withCells(arguments, scope);
      } else if (!scope.labels().contains(jump.target())) {
        scope.cells().values().forEach(this::writeBack);
      }
    }
    out.add(new Jump(map(jump.target()), arguments));
  }

  private void writeBack(Cell cell) {
    Instruction store = cell.store;
    out.at(store.position());
    out.when(
        cell.held,
        () -> out.emit(store.op(), Type.VOID, store.operand(0), map(store.operand(1)), cell.value));
  }
}
