package dev.clove.compiler.optimise;

import dev.clove.compiler.ir.Block;
import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.If;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Jump;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Label;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Compose;
import dev.clove.compiler.ir.Op.Conversion;
import dev.clove.compiler.ir.Parameter;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Computes in 32 bits the 64-bit values of which only the low half is wanted: {@code truncate(x +
 * y) → truncate x + truncate y}, down to the leaves and through label parameters. A parameter whose
 * range fits is narrowed too. A chain that also makes an address keeps its wide form for that.
 */
final class Narrower extends ParameterRewriter {
  private final Function function;
  private final Map<Value, List<Value>> sources = new HashMap<>();
  private final List<Parameter> parameters = new ArrayList<>();
  private final List<Value> lowUses = new ArrayList<>();
  private final List<Value> addressUses = new ArrayList<>();
  private final List<Value> fullUses = new ArrayList<>();

  /** The instructions that get a 32-bit twin, and the parameters that become one. */
  private final Set<Value> narrowed = new HashSet<>();

  private final Map<Value, Value> twins = new HashMap<>();

  private Narrower(Function function) {
    this.function = function;
  }

  static Function narrow(Function function) {
    Narrower pass = new Narrower(function);
    Statement.walk(function.body(), pass::survey);
    pass.choose();
    return pass.narrowed.isEmpty() ? function : pass.rewrite(function);
  }

  private static boolean isWide(Value value) {
    return value.type().kind() == Kind.I64 && !(value instanceof Constant);
  }

  /** Whether the result's low half follows from the operands' low halves. */
  private static boolean isTransparent(Instruction instruction) {
    if (!isWide(instruction) || !(instruction.op() instanceof Arithmetic op)) {
      return isWide(instruction) && instruction.op().equals(Compose.SELECT);
    }
    return switch (op) {
      case ADD, SUB, MUL, AND, OR, XOR -> true;
      case SHL -> instruction.operand(1) instanceof Constant c && c.bits() >= 0 && c.bits() < 32;
      default -> false;
    };
  }

  private void survey(Statement statement) {
    switch (statement) {
      case Instruction instruction when isTransparent(instruction) ->
          sources.put(instruction, instruction.operands());
      case Instruction instruction -> {
        Op op = instruction.op();
        boolean address =
            op.equals(Compose.POINTER_ADD)
                || (op instanceof Op.Extension && op.effect() != Op.Effect.NONE);
        for (Value operand : instruction.operands()) {
          if (isWide(operand)) {
            (op.equals(Conversion.TRUNCATE) ? lowUses : address ? addressUses : fullUses)
                .add(operand);
          }
        }
      }
      case Jump jump when jump.target().equals(function.exit()) ->
          fullUses.addAll(jump.arguments());
      case Jump jump -> feed(jump.target(), jump.arguments());
      case Loop loop -> feed(loop.head(), loop.initial());
      case If _, Block _ -> {}
    }
  }

  private void feed(Label label, List<Value> arguments) {
    for (int i = 0; i < arguments.size(); i++) {
      Parameter parameter = label.parameters().get(i);
      if (isWide(parameter)) {
        if (!sources.containsKey(parameter)) {
          parameters.add(parameter);
        }
        sources.computeIfAbsent(parameter, _ -> new ArrayList<>()).add(arguments.get(i));
      }
    }
  }

  private void choose() {
    if (!parameters.isEmpty()) {
      Ranges ranges = new Ranges(function);
      for (Parameter parameter : parameters) {
        if (ranges.of(parameter).fits(Kind.I32)) {
          narrowed.add(parameter);
          lowUses.addAll(Objects.requireNonNull(sources.remove(parameter)));
        }
      }
    }
    if (lowUses.isEmpty()) {
      return;
    }
    Set<Value> wide = reached(fullUses, Set.of());
    for (Value value : reached(addressUses, Set.of())) {
      if (value instanceof Parameter) {
        wide.add(value);
      }
    }
    narrowed.addAll(reached(lowUses, wide));
  }

  /** The transparent values that these depend on, short of those in {@code barred}. */
  private Set<Value> reached(List<Value> roots, Set<Value> barred) {
    Set<Value> reached =
        Closure.of(roots, value -> barred.contains(value) ? null : sources.get(value));
    reached.removeIf(value -> barred.contains(value) || !sources.containsKey(value));
    return reached;
  }

  @Override
  protected Value instruction(Instruction original) {
    if (original.op().equals(Conversion.TRUNCATE) && narrowed.contains(original.operand(0))) {
      return out.resize(low(original.operand(0)), original.type().kind(), true);
    }
    if (narrowed.contains(original)) {
      List<Value> operands = new ArrayList<>();
      for (Value operand : original.operands()) {
        operands.add(operand.type().kind() == Kind.I64 ? low(operand) : map(operand));
      }
      twins.put(original, out.emit(original.op(), original.type().withKind(Kind.I32), operands));
    }
    return super.instruction(original);
  }

  @Override
  public Label declare(Label original) {
    List<Parameter> copies = new ArrayList<>();
    for (Parameter parameter : original.parameters()) {
      Type type = parameter.type();
      copies.add(
          new Parameter(
              parameter.name(), narrowed.contains(parameter) ? type.withKind(Kind.I32) : type));
    }
    Label copy = new Label(original.name(), copies);
    bind(original, copy);
    return copy;
  }

  /** Where the high half is not the sign, nothing that lives uses the extension. */
  @Override
  void arrive(Label original) {
    for (int i = 0; i < original.parameters().size(); i++) {
      Parameter parameter = original.parameters().get(i);
      Value copy = map(original).parameters().get(i);
      bind(parameter, narrowed.contains(parameter) ? out.resize(copy, Kind.I64, true) : copy);
    }
  }

  @Override
  List<Value> arguments(Label label, List<Value> originals) {
    List<Value> arguments = new ArrayList<>();
    for (int i = 0; i < originals.size(); i++) {
      Value original = originals.get(i);
      arguments.add(narrowed.contains(label.parameters().get(i)) ? low(original) : map(original));
    }
    return arguments;
  }

  private Value low(Value original) {
    Value twin = twins.get(original);
    return twin != null ? twin : out.resize(map(original), Kind.I32, true);
  }
}
