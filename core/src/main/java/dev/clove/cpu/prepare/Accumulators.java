package dev.clove.cpu.prepare;

import dev.clove.compiler.ir.Builder;
import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Jump;
import dev.clove.compiler.ir.Label;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.ir.Parameter;
import dev.clove.compiler.ir.Rewriter;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Keeps in registers the elements that a loop updates in place, or that each work-item reads again
 * and again. A compiler that cannot see the launch must go to memory each time, in case the buffers
 * overlap. An element is loaded only if a turn would load it, so a loop that never turns touches
 * nothing.
 *
 * <pre>
 * loop { c[i] += x }  →  loop(sum, held) { sum = (held ? sum : c[i]) + x }; if (held) c[i] = sum
 * </pre>
 *
 * <p>Where the first turn is sure to load it, that happens before the loop, and {@code held} folds.
 */
final class Accumulators extends Rewriter {
  /** An element's value and whether that is at hand, at the place being copied. */
  private record Cell(Value value, Value held) {}

  /** A loop that is being copied. Each of its exits leads to a label of its own, which stores. */
  private record Scope(
      Loop loop, FixedPlaces places, Map<Place, Cell> cells, Map<Label, Label> exits) {}

  private final Map<Label, FixedPlaces> surveys;
  private final Deque<Scope> open = new ArrayDeque<>();

  private Accumulators(Map<Label, FixedPlaces> surveys) {
    super(new Builder());
    this.surveys = surveys;
  }

  /**
   * No object that {@code function} writes may overlap another. It is returned if nothing changes.
   */
  static Function promote(Function function) {
    Set<Value> perItem = Surveys.following(function, in -> in.op() instanceof DeviceOp.Item);
    Map<Label, FixedPlaces> surveys = new HashMap<>();
    Statement.walk(
        function.body(),
        statement -> {
          if (statement instanceof Loop loop) {
            surveys.put(loop.head(), new FixedPlaces(loop, perItem));
          }
        });
    surveys.values().removeIf(places -> places.accesses.isEmpty());
    return surveys.isEmpty() ? function : new Accumulators(surveys).rewrite(function);
  }

  @Override
  protected void loop(Loop original) {
    FixedPlaces places = surveys.get(original.head());
    if (places == null) {
      super.loop(original);
      return;
    }
    List<Value> initial = map(original.initial());
    if (!places.certain.isEmpty()) {
      for (int i = 0; i < initial.size(); i++) {
        bind(original.head().parameters().get(i), initial.get(i));
      }
      copy(places.preamble);
    }
    var scope = new Scope(original, places, new LinkedHashMap<>(), new HashMap<>());
    for (Place place : places.accesses.keySet()) {
      Instruction load = places.certain.get(place);
      scope
          .cells()
          .put(
              place,
              load == null
                  ? new Cell(Constant.zero(place.type()), Constant.FALSE)
                  : new Cell(copyOf(load), Constant.TRUE));
    }
    enclose(scope, List.copyOf(places.exits), withCells(initial, scope));
  }

  private Value copyOf(Instruction in) {
    out.at(in.position());
    return super.instruction(in);
  }

  /** Appends the loop, inside one block for each of these exits. */
  private void enclose(Scope scope, List<Label> exits, List<Value> initial) {
    if (exits.isEmpty()) {
      Loop original = scope.loop();
      Label head = withCells(declare(original.head()), scope);
      bind(original.head(), head);
      receiveCells(head, scope);
      open.push(scope);
      out.loop(head, initial, original.unroll(), () -> copy(original.body()));
      open.pop();
      return;
    }
    Label target = exits.getFirst();
    List<Parameter> results =
        target.parameters().stream().map(p -> new Parameter(p.name(), p.type())).toList();
    Label left = withCells(new Label("left", results), scope);
    scope.exits().put(target, left);
    out.block(left, () -> enclose(scope, exits.subList(1, exits.size()), initial));
    receiveCells(left, scope);
    scope
        .places()
        .accesses
        .forEach(
            (place, access) -> writeBack(access, Objects.requireNonNull(scope.cells().get(place))));
    go(target, List.copyOf(results));
  }

  private static Label withCells(Label label, Scope scope) {
    List<Parameter> parameters = new ArrayList<>(label.parameters());
    for (Place place : scope.cells().keySet()) {
      parameters.addAll(
          List.of(new Parameter("sum", place.type()), new Parameter("held", Type.BOOL)));
    }
    return new Label(label.name(), parameters);
  }

  private static List<Value> withCells(List<Value> arguments, Scope scope) {
    List<Value> all = new ArrayList<>(arguments);
    scope.cells().values().forEach(cell -> all.addAll(List.of(cell.value(), cell.held())));
    return all;
  }

  private static void receiveCells(Label label, Scope scope) {
    var parameters =
        label.parameters().listIterator(label.parameters().size() - 2 * scope.cells().size());
    scope.cells().replaceAll((_, _) -> new Cell(parameters.next(), parameters.next()));
  }

  @Override
  protected Value instruction(Instruction in) {
    Map<Place, Cell> cells = open.isEmpty() ? Map.of() : open.element().cells();
    Cell cell = FixedPlaces.isPlainAccess(in) ? cells.get(Place.of(in)) : null;
    if (cell == null) {
      return super.instruction(in);
    }
    Value value = in.op() instanceof DeviceOp.Write ? map(in.operand(2)) : heldOrLoaded(cell, in);
    cells.put(Place.of(in), new Cell(value, Constant.TRUE));
    return value;
  }

  private Value heldOrLoaded(Cell cell, Instruction load) {
    Parameter element = new Parameter("element", load.type());
    Label end = new Label("loaded", List.of(element));
    out.block(
        end,
        () -> {
          out.when(cell.held(), () -> out.jump(end, cell.value()));
          out.jump(end, copyOf(load));
        });
    return element;
  }

  @Override
  protected void jump(Jump jump) {
    go(jump.target(), map(jump.arguments()));
  }

  /** Jumps to a label of the original, through the innermost scope's exit if it leaves that. */
  private void go(Label target, List<Value> arguments) {
    Scope scope = open.peek();
    if (scope != null
        && (target.equals(scope.loop().head()) || scope.exits().containsKey(target))) {
      out.add(
          new Jump(scope.exits().getOrDefault(target, map(target)), withCells(arguments, scope)));
    } else {
      out.add(new Jump(map(target), arguments));
    }
  }

  private void writeBack(Instruction access, Cell cell) {
    if (access.op() instanceof DeviceOp.Write) {
      out.at(access.position());
      out.when(
          cell.held(),
          () ->
              out.emit(
                  access.op(), Type.VOID, access.operand(0), map(access.operand(1)), cell.value()));
    }
  }
}
