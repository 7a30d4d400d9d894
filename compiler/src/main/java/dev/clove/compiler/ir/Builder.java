package dev.clove.compiler.ir;

import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.ir.Op.Compose;
import dev.clove.compiler.source.Position;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Appends statements to a body. What follows a statement that does not fall through is dropped. */
public class Builder {
  private List<Statement> body = new ArrayList<>();
  private boolean reachable = true;
  private Position position = Position.NONE;

  /** Sets the position of the instructions that follow. */
  public final void at(Position where) {
    position = where;
  }

  public final Position position() {
    return position;
  }

  /** Whether control can reach the next statement. */
  public final boolean reachable() {
    return reachable;
  }

  /** Returns the statements that {@code content} appends, instead of appending them here. */
  public List<Statement> region(Runnable content) {
    List<Statement> outer = body;
    boolean outerReachable = reachable;
    List<Statement> inner = new ArrayList<>();
    body = inner;
    reachable = true;
    try {
      content.run();
      return inner;
    } finally {
      body = outer;
      reachable = outerReachable;
    }
  }

  public final void add(Statement statement) {
    if (reachable) {
      body.add(statement);
      reachable = Statement.fallsThrough(body);
    }
  }

  /** Appends an instruction. Every other method that makes a value comes through here. */
  public Value emit(Op op, Type type, List<? extends Value> operands) {
    Instruction instruction = new Instruction(op, type, operands, position);
    add(instruction);
    return instruction;
  }

  public final Value emit(Op op, Type type, Value... operands) {
    return emit(op, type, List.of(operands));
  }

  public final Value compute(Arithmetic op, Value... operands) {
    return emit(op, operands[0].type(), operands);
  }

  public final Value compute(Arithmetic op, Value left, long right) {
    return compute(op, left, new Constant(left.type(), right));
  }

  public final Value compare(Comparison op, Value left, Value right) {
    return emit(op, left.type().withKind(Kind.BOOL), left, right);
  }

  public final Value not(Value truth) {
    return compute(Arithmetic.XOR, truth, 1);
  }

  public final Value convert(Op.Conversion op, Value value, Kind kind) {
    return emit(op, value.type().withKind(kind), value);
  }

  /** Truncates or extends an integer, or leaves it as it is. */
  public final Value resize(Value value, Kind kind, boolean signed) {
    Kind from = value.type().kind();
    if (from == kind) {
      return value;
    }
    Op.Conversion extend = signed ? Op.Conversion.SIGN_EXTEND : Op.Conversion.ZERO_EXTEND;
    return convert(from.bits() > kind.bits() ? Op.Conversion.TRUNCATE : extend, value, kind);
  }

  /** The same bits as a kind of the same size, which may be the value's own. */
  public final Value bitcast(Value value, Kind kind) {
    return value.type().kind() == kind ? value : convert(Op.Conversion.BITCAST, value, kind);
  }

  public final Value select(Value condition, Value whenTrue, Value whenFalse) {
    return emit(Compose.SELECT, whenTrue.type(), condition, whenTrue, whenFalse);
  }

  /** One component of a vector, or a scalar itself. */
  public final Value extract(Value value, int component) {
    return value.type().isVector()
        ? emit(new Op.Extract(component), value.type().component(), value)
        : value;
  }

  /** The vector of these scalars, or the only scalar. */
  public final Value build(List<? extends Value> components) {
    Value first = components.getFirst();
    return components.size() == 1
        ? first
        : emit(Compose.BUILD, new Type(first.type().kind(), components.size()), components);
  }

  public final Value splat(Value scalar, int width) {
    return build(Collections.nCopies(width, scalar));
  }

  public final Value addressOf(Variable variable) {
    return emit(new Op.AddressOf(variable), Type.POINTER);
  }

  public final Value pointerAdd(Value pointer, Value bytes) {
    return emit(Compose.POINTER_ADD, Type.POINTER, pointer, bytes);
  }

  public final void branch(Value condition, Runnable then, Runnable otherwise) {
    add(new If(condition, region(then), region(otherwise)));
  }

  public final void when(Value condition, Runnable then) {
    branch(condition, then, () -> {});
  }

  public final void block(Label end, Runnable content) {
    add(new Block(end, region(content)));
  }

  public final void loop(Label head, List<Value> initial, int unroll, Runnable content) {
    add(new Loop(head, initial, region(content), unroll));
  }

  public final void jump(Label target, Value... arguments) {
    add(new Jump(target, List.of(arguments)));
  }
}
