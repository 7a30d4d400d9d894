package dev.clove.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Statements by which the work-items of a group share local memory. Each has an array of its own
 * and ends with a barrier that no jump skips, so there is no race however they are nested or
 * repeated.
 */
final class Cooperation {
  private static final String BARRIER = "barrier(CLK_LOCAL_MEM_FENCE);";

  private final Dice dice;
  private final Expressions expressions;
  private final Indices indices;
  private final Statements statements;
  private final int groupSize;
  private final List<Code> declarations = new ArrayList<>();

  Cooperation(
      Dice dice, Expressions expressions, Indices indices, Statements statements, int groupSize) {
    this.dice = dice;
    this.expressions = expressions;
    this.indices = indices;
    this.statements = statements;
    this.groupSize = groupSize;
  }

  void offer() {
    offer(3, this::exchange);
    offer(dice.below(2), this::reduction);
    offer(dice.below(2), this::tally);
    offer(dice.below(2), _ -> Code.unit(BARRIER));
  }

  private void offer(int weight, Function<Scope, Code> form) {
    statements.offer(
        weight,
        scope ->
            scope.convergent && scope.depth < 4 && declarations.size() < 6
                ? form.apply(scope)
                : null);
  }

  /** The local arrays, which must be declared in the kernel's outermost block. */
  Code declarations() {
    return Code.sequence(declarations);
  }

  private String declare(Type type, int length) {
    String name = statements.name("tile");
    declarations.add(Code.unit("local " + type + " " + name + "[" + length + "];"));
    return name;
  }

  private Code exchange(Scope scope) {
    Type type = expressions.type();
    String tile = declare(type, groupSize);
    String own =
        dice.pick("member", "member", groupSize - 1 + " - member", "(member + 1) % " + groupSize);
    Place shared =
        Place.array("((local const " + type + " *)" + tile + ")", type, groupSize, "local const");
    Scope reading = scope.nested();
    reading.exits.clear();
    reading.places.add(shared);
    return Code.unit(
        tile + "[" + own + "] = @0;\n" + BARRIER + "\n@1@2\n" + BARRIER,
        expressions.of(scope, type),
        statements.observe(reading, shared),
        statements.block(reading));
  }

  private Code reduction(Scope scope) {
    Type chosen = expressions.type();
    Type type = chosen.isSigned() ? chosen.unsigned() : chosen;
    String template =
        """
        T[member] = @0;
        B
        for (int T_step = %d; T_step > 0; T_step >>= 1) {
        if (member < T_step && member + T_step < %d) T[member] += T[member + T_step];
        B
        }
        hash += fold_%s(T[0]);
        B"""
            .formatted(Integer.highestOneBit(groupSize), groupSize, type);
    return Code.unit(
        template.replace("T", declare(type, groupSize)).replace("B", BARRIER),
        expressions.of(scope, type));
  }

  private Code tally(Scope scope) {
    int bins = Math.min(groupSize, 4);
    String template =
        """
        if (member < %d) T[member] = 1000;
        B
        if (@0) atomic_%s(&T[@1], @2);
        B
        hash += T[@3];
        B"""
            .formatted(bins, dice.pick("add", "xor", "min", "max"));
    return Code.unit(
        template.replace("T", declare(Type.UINT, bins)).replace("B", BARRIER),
        expressions.condition(scope, 1),
        indices.below(scope, bins),
        expressions.of(scope, Type.UINT),
        indices.below(scope, bins));
  }
}
