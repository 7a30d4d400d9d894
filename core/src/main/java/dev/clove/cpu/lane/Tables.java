package dev.clove.cpu.lane;

import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.cpu.lane.LaneOp.Compute;
import dev.clove.cpu.lane.LaneOp.Simple;
import dev.clove.cpu.lane.Operand.Literal;
import dev.clove.cpu.lane.Operand.Table;
import dev.clove.cpu.lane.StepBuilder.Expression;
import java.util.List;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Folds tests of constant lanes, such as {@code get_local_id(0) == 0}. The JIT folds no vector. */
final class Tables {
  private Tables() {}

  /** The value of an expression on constants, one of them a table, or null. */
  static @Nullable Operand fold(Expression expression) {
    List<Operand> operands = expression.operands();
    if (operands.getFirst() instanceof Table(_, List<Long> lanes)
        && expression.op() instanceof Simple op) {
      return switch (op) {
        case ANY -> Literal.ofInt(lanes.contains(1L) ? 1 : 0);
        case ALL -> Literal.ofInt(lanes.contains(0L) ? 0 : 1);
        default -> null;
      };
    }
    LongBinaryOperator operator = expression.type().isMask() ? operator(expression.op()) : null;
    if (operator == null) {
      return null;
    }
    Table shape = (Table) operands.get(operands.getFirst() instanceof Table ? 0 : 1);
    List<Long> lanes =
        IntStream.range(0, shape.lanes().size())
            .mapToObj(i -> operator.applyAsLong(lane(operands.get(0), i), lane(operands.get(1), i)))
            .toList();
    return lanes.stream().distinct().count() == 1
        ? new Literal(expression.type(), lanes.getFirst())
        : new Table(expression.type(), lanes);
  }

  private static @Nullable LongBinaryOperator operator(LaneOp op) {
    return switch (op) {
      case Compute(Arithmetic logic) when logic == Arithmetic.AND -> (a, b) -> a & b;
      case Compute(Arithmetic logic) when logic == Arithmetic.OR -> (a, b) -> a | b;
      case Compute(Arithmetic logic) when logic == Arithmetic.XOR -> (a, b) -> a ^ b;
      case Compute(Comparison test) ->
          switch (test) {
            case EQ -> (a, b) -> a == b ? 1 : 0;
            case NE -> (a, b) -> a != b ? 1 : 0;
            case SLT -> (a, b) -> a < b ? 1 : 0;
            case SLE -> (a, b) -> a <= b ? 1 : 0;
            default -> null;
          };
      default -> null;
    };
  }

  private static long lane(Operand constant, int lane) {
    return constant instanceof Table table
        ? new Literal(table.type(), table.lanes().get(lane)).bits()
        : ((Literal) constant).bits();
  }
}
