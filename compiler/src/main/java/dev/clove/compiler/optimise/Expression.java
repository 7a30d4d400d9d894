package dev.clove.compiler.optimise;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a pure instruction computes. The order of operands that commute makes no difference. */
final class Expression {
  private final Op op;
  private final Type type;
  private final List<Value> operands;
  private final int hash;

  Expression(Op op, Type type, List<Value> operands) {
    this.op = op;
    this.type = type;
    this.operands = operands;
    int sum = op.hashCode() + type.kind().hashCode() + type.width();
    for (int i = 0; i < operands.size(); i++) {
      Value operand = operands.get(i);
      int part = operand instanceof Constant c ? Long.hashCode(c.bits()) : operand.hashCode();
      sum = (i < 2 ? sum : 31 * sum) + part;
    }
    hash = sum;
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public boolean equals(@Nullable Object object) {
    if (!(object instanceof Expression other) || !op.equals(other.op) || !type.equals(other.type)) {
      return false;
    }
    return operands.equals(other.operands)
        || (Shapes.commutes(op)
            && operands.get(0).equals(other.operands.get(1))
            && operands.get(1).equals(other.operands.get(0))
            && (operands.size() == 2 || operands.get(2).equals(other.operands.get(2))));
  }
}
