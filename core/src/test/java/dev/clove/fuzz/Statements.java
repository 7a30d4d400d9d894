package dev.clove.fuzz;

import static dev.clove.fuzz.Code.statement;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Blocks and simple statements. Each function has a {@code uint hash}, into which every variable is
 * folded before it goes out of scope, so no computation is dead.
 */
final class Statements {
  private final Dice dice;
  private final Expressions expressions;
  private final Indices indices;
  private final List<Function<Scope, Code>> forms = new ArrayList<>();
  private int names;
  private int budget;

  Statements(Dice dice, Expressions expressions, Indices indices) {
    this.dice = dice;
    this.expressions = expressions;
    this.indices = indices;
    offer(4, this::assignment);
    offer(2, this::declaration);
    offer(1, scope -> observe(scope, dice.pick(scope.places)));
  }

  /** Adds a form of statement, which gives null where it does not fit. */
  void offer(int weight, Function<Scope, Code> form) {
    for (int i = 0; i < weight; i++) {
      forms.add(form);
    }
  }

  String name(String stem) {
    return stem + names++;
  }

  /** Statements, about {@code count} with the nested ones, whose declarations stay in scope. */
  Code run(Scope scope, int count) {
    budget = count;
    var statements = new ArrayList<Code>();
    while (budget > 0) {
      statements.add(any(scope));
    }
    return Code.sequence(statements);
  }

  /** A few statements in braces. */
  Code block(Scope outer) {
    Scope scope = outer.nested();
    scope.depth = outer.depth;
    var statements = new ArrayList<Code>();
    for (int left = budget > 0 ? dice.between(1, 4) : 1; left > 0; left--) {
      statements.add(any(scope));
    }
    for (Place place :
        List.copyOf(scope.places.subList(outer.places.size(), scope.places.size()))) {
      statements.add(observe(scope, place));
    }
    return Code.fixed("{\n@0}", Code.sequence(statements));
  }

  /** Whether there is room for a statement with blocks in it. */
  boolean mayNest(Scope scope) {
    return budget > 0 && scope.depth < 5;
  }

  private Code any(Scope scope) {
    Code statement = null;
    while (statement == null) {
      statement = dice.pick(forms).apply(scope);
    }
    budget--;
    return statement;
  }

  Code observe(Scope scope, Place place) {
    return statement(
        "hash = hash * 31 + fold_" + place.type() + "(@0);", expressions.access(scope, place));
  }

  Code declaration(Scope scope) {
    Type type = expressions.type();
    String name = name("v");
    Code code = statement(type + " " + name + " = @0;", expressions.of(scope, type));
    scope.places.add(Place.variable(name, type));
    return code;
  }

  private Code assignment(Scope scope) {
    Place place = dice.pick(scope.places.stream().filter(Place::writable).toList());
    Type type = place.type();
    if (place.isArray() && !type.isVector() && place.length() >= 4 && dice.oneIn(3)) {
      int width = dice.between(2, 4);
      return statement(
          "vstore" + width + "(@0, @1, " + place.arrayName() + ");",
          expressions.of(scope, type.withWidth(width)),
          indices.below(scope, place.length() / width));
    }
    Code target = expressions.access(scope, place);
    if (type.isVector() && dice.oneIn(3)) {
      int width = dice.pick(Type.WIDTHS.stream().filter(w -> w <= place.type().width()).toList());
      target = Code.fixed("@0" + expressions.swizzle(type, width, true), target);
      type = type.withWidth(width);
    }
    String operator =
        type.isReal()
            ? dice.pick("=", "+=", "-=")
            : type.isSigned() ? dice.pick("=", "^=", "^=") : dice.pick("=", "+=", "-=", "^=");
    return statement("@0 " + operator + " @1;", target, expressions.of(scope, type));
  }
}
