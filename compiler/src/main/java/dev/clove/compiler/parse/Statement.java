package dev.clove.compiler.parse;

import dev.clove.compiler.source.Position;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A statement or a declaration as it was written. A label is a statement of its own. */
public sealed interface Statement {
  /** A block. {@code end} is its closing brace. */
  record Compound(List<Statement> items, Position end) implements Statement {}

  /** Declares variables, typedefs, prototypes or, with no declarator, a tag. */
  record Declaration(Specifiers specifiers, List<Declared> declared) implements Statement {}

  /** One name of a {@link Declaration}. */
  record Declared(Declarator declarator, @Nullable Expression initialiser) {}

  /** A function with its body. */
  record Definition(Specifiers specifiers, Declarator declarator, Compound body)
      implements Statement {}

  /** {@code _Static_assert}. */
  record Assertion(Expression condition, String message, Position position) implements Statement {}

  /** An expression statement. */
  record Evaluate(Expression expression) implements Statement {}

  /** An {@code if} with each of its {@code else if}s. */
  record If(List<Arm> arms, @Nullable Compound otherwise) implements Statement {}

  /** One condition of an {@link If}. */
  record Arm(Expression condition, Compound body) {}

  /** Any of the three loops. */
  record Loop(
      @Nullable Statement start,
      @Nullable Expression condition,
      @Nullable Expression step,
      Compound body,
      boolean testsFirst)
      implements Statement {}

  /** A {@code switch}. */
  record Switch(Expression selector, Compound body) implements Statement {}

  /** {@code case low:}, {@code case low ... high:}, or with neither {@code default:}. */
  record Case(@Nullable Expression low, @Nullable Expression high, Position position)
      implements Statement {}

  /** A named label. */
  record Mark(String name, Position position) implements Statement {}

  /** A {@code goto}. */
  record Goto(String name, Position position) implements Statement {}

  /** {@code break} or {@code continue}. */
  record Leave(boolean isBreak, Position position) implements Statement {}

  /** A {@code return}. */
  record Return(@Nullable Expression value, Position position) implements Statement {}

  /** Asks that the next loop be unrolled, fully if there is no count. */
  record Unroll(@Nullable Expression count, Position position) implements Statement {}

  /** {@code #pragma OPENCL FP_CONTRACT}. */
  record Contract(boolean on) implements Statement {}

  /** {@code #pragma OPENCL EXTENSION cl_khr_fp16}. It holds until the next, whatever the block. */
  record HalfArithmetic(boolean on) implements Statement {}

  /** {@code #pragma pack}. Without a number, {@code bytes} is 0. */
  record Pack(boolean pushes, boolean pops, int bytes) implements Statement {}

  /**
   * A message of the parser's.
   *
   * @param skipped the names in the text that it gave up on, any of which that text may declare
   */
  record Problem(boolean isError, Position position, String message, Set<String> skipped)
      implements Statement {}
}
