package dev.clove.compiler.ir;

import dev.clove.compiler.source.Position;
import java.util.List;

/** An operation on operands, which is also the value that it gives. */
public final class Instruction implements Value, Statement {
  private final Op op;
  private final Type type;
  private final List<Value> operands;
  private final Position position;

  public Instruction(Op op, Type type, List<? extends Value> operands, Position position) {
    this.op = op;
    this.type = type;
    this.operands = List.copyOf(operands);
    this.position = position;
  }

  public Op op() {
    return op;
  }

  @Override
  public Type type() {
    return type;
  }

  public List<Value> operands() {
    return operands;
  }

  public Value operand(int index) {
    return operands.get(index);
  }

  public Position position() {
    return position;
  }

  @Override
  public String toString() {
    return op + ":" + type + " at " + position;
  }
}
