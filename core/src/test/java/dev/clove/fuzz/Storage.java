package dev.clove.fuzz;

import static dev.clove.fuzz.Code.statement;

import dev.clove.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Declarations of private arrays, structs, unions and pointers. */
final class Storage {
  private final Dice dice;
  private final Expressions expressions;
  private final Indices indices;
  private final Statements statements;

  Storage(Dice dice, Expressions expressions, Indices indices, Statements statements) {
    this.dice = dice;
    this.expressions = expressions;
    this.indices = indices;
    this.statements = statements;
  }

  void offer() {
    statements.offer(dice.among(0, 1), this::array);
    statements.offer(dice.among(0, 0, 1), this::struct);
    statements.offer(dice.among(0, 0, 1), this::union);
    statements.offer(dice.among(0, 0, 1, 2), this::pointer);
  }

  private Code values(Scope scope, Type type, int count) {
    return Code.joined(
        ", ",
        Stream.generate(() -> expressions.of(scope, type, dice.below(2))).limit(count).toList());
  }

  private Code array(Scope scope) {
    Type type = expressions.type();
    String name = statements.name("array");
    int length = dice.among(2, 3, 4, 5, 8, 20);
    String declarator = type + " " + name + "[" + length + "]";
    Code code;
    if (length <= 5 || scope.visits > 4) {
      code =
          statement(
              declarator + " = {@0};", values(scope, type, Math.min(length, dice.between(2, 5))));
    } else {
      String counter = statements.name("i");
      Scope body = scope.nested();
      body.integers.add(Bounded.of(Type.INT, 0, length - 1, true, counter));
      code =
          statement(
              "%1$s;\nfor (int %2$s = 0; %2$s < %3$d; %2$s++) %4$s[%2$s] = @0;"
                  .formatted(declarator, counter, length, name),
              expressions.of(body, type, 1));
    }
    scope.places.add(Place.array(name, type, length, "private"));
    return code;
  }

  /** An array of two structs, one of which may be copied over the other. */
  private Code struct(Scope scope) {
    Type first = expressions.type();
    Type second = expressions.type();
    String name = statements.name("record");
    Code code =
        statement(
            "struct { %1$s a; %2$s b[3]; } %3$s[2] = {{@0, {@1}}, {.b[1] = @2}};\nif (@3) %3$s[@4] = %3$s[@5];"
                .formatted(first, second, name),
            expressions.of(scope, first),
            values(scope, second, 3),
            expressions.of(scope, second),
            expressions.condition(scope, 1),
            indices.below(scope, 2),
            indices.below(scope, 2));
    scope.places.add(new Place(name + "[@0].a", first, 2, true, "private"));
    scope.places.add(Place.array(name + "[" + dice.below(2) + "].b", second, 3, "private"));
    return code;
  }

  /**
   * Integers only, as a NaN has no certain bits. Pointers to members would break aliasing rules.
   */
  private Code union(Scope scope) {
    Type whole = new Type(dice.pick(Numbers.INTEGERS.subList(4, 8)), dice.among(1, 2, 4));
    Type piece = new Type(dice.pick(Numbers.INTEGERS.subList(0, 6)), 1);
    int pieces = whole.bits() * whole.width() / piece.bits();
    String name = statements.name("overlay");
    Code code =
        statement(
            "union { %s whole; %s pieces[%d]; } %s = {@0};".formatted(whole, piece, pieces, name),
            expressions.of(scope, whole));
    scope.places.add(new Place(name + ".whole", whole, 1, true, null));
    scope.places.add(new Place(name + ".pieces[@0]", piece, pieces, true, null));
    return code;
  }

  /** A pointer into one of several objects, chosen at run time and perhaps kept in memory. */
  private Code pointer(Scope scope) {
    Place model = dice.pick(scope.places);
    if (model.space() == null) {
      return null;
    }
    List<Place> alike =
        scope.places.stream()
            .filter(
                place -> place.type().equals(model.type()) && model.space().equals(place.space()))
            .toList();
    List<Place> targets = List.of(model, dice.pick(alike), dice.pick(alike));
    int shortest =
        targets.stream()
            .mapToInt(place -> place.isArray() ? place.length() : 1)
            .min()
            .orElseThrow();
    int length = dice.between((shortest + 1) / 2, shortest);
    var parts = new ArrayList<Code>();
    for (Place target : targets) {
      parts.add(
          target.isArray()
              ? Code.fixed(
                  target.arrayName() + " + @0", indices.below(scope, target.length() - length + 1))
              : Code.fixed("&@0", expressions.access(scope, target)));
    }
    parts.add(expressions.condition(scope, 1));
    parts.add(indices.below(scope, 3));
    String name = statements.name("pointer");
    String template =
        dice.pick(
            "T *P = @3 ? @0 : @1;",
            "T *P = @0;\nif (@3) P = @1;",
            "T *P_table[3] = {@0, @1, @2};\nT *P = P_table[@4];",
            "T *P = @0, *P_other = @1;\nT **P_handle = @3 ? &P : &P_other;\n*P_handle = @2;",
            "struct { char tag; T *to; } P_boxes[3] = {{1, @0}, {2, @1}, {3, 0}};\n"
                + "T *P = P_boxes[@4].to;\nif (!P) P = @2;",
            "T *P = @0, *P_other = @1;\nfor (int P_swaps = @4; P_swaps > 0; P_swaps--) {\n"
                + "T *P_old = P;\nP = P_other;\nP_other = P_old;\n}\nhash += P == P_other;");
    scope.places.add(Place.array(name, model.type(), length, model.space()));
    return statement(
        template.replace("T", model.space() + " " + model.type()).replace("P", name),
        parts.toArray(Code[]::new));
  }
}
