package dev.clove.compiler.optimise;

import static dev.clove.compiler.optimise.Shapes.negated;

import dev.clove.compiler.ir.Block;
import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.If;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Jump;
import dev.clove.compiler.ir.Label;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Parameter;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Gives control flow its plainest shape, and changes no value.
 *
 * <ul>
 *   <li>An arm that does not fall through is its branch's only one, a guard: {@code if (p) {A;
 *       jump} else {B} → if (p) {A; jump} B}.
 *   <li>A jump to where control falls anyway goes: {@code block b {if (p) jump b; B} → if (!p)
 *       {B}}.
 *   <li>A block starts with the first statement that leaves it. Blocks that end together are one.
 *   <li>A loop ends with its only back jump, and one that has none is no loop.
 * </ul>
 */
final class Restructurer {
  /** Guards to a label with more jumps than this stay in a row, so that nesting stays shallow. */
  private static final int MAX_NESTED_GUARDS = 8;

  private final Label exit;
  private final Map<Label, Integer> jumpCounts = new HashMap<>();

  /** For a block that ends where an outer one does, the outer one's label. */
  private final Map<Label, Label> merged = new HashMap<>();

  /** The blocks around this place that lie within its innermost loop. */
  private List<Label> nearBlocks = new ArrayList<>();

  private Restructurer(Function function) {
    exit = function.exit();
    Bodies.jumps(function).forEach((label, jumps) -> jumpCounts.put(label, jumps.size()));
  }

  static Function restructure(Function function) {
    Set<Label> next = function.exit().parameters().isEmpty() ? Set.of(function.exit()) : Set.of();
    return Bodies.withBody(function, new Restructurer(function).tidy(function.body(), next));
  }

  /** Running off the end of {@code body} is as good as a jump to any label in {@code next}. */
  private List<Statement> tidy(List<Statement> body, Set<Label> next) {
    if (body.isEmpty()) {
      return body;
    }
    List<Statement> flat = new ArrayList<>();
    flatten(body, flat);
    Jump last = Bodies.finalJump(flat);
    if (last == null || !last.arguments().isEmpty()) {
      return sequence(flat, next);
    }
    List<Statement> main = Bodies.allButLast(flat);
    if (next.contains(last.target())) {
      return sequence(main, next);
    }
    for (Statement statement : main) {
      if (statement instanceof If guard && isNestable(guard, next)) {
        return sequence(flat, next);
      }
    }
    List<Statement> result = sequence(main, Set.of(last.target()));
    if (Statement.fallsThrough(result)) {
      endWith(last, result, next);
    }
    return result;
  }

  private List<Statement> sequence(List<Statement> flat, Set<Label> next) {
    List<Statement> result = new ArrayList<>();
    for (int i = 0; i < flat.size() && Statement.fallsThrough(result); i++) {
      if (flat.get(i) instanceof If guard && isNestable(guard, next)) {
        nest(guard, flat.subList(i + 1, flat.size()), next, result);
        break;
      }
      statement(flat.get(i), i + 1 == flat.size() ? next : Set.of(), result);
    }
    return result;
  }

  /**
   * Appends a jump, but turns the branches before it inside out if that lets control fall through.
   *
   * <pre>if (p) {A; if (q) jump next} jump l  →  if (!p) jump l; A; if (!q) jump l</pre>
   */
  private static void endWith(Jump last, List<Statement> result, Set<Label> next) {
    if (!leadsTo(result, next)) {
      result.add(last);
      return;
    }
    while (result.removeLast() instanceof If branch) {
      result.add(new If(not(branch.condition(), result), List.of(last), List.of()));
      result.addAll(branch.then());
    }
  }

  /** Whether the body ends in one-armed branches whose innermost ends with a jump to these. */
  private static boolean leadsTo(List<Statement> body, Set<Label> labels) {
    return !body.isEmpty()
        && switch (body.getLast()) {
          case Jump jump -> labels.contains(jump.target());
          case If branch -> branch.otherwise().isEmpty() && leadsTo(branch.then(), labels);
          default -> false;
        };
  }

  /** Makes guards of the branches in one list. */
  private void flatten(List<Statement> body, List<Statement> result) {
    for (Statement statement : body) {
      if (statement instanceof If branch && !branch.otherwise().isEmpty()) {
        List<Statement> rest =
            branch(branch.condition(), branch.then(), branch.otherwise(), result);
        flatten(rest, result);
      } else if (statement instanceof Jump jump) {
        result.add(new Jump(target(jump), jump.arguments()));
      } else {
        result.add(statement);
      }
    }
  }

  private boolean isNestable(If guard, Set<Label> next) {
    Jump jump = Bodies.finalJump(guard.then());
    return jump != null
        && guard.otherwise().isEmpty()
        && next.contains(target(jump))
        && !target(jump).equals(exit)
        && jumpCounts.getOrDefault(target(jump), 0) <= MAX_NESTED_GUARDS;
  }

  private Label target(Jump jump) {
    return merged.getOrDefault(jump.target(), jump.target());
  }

  private void nest(If guard, List<Statement> rest, Set<Label> next, List<Statement> result) {
    result.addAll(branch(guard.condition(), tidy(guard.then(), next), tidy(rest, next), result));
  }

  private void statement(Statement statement, Set<Label> next, List<Statement> result) {
    switch (statement) {
      case Instruction _, Jump _ -> result.add(statement);
      case If branch -> nest(branch, branch.otherwise(), next, result);
      case Block block -> block(block.end(), tidyBlock(block, next), result);
      case Loop loop -> {
        List<Label> outer = nearBlocks;
        nearBlocks = new ArrayList<>();
        loop(loop, tidy(loop.body(), Set.of()), result);
        nearBlocks = outer;
      }
    }
  }

  /** A loop keeps its own exit block, and no jump inside it becomes a further way out. */
  private List<Statement> tidyBlock(Block block, Set<Label> next) {
    Label end = block.end();
    if (!end.parameters().isEmpty() || block.body().isEmpty()) {
      return tidy(block.body(), Set.of());
    }
    if (!next.isEmpty() && !(block.body().getLast() instanceof Loop)) {
      for (Label outer : nearBlocks) {
        if (next.contains(outer)) {
          merged.put(end, outer);
          jumpCounts.merge(outer, jumpCounts.getOrDefault(end, 0), Integer::sum);
          return tidy(block.body(), next);
        }
      }
    }
    Set<Label> inner = new HashSet<>(next);
    inner.add(end);
    nearBlocks.add(end);
    List<Statement> body = tidy(block.body(), inner);
    nearBlocks.removeLast();
    return body;
  }

  private static void block(Label end, List<Statement> body, List<Statement> result) {
    List<Statement> turned = endWithOnlyJump(end, body);
    int first = 0;
    while (first < turned.size() && Bodies.jumps(turned.subList(first, first + 1), end).isEmpty()) {
      result.add(turned.get(first++));
    }
    if (first < turned.size()) {
      result.add(new Block(end, turned.subList(first, turned.size())));
    }
  }

  private static void loop(Loop loop, List<Statement> body, List<Statement> result) {
    Label head = loop.head();
    Loop turned = Bodies.withBody(loop, endWithOnlyJump(head, body));
    if (Bodies.onlyBackJump(turned) != null) {
      result.add(turned);
    } else if (Bodies.jumps(body, head).isEmpty()) {
      result.add(new Block(head, List.of(new Jump(head, loop.initial()))));
      result.addAll(body);
    } else {
      List<Parameter> parameters = new ArrayList<>();
      for (Parameter parameter : head.parameters()) {
        parameters.add(new Parameter(parameter.name(), parameter.type()));
      }
      Label next = new Label("next", parameters);
      List<Statement> wrapped = new ArrayList<>();
      block(
          next,
          Bodies.replaceJumps(
              body, head, (jump, into) -> into.add(new Jump(next, jump.arguments()))),
          wrapped);
      wrapped.add(new Jump(head, List.copyOf(parameters)));
      result.add(Bodies.withBody(loop, wrapped));
    }
  }

  /** {@code if (p) {A; jump label} B → if (!p) {B} A; jump label} if B never gets to the label. */
  private static List<Statement> endWithOnlyJump(Label label, List<Statement> body) {
    if (Statement.fallsThrough(body) || Bodies.endsWithJump(body, label)) {
      return body;
    }
    for (int i = 0; i < body.size(); i++) {
      if (body.get(i) instanceof If guard
          && Bodies.isGuard(guard)
          && Bodies.endsWithJump(guard.then(), label)) {
        if (Bodies.jumps(body, label).size() > 1) {
          break;
        }
        List<Statement> turned = new ArrayList<>(body.subList(0, i));
        turned.add(
            new If(not(guard.condition(), turned), body.subList(i + 1, body.size()), List.of()));
        turned.addAll(guard.then());
        return turned;
      }
    }
    return body;
  }

  /** Appends a branch, and returns the arm that must follow it if it became a guard. */
  private static List<Statement> branch(
      Value condition, List<Statement> then, List<Statement> otherwise, List<Statement> result) {
    if (!Statement.fallsThrough(then)) {
      result.add(new If(condition, then, List.of()));
      return otherwise;
    }
    if (!Statement.fallsThrough(otherwise)) {
      result.add(new If(not(condition, result), otherwise, List.of()));
      return then;
    }
    if (!otherwise.isEmpty() && (then.isEmpty() || negated(condition) != null)) {
      result.add(new If(not(condition, result), otherwise, then));
    } else if (!then.isEmpty()) {
      result.add(new If(condition, then, otherwise));
    }
    return List.of();
  }

  private static Value not(Value truth, List<Statement> result) {
    Value opposite = negated(truth);
    if (opposite != null) {
      return opposite;
    }
    Instruction flip =
        new Instruction(
            Arithmetic.XOR, Type.BOOL, List.of(truth, Constant.TRUE), Bodies.position(truth));
    result.add(flip);
    return flip;
  }
}
