package dev.clove.cpu.lane;

import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.cpu.lane.LaneOp.Simple;
import dev.clove.cpu.lane.Operand.Literal;
import dev.clove.cpu.lane.Operand.Table;
import dev.clove.cpu.lane.StepBuilder.Expression;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The trivial operations that widening leaves behind, such as a full mask and an offset of 0. */
final class Identities {
  private Identities() {}

  /** An operand that already has the value of {@code expression}, or null. */
  static @Nullable Operand simplify(Expression expression) {
    List<Operand> operands = expression.operands();
    LaneOp op = expression.op();
    if (operands.stream().anyMatch(Table.class::isInstance)
        && operands.stream().allMatch(o -> o instanceof Table || o instanceof Literal)) {
      Operand folded = Tables.fold(expression);
      if (folded != null) {
        return folded;
      }
    }
    if (op instanceof LaneOp.Compute(Arithmetic arithmetic) && operands.size() == 2) {
      return binary(arithmetic, operands.get(0), operands.get(1));
    }
    boolean select = op.equals(new LaneOp.Compute(Op.Compose.SELECT));
    if (select && operands.get(1).equals(operands.get(2))) {
      return operands.get(1);
    }
    if (operands.isEmpty() || !(operands.getFirst() instanceof Literal first)) {
      return null;
    }
    if (select) {
      return operands.get(first.bits() != 0 ? 1 : 2);
    }
    boolean keepsBits =
        op == Simple.BROADCAST
            || op == Simple.FIRST_LANE
            || op == Simple.ANY
            || op == Simple.ALL
            || op instanceof LaneOp.Shuffle
            || op.equals(new LaneOp.Compute(Op.Conversion.SIGN_EXTEND))
            || op.equals(new LaneOp.Compute(Op.Conversion.BITCAST));
    return keepsBits ? new Literal(expression.type(), first.bits()) : null;
  }

  private static @Nullable Operand binary(Arithmetic op, Operand left, Operand right) {
    if (left instanceof Literal a && right instanceof Literal b) {
      switch (op) {
        case ADD -> {
          return new Literal(a.type(), a.bits() + b.bits());
        }
        case MUL -> {
          return new Literal(a.type(), a.bits() * b.bits());
        }
        case AND -> {
          return new Literal(a.type(), a.bits() & b.bits());
        }
        case XOR -> {
          return new Literal(a.type(), a.bits() ^ b.bits());
        }
        default -> {}
      }
    }
    Literal zero = new Literal(left.type(), 0);
    Literal ones = new Literal(left.type(), -1);
    boolean rightZero = right instanceof Literal literal && literal.bits() == 0;
    return switch (op) {
      case ADD, OR, XOR -> rightZero ? left : left.equals(zero) ? right : null;
      case SUB, SHL, SHR, SAR ->
          rightZero || (op != Arithmetic.SUB && left.equals(zero)) ? left : null;
      case AND ->
          right.equals(ones) || left.equals(zero)
              ? left
              : left.equals(ones) || rightZero ? right : null;
      case MUL ->
          right.equals(new Literal(left.type(), 1)) || left.equals(zero)
              ? left
              : rightZero ? right : null;
      default -> null;
    };
  }
}
