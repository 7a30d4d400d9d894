package dev.clove.compiler.optimise;

import static dev.clove.compiler.optimise.Shapes.negated;

import dev.clove.compiler.ir.Block;
import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Evaluator;
import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.If;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Jump;
import dev.clove.compiler.ir.Label;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.ir.Parameter;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sends the jumps to a block's end straight into the arms of the branch that tests their argument,
 * if some of them carry a constant. Each arm keeps its one copy.
 *
 * <pre>
 * block b(t) {… jump b(true) … jump b(p) …} if (t) X else Y
 *   →  block join {block no {block yes {… jump yes … if (p) jump yes; jump no …} X; jump join} Y}
 * </pre>
 */
final class JumpThreader {
  /** Each test of a chain such as {@code a && b && c} nests all before it two levels deeper. */
  private static final int MAX_DEPTH = 256;

  private final Function function;
  private final Map<Value, Integer> useCounts = new HashMap<>();
  private boolean changed;

  private JumpThreader(Function function) {
    this.function = function;
  }

  static Function thread(Function function) {
    JumpThreader pass = new JumpThreader(function);
    List<Statement> body = pass.body(function.body());
    return pass.changed ? Bodies.withBody(function, body) : function;
  }

  private List<Statement> body(List<Statement> body) {
    return append(body, new ArrayList<>());
  }

  private List<Statement> append(List<Statement> body, List<Statement> result) {
    for (Statement statement : body) {
      If leading = leadingBranch(statement);
      int index = leading == null ? -1 : decidingBlock(result, leading);
      if (index < 0) {
        result.add(Bodies.mapRegions(statement, this::body));
        continue;
      }
      List<Statement> deciding = new ArrayList<>(result.subList(index, result.size()));
      result.subList(index, result.size()).clear();
      if (statement instanceof Block outer) {
        // The branch is the only user of what moves in front of it.
        result.add(new Block(outer.end(), append(outer.body(), deciding)));
      } else {
        Instruction test = deciding.getLast() instanceof Instruction last ? last : null;
        If branch = (If) Bodies.mapRegions(statement, this::body);
        result.add(thread((Block) deciding.getFirst(), test, branch));
        changed = true;
      }
    }
    return result;
  }

  /** The branch that a statement is, or that its blocks start with, or null. */
  private static @Nullable If leadingBranch(Statement statement) {
    Statement first = statement;
    while (first instanceof Block block && !block.body().isEmpty()) {
      first = block.body().getFirst();
    }
    return first instanceof If branch ? branch : null;
  }

  /** Where the block to thread is in {@code before}, last or followed by a test, or else -1. */
  private int decidingBlock(List<Statement> before, If branch) {
    Instruction test =
        !before.isEmpty()
                && before.getLast() instanceof Instruction last
                && last.equals(branch.condition())
                && (last.op() instanceof Comparison || negated(last) != null)
            ? last
            : null;
    int index = before.size() - (test == null ? 1 : 2);
    return index >= 0 && before.get(index) instanceof Block block && suits(block, test, branch)
        ? index
        : -1;
  }

  private static Block thread(Block block, @Nullable Instruction test, If branch) {
    Label yes = new Label("yes");
    Label no = new Label("no");
    Label join = new Label("join");
    Jump toYes = entry(branch.then(), yes);
    Jump toNo = entry(branch.otherwise(), no);
    List<Statement> deciding =
        Bodies.replaceJumps(
            block.body(),
            block.end(),
            (jump, into) -> {
              Value condition = retest(test, block, jump.arguments().getFirst(), into);
              if (condition instanceof Constant constant) {
                into.add(constant.bits() != 0 ? toYes : toNo);
              } else {
                into.add(new If(condition, List.of(toYes), List.of()));
                into.add(toNo);
              }
            });
    List<Statement> then = after(new Block(yes, deciding), branch.then());
    if (Statement.fallsThrough(then)) {
      then.add(new Jump(join, List.of()));
    }
    return new Block(join, after(new Block(no, then), branch.otherwise()));
  }

  private boolean suits(Block block, @Nullable Instruction test, If branch) {
    if (block.end().parameters().size() != 1) {
      return false;
    }
    Parameter parameter = block.end().parameters().getFirst();
    boolean tested =
        test == null
            ? branch.condition().equals(parameter)
            : test.operands().contains(parameter)
                && (test.operand(0) instanceof Constant || test.operand(1) instanceof Constant)
                && isUsedOnce(test);
    return tested
        && isUsedOnce(parameter)
        && Bodies.depth(block.body()) < MAX_DEPTH
        && Bodies.jumps(block.body(), block.end()).stream()
            .anyMatch(jump -> jump.arguments().getFirst() instanceof Constant);
  }

  /** The branch's condition for one argument of the block. */
  private static Value retest(
      @Nullable Instruction test, Block block, Value argument, List<Statement> into) {
    if (test == null) {
      return argument;
    }
    List<Value> operands = new ArrayList<>(test.operands());
    operands.set(operands.indexOf(block.end().parameters().getFirst()), argument);
    Constant constant = Evaluator.evaluate(test.op(), Type.BOOL, operands);
    if (constant != null) {
      return constant;
    }
    Instruction copy = new Instruction(test.op(), Type.BOOL, operands, test.position());
    into.add(copy);
    return copy;
  }

  /** The way into an arm: to its label, or on to where it goes if it only jumps. */
  private static Jump entry(List<Statement> arm, Label label) {
    return arm.size() == 1 && arm.getFirst() instanceof Jump jump
        ? jump
        : new Jump(label, List.of());
  }

  private static List<Statement> after(Statement first, List<Statement> rest) {
    List<Statement> body = new ArrayList<>(List.of(first));
    body.addAll(rest);
    return body;
  }

  private boolean isUsedOnce(Value value) {
    if (useCounts.isEmpty()) {
      Statement.walk(
          function.body(),
          statement -> {
            for (Value use : Bodies.uses(statement)) {
              useCounts.merge(use, 1, Integer::sum);
            }
          });
    }
    return useCounts.getOrDefault(value, 0) == 1;
  }
}
