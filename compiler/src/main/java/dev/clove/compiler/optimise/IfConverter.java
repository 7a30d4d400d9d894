package dev.clove.compiler.optimise;

import dev.clove.compiler.ir.Block;
import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.If;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Jump;
import dev.clove.compiler.ir.Op.Compose;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs both sides of a branch and selects the results, where both are cheap and pure.
 *
 * <pre>if (p) {A; jump l(x)} B; jump l(y)  →  A; B; jump l(p ? x : y)</pre>
 */
final class IfConverter {
  /** The most that either side may cost. */
  private static final int BUDGET = 8;

  private boolean changed;

  private IfConverter() {}

  static Function convert(Function function) {
    IfConverter pass = new IfConverter();
    List<Statement> body = pass.body(function.body());
    return pass.changed ? Bodies.withBody(function, body) : function;
  }

  private List<Statement> body(List<Statement> body) {
    List<Statement> result = new ArrayList<>();
    for (Statement statement : body) {
      result.add(Bodies.mapRegions(statement, this::body));
    }
    while (convertLastGuard(result)) {
      changed = true;
    }
    return result;
  }

  private static boolean convertLastGuard(List<Statement> body) {
    Jump second = Bodies.finalJump(body);
    int index = second == null ? -1 : startOfCheapEnd(body) - 1;
    if (second == null
        || index < 0
        || !(body.get(index) instanceof If guard && Bodies.isGuard(guard))
        || !(guard.then().getLast() instanceof Jump first)
        || !first.target().equals(second.target())
        || startOfCheapEnd(guard.then()) > 0) {
      return false;
    }
    body.removeLast();
    body.remove(index);
    body.addAll(index, Bodies.allButLast(guard.then()));
    List<Value> arguments = new ArrayList<>();
    for (int i = 0; i < first.arguments().size(); i++) {
      Value x = first.arguments().get(i);
      Value y = second.arguments().get(i);
      if (x.equals(y)) {
        arguments.add(x);
      } else {
        Value condition = guard.condition();
        Instruction select =
            new Instruction(
                Compose.SELECT, x.type(), List.of(condition, x, y), Bodies.position(condition));
        body.add(select);
        arguments.add(select);
      }
    }
    body.add(new Jump(first.target(), arguments));
    return true;
  }

  /** The first index from which the statements before the final jump stay within the budget. */
  private static int startOfCheapEnd(List<Statement> body) {
    int start = body.size() - 1;
    int cost = 0;
    while (start > 0) {
      cost += cost(body.get(start - 1));
      if (cost > BUDGET) {
        break;
      }
      start--;
    }
    return start;
  }

  private static int cost(Statement statement) {
    if (statement instanceof Instruction instruction) {
      return Cost.of(instruction);
    }
    // A block whose guards have all been converted is as good as its instructions.
    if (!(statement instanceof Block block && Bodies.endsWithJump(block.body(), block.end()))) {
      return Cost.PROHIBITIVE;
    }
    int cost = 0;
    for (int i = 0; i < block.body().size() - 1 && cost <= BUDGET; i++) {
      cost += cost(block.body().get(i));
    }
    return cost;
  }
}
