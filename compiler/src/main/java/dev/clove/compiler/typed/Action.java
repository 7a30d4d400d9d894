package dev.clove.compiler.typed;

import dev.clove.compiler.ir.Label;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement. Its labels only name places, and {@code break} and {@code continue} are gotos. */
public sealed interface Action {
  Action NOTHING = new Sequence(List.of());

  /** Statements in order. */
  record Sequence(List<Action> actions) implements Action {}

  /** An expression whose value is dropped. */
  record Evaluate(Term term) implements Action {}

  /** Declares a private variable without a first value. */
  record Declare(Symbol symbol) implements Action {}

  /** Gives a private variable its first value. */
  record Initialise(Symbol symbol, Initialiser initialiser) implements Action {}

  /** An {@code if} with each of its {@code else if}s. */
  record Choose(List<Arm> arms, Action otherwise) implements Action {}

  /** One condition of a {@link Choose}. */
  record Arm(Term condition, Action body) {}

  /**
   * Any of the three loops.
   *
   * @param condition null if it always holds
   * @param next where {@code continue} goes
   * @param end where {@code break} goes
   * @param unroll as in {@link dev.clove.compiler.ir.Loop}
   */
  record Repeat(
      @Nullable Term condition,
      boolean testsFirst,
      Action body,
      Action step,
      Label next,
      Label end,
      int unroll)
      implements Action {}

  /** A {@code switch}, whose {@link Case}s may stand at any depth in its body. */
  record Switch(Term selector, List<Action> body, Label end) implements Action {}

  /** The label of the values from {@code low} to {@code high}, or the default label. */
  record Case(long low, long high, boolean isDefault) implements Action {}

  /** A named label. */
  record Mark(Label label) implements Action {}

  /** A jump. */
  record Goto(Label label) implements Action {}

  /** A {@code return}. */
  record Return(@Nullable Term value) implements Action {}
}
