package dev.clove.compiler.optimise;

import dev.clove.compiler.ir.Block;
import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.HalfCast;
import dev.clove.compiler.ir.HalfCast.Direction;
import dev.clove.compiler.ir.If;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Jump;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Label;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Compose;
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
 * Keeps a half that goes from one operation to the next as a float: {@code decode(encode x) → round
 * x}. Each value on the way between the two gets a float twin, be it a selection, a vector, a
 * component, a change of sign or a label's parameter. Its bits are left to what still uses them.
 */
final class HalfChains extends ParameterRewriter {
  /** By width, for floats. */
  private final Map<Integer, HalfCast.Codec> codecs = new HashMap<>();

  /** For each 16-bit value that only moves bits, where they come from, and the reverse. */
  private final Map<Value, List<Value>> sources = new HashMap<>();

  private final Map<Value, List<Value>> users = new HashMap<>();
  private final Set<Value> encoded = new HashSet<>();
  private final List<Value> decoded = new ArrayList<>();

  /** The values that lie between an encoding and a decoding. */
  private final Set<Value> chained = new HashSet<>();

  /** The values that may be a NaN with a payload, which encoding their twin would lose. */
  private final Set<Value> opaque = new HashSet<>();

  private final Map<Value, Value> twins = new HashMap<>();

  private HalfChains() {}

  static boolean convertsHalves(Function function) {
    return Bodies.hasInstruction(function.body(), HalfCast.class::isInstance);
  }

  static Function shorten(Function function) {
    HalfChains pass = new HalfChains();
    function.forEachInstruction(pass::findCast);
    Statement.walk(function.body(), pass::findMove);
    pass.choose();
    return pass.chained.isEmpty() ? function : pass.rewrite(function);
  }

  private void findCast(Instruction instruction) {
    if (instruction.op() instanceof HalfCast(Direction direction, HalfCast.Codec codec)) {
      if (direction == Direction.DECODE) {
        decoded.add(instruction.operand(0));
      } else {
        encoded.add(instruction);
      }
      if (instruction.operand(0).type().kind() != Kind.F64) {
        codecs.put(instruction.type().width(), codec);
      }
    }
  }

  private void findMove(Statement statement) {
    switch (statement) {
      case Instruction move -> {
        List<Value> moved = moved(move);
        if (moved.stream().allMatch(this::mayBeHalf)) {
          moved.forEach(source -> feed(move, source));
        }
      }
      case Jump jump -> feed(jump.target(), jump.arguments());
      case Loop loop -> feed(loop.head(), loop.initial());
      case If _, Block _ -> {}
    }
  }

  /** The operands whose bits the instruction passes on, with at most a new sign. */
  private static List<Value> moved(Instruction instruction) {
    List<Value> operands = instruction.operands();
    return switch (instruction.op()) {
      case Compose.SELECT -> operands.subList(1, 3);
      case Compose.BUILD -> operands;
      case Op.Extract _ -> operands;
      case Arithmetic op
          when (op == Arithmetic.XOR && Shapes.is(operands.getLast(), Short.MIN_VALUE))
              || (op == Arithmetic.AND && Shapes.is(operands.getLast(), Short.MAX_VALUE)) ->
          operands.subList(0, 1);
      default -> List.of();
    };
  }

  private boolean mayBeHalf(Value value) {
    return value.type().kind() == Kind.I16 && codecs.containsKey(value.type().width());
  }

  private void feed(Label label, List<Value> arguments) {
    for (int i = 0; i < arguments.size(); i++) {
      feed(label.parameters().get(i), arguments.get(i));
    }
  }

  private void feed(Value move, Value source) {
    if (mayBeHalf(move)) {
      sources.computeIfAbsent(move, _ -> new ArrayList<>()).add(source);
      users.computeIfAbsent(source, _ -> new ArrayList<>()).add(move);
    }
  }

  private void choose() {
    chained.addAll(Closure.of(decoded, sources::get));
    chained.retainAll(Closure.of(encoded, users::get));
    List<Value> foreign = users.keySet().stream().filter(this::isForeign).toList();
    opaque.addAll(Closure.of(foreign, users::get));
  }

  private boolean isForeign(Value value) {
    return value instanceof Constant constant
        ? Float.isNaN(Float.float16ToFloat((short) constant.bits()))
        : !encoded.contains(value) && !sources.containsKey(value);
  }

  @Override
  protected Value instruction(Instruction original) {
    if (original.op() instanceof HalfCast cast && cast.direction() == Direction.DECODE) {
      return twin(original.operand(0));
    }
    if (chained.contains(original)) {
      twins.put(original, onFloats(original));
    }
    return super.instruction(original);
  }

  private Value onFloats(Instruction original) {
    Type type = floats(original);
    return switch (original.op()) {
      case HalfCast encoding ->
          out.emit(new HalfCast(Direction.ROUND, encoding.codec()), type, operands(original));
      case Arithmetic sign -> {
        Value bits = out.bitcast(twin(original.operand(0)), Kind.I32);
        int mask = sign == Arithmetic.XOR ? Integer.MIN_VALUE : Integer.MAX_VALUE;
        yield out.bitcast(out.compute(sign, bits, mask), Kind.F32);
      }
      default -> {
        List<Value> operands = new ArrayList<>();
        for (Value operand : original.operands()) {
          operands.add(operand.type().kind() == Kind.BOOL ? map(operand) : twin(operand));
        }
        yield out.emit(original.op(), type, operands);
      }
    };
  }

  private Value twin(Value half) {
    Value twin = twins.get(half);
    return twin != null ? twin : cast(Direction.DECODE, floats(half), map(half));
  }

  private Value cast(Direction direction, Type type, Value value) {
    HalfCast.Codec codec = Objects.requireNonNull(codecs.get(type.width()));
    return out.emit(new HalfCast(direction, codec), type, value);
  }

  private static Type floats(Value half) {
    return half.type().withKind(Kind.F32);
  }

  @Override
  public Label declare(Label original) {
    List<Parameter> parameters = new ArrayList<>(super.declare(original).parameters());
    for (Parameter parameter : original.parameters()) {
      if (chained.contains(parameter)) {
        parameters.add(new Parameter(parameter.name(), floats(parameter)));
        twins.put(parameter, parameters.getLast());
      }
    }
    Label copy = new Label(original.name(), parameters);
    bind(original, copy);
    return copy;
  }

  /** Bits that follow from their twin need not be carried, so a loop encodes only as it ends. */
  @Override
  void arrive(Label original) {
    for (Parameter parameter : original.parameters()) {
      if (chained.contains(parameter) && !opaque.contains(parameter)) {
        bind(parameter, cast(Direction.ENCODE, parameter.type(), twin(parameter)));
      }
    }
  }

  @Override
  List<Value> arguments(Label label, List<Value> originals) {
    List<Value> arguments = new ArrayList<>(map(originals));
    for (int i = 0; i < originals.size(); i++) {
      if (chained.contains(label.parameters().get(i))) {
        arguments.add(twin(originals.get(i)));
      }
    }
    return arguments;
  }
}
