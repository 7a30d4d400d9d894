package dev.clove.fuzz;

import static dev.clove.fuzz.Code.statement;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Branches, loops and jumps. Every loop ends, because only its head changes its counter. */
final class ControlFlow {
  private static final int MOST_VISITS = 40;

  private final Dice dice;
  private final Expressions expressions;
  private final Indices indices;
  private final Statements statements;

  ControlFlow(Dice dice, Expressions expressions, Indices indices, Statements statements) {
    this.dice = dice;
    this.expressions = expressions;
    this.indices = indices;
    this.statements = statements;
  }

  void offer() {
    offer(dice.between(1, 3), this::branch);
    offer(dice.between(0, 3), this::loop);
    offer(dice.between(0, 2), this::guardedAccess);
    offer(dice.among(0, 0, 1), this::selection);
    offer(dice.among(0, 0, 1), this::labelled);
    offer(dice.among(0, 1, 1), this::accumulation);
    statements.offer(dice.between(0, 3), this::exit);
  }

  private void offer(int weight, Function<Scope, Code> form) {
    statements.offer(weight, scope -> statements.mayNest(scope) ? form.apply(scope) : null);
  }

  private boolean uniform(Scope scope) {
    return scope.convergent ? !dice.oneIn(3) : dice.oneIn(4);
  }

  private Code condition(Scope scope, boolean uniform) {
    return uniform ? indices.condition(scope, true) : expressions.condition(scope, 2);
  }

  private Code branch(Scope scope) {
    boolean uniform = uniform(scope);
    Code condition = condition(scope, uniform);
    Code then = statements.block(scope.nested(uniform));
    return dice.oneIn(2)
        ? statement("if (@0) @1", condition, then)
        : statement("if (@0) @1 else @2", condition, then, statements.block(scope.nested(uniform)));
  }

  private Code exit(Scope scope) {
    if (scope.exits.isEmpty() || (scope.depth == 0 && !dice.oneIn(4))) {
      return null;
    }
    // Few work-items leave, so that the code behind is still run.
    Code first = condition(scope, scope.convergent || dice.oneIn(5));
    Code second =
        scope.depth > 1 && dice.oneIn(2) ? Code.fixed("1") : condition(scope, scope.convergent);
    Code jump = dice.oneIn(2) ? scope.exits.getLast() : dice.pick(scope.exits);
    return Code.unit(
        "if (@0 && @1) {\nhash += " + dice.between(1, 99) + ";\n@2}", first, second, jump);
  }

  private Code loop(Scope scope) {
    int most = Math.min(dice.among(2, 3, 4, 5, 9, 18), MOST_VISITS / scope.visits);
    if (most < 2) {
      return null;
    }
    boolean uniform = uniform(scope) || dice.oneIn(3);
    Code trips =
        dice.oneIn(3)
            ? Code.fixed(Integer.toString(most))
            : !uniform && dice.oneIn(3)
                ? Code.fixed("@0 % " + (most + 1), expressions.of(scope, Type.UINT, 1))
                : indices.fit(indices.any(scope, uniform), most + 1).code();
    Type type = dice.pick(List.of(Type.INT, Type.INT, Type.UINT, Type.ULONG));
    String counter = statements.name("i");
    Scope body = scope.nested(uniform);
    body.visits *= most;
    body.allow("continue");
    body.allow("break");
    if (!uniform && dice.oneIn(4)) {
      Bounded start = indices.fit(indices.any(scope, false), 200);
      int step = dice.among(1, 2, 16, 33);
      int end = most * step;
      body.integers.add(Bounded.of(type, 0, end - 1, false, counter));
      String head =
          "for (%1$s %2$s = @0; %2$s < %3$d; %2$s += %4$d) @1".formatted(type, counter, end, step);
      return statement(head, Code.fixed("@0 % " + end, start.code()), statements.block(body));
    }
    body.integers.add(Bounded.of(type, 0, most + 1, uniform, counter));
    String template =
        dice.pick(
            "for (T I = 0, I_end = @0; I < I_end; I++) @1",
            "for (T I = 0, I_end = @0; I != I_end; ++I) @1",
            "for (T I = @0; I > 0; I--) @1",
            "for (T I = @0; I-- > 0;) @1",
            "{\nT I = 0, I_end = @0;\nwhile (I++ < I_end) @1\nhash += I;\n}",
            "{\nT I = 0, I_end = @0;\ndo @1 while (++I < I_end);\nhash ^= I;\n}");
    return statement(
        template.replace("T", type.toString()).replace("I", counter),
        trips,
        statements.block(body));
  }

  /** A loop that updates one element of global memory, and may be left on either side of that. */
  private Code accumulation(Scope scope) {
    List<Place> outputs =
        scope.places.stream().filter(place -> "global".equals(place.space())).toList();
    int most = Math.min(9, MOST_VISITS / scope.visits);
    if (outputs.isEmpty() || most < 2) {
      return null;
    }
    Place output = dice.pick(outputs);
    Type type = output.type();
    boolean uniform = uniform(scope);
    String counter = statements.name("i");
    Scope body = scope.nested(false);
    body.visits *= most;
    body.integers.add(Bounded.of(Type.INT, 0, most, uniform, counter));
    String update = type.isReal() || !type.isSigned() ? "*I_sum += @2;" : "*I_sum ^= @2;";
    String template =
        "{\nglobal T *I_sum = &@0;\nfor (int I = 0, I_end = @1; I < I_end; I++) {\n"
            + dice.pick(
                    "U", "U", "if (@3) break;\nU", "U\nif (@3) break;", "U\nif (@3) continue;\nU")
                .replace("U", update)
            + "\n}\n}";
    return statement(
        template.replace("T", type.toString()).replace("I", counter),
        expressions.access(scope, output),
        indices.fit(indices.any(scope, uniform), most + 1).code(),
        expressions.of(body, type, 1),
        expressions.condition(body, 1));
  }

  /** An index that is out of range, or has wrapped, in the work-items that skip its use. */
  private Code guardedAccess(Scope scope) {
    List<Place> arrays = scope.places.stream().filter(Place::isArray).toList();
    if (arrays.isEmpty()) {
      return null;
    }
    Place array = dice.pick(arrays);
    Bounded position = indices.any(scope, false);
    Type type = dice.pick(List.of(Type.INT, Type.UINT, Type.UINT, Type.LONG, Type.ULONG));
    if (!position.within(-1 << 30, 1 << 30)) {
      type = type.unsigned();
    }
    String index = statements.name("j");
    Scope body = scope.nested(false);
    body.integers.add(Bounded.of(type, 0, array.length() - 1, false, index));
    var element =
        new Place(
            array.arrayName() + "[" + index + "]",
            array.type(),
            1,
            array.writable(),
            array.space());
    body.places.add(element);
    String moved = dice.pick("(T)@0 - D", "(T)@0 - D", "D - (T)@0", "(T)@0 + (N - D)");
    String template =
        ("{\nT J = "
                + moved
                + ";\nif ("
                + (type.isSigned() ? "J >= 0 && " : "")
                + "J < N) {\n@1@2\n}\n}")
            .replace("D", Integer.toString(dice.between(1, 20)))
            .replace("N", Integer.toString(array.length()))
            .replace("T", type.toString())
            .replace("J", index);
    return statement(
        template, position.code(), statements.observe(body, element), statements.block(body));
  }

  private Code selection(Scope scope) {
    boolean uniform = uniform(scope);
    Code selector =
        uniform || dice.oneIn(2)
            ? indices.fit(indices.any(scope, uniform), 8).code()
            : Code.fixed("@0 % 8", expressions.of(scope, Type.INT, 1));
    Scope body = scope.nested(uniform);
    body.allow("break");
    var labels =
        new ArrayList<>(
            List.of("default", "case 0", "case 1", "case 2", "case 3", "case 5", "case 7"));
    var cases = new ArrayList<Code>();
    for (int left = dice.between(2, 5); left > 0; left--) {
      String label = labels.remove(dice.below(labels.size()));
      cases.add(
          Code.unit(label + ": @0" + dice.pick(" break;", " break;", ""), statements.block(body)));
    }
    return statement("switch (@0) {\n@1}", selector, Code.joined("", cases));
  }

  /** Jumps out of a block, back to its start, into a branch and into a loop. */
  private Code labelled(Scope scope) {
    String label = statements.name("label");
    Scope body = scope.nested(false);
    if (scope.visits > MOST_VISITS / 3 || dice.oneIn(2)) {
      body.exits.add(statement("goto " + label + ";"));
      return statement("@0\n@1\n" + label + ":;", statements.block(body), statements.block(body));
    }
    body.visits *= 3;
    String template =
        dice.pick(
            "{\nint L_count = 0;\nL: @1\nif (++L_count < 3 && @0) goto L;\n@2\n}",
            "if (@0) goto L;\nif (hash & 4) {\n@1\nL: @2\n}",
            "{\nint L_count = 0;\nif (@0) goto L;\nfor (; L_count < 3; L_count++) {\n@1\nL: @2\n}\n}");
    return statement(
        template.replace("L", label),
        condition(scope, false),
        statements.block(body),
        statements.block(body));
  }
}
