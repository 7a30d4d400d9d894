package dev.clove.compiler.parse;

import dev.clove.compiler.preprocess.Token;
import dev.clove.compiler.source.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression as it was written. The position of an operator is that of its sign. */
public sealed interface Expression {
  Position position();

  /** An identifier. */
  record Name(String name, Position position) implements Expression {}

  /** A number or a character constant. */
  record Literal(Token token, Position position) implements Expression {}

  /** Adjacent string literals. */
  record Text(List<Token> pieces, Position position) implements Expression {}

  /** Expressions in parentheses, with commas between them. */
  record Group(List<Expression> items, Position position) implements Expression {}

  /** A prefix operator. */
  record Unary(String operator, Expression operand, Position position) implements Expression {}

  /** {@code ++} or {@code --} after its operand. */
  record Postfix(String operator, Expression operand, Position position) implements Expression {}

  /** An infix operator, be it an assignment or a comma. */
  record Binary(String operator, Expression left, Expression right, Position position)
      implements Expression {}

  /** {@code a ? b : c} or {@code a ?: c}. */
  record Conditional(
      Expression condition, @Nullable Expression whenTrue, Expression whenFalse, Position position)
      implements Expression {}

  /** A cast, a vector literal, or with {@link Braces} a compound literal. */
  record Cast(TypeName type, Expression operand, Position position) implements Expression {}

  /** A call. */
  record Call(Expression callee, List<Expression> arguments, Position position)
      implements Expression {}

  /** {@code base[index]}. */
  record Index(Expression base, Expression index, Position position) implements Expression {}

  /** {@code base.name} or {@code base->name}. */
  record Member(Expression base, String name, boolean arrow, Position position)
      implements Expression {}

  /** {@code sizeof}, {@code _Alignof} or {@code vec_step}. An expression's type is a typeof. */
  record Measure(String keyword, TypeName type, Position position) implements Expression {}

  /** {@code __builtin_astype} or {@code __builtin_convertvector}. */
  record Retype(boolean keepsBits, Expression operand, TypeName type, Position position)
      implements Expression {}

  /** A statement expression. */
  record Statements(Statement.Compound body, Position position) implements Expression {}

  /** A list of initialisers. */
  record Braces(List<Item> items, Position position) implements Expression {}

  /** One initialiser of a list. */
  record Item(List<Designator> designators, Expression value) {}

  /** {@code .member}, or {@code [index]} with an empty member. */
  record Designator(String member, @Nullable Expression index, Position position) {}
}
