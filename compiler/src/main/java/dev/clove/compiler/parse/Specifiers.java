package dev.clove.compiler.parse;

import dev.clove.compiler.preprocess.Token;
import dev.clove.compiler.source.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a declaration says before its declarators.
 *
 * @param keywords in their plain spelling: {@code global} for {@code __global}
 * @param base the type, unless it is made of keywords such as {@code unsigned int}
 */
public record Specifiers(
    List<Token> keywords, @Nullable Base base, List<Attribute> attributes, Position position) {
  public boolean has(String keyword) {
    for (Token token : keywords) {
      if (token.text().equals(keyword)) {
        return true;
      }
    }
    return false;
  }

  /** A type that is not a keyword. */
  public sealed interface Base {}

  /** A typedef name, or an unknown name where a type must be. */
  public record Named(String name, Position position) implements Base {}

  /** A struct or a union. Its tag may be empty, and only its definition has members. */
  public record Aggregate(
      boolean isUnion,
      String tag,
      @Nullable List<Statement.Declaration> members,
      List<Attribute> attributes,
      Position position)
      implements Base {}

  /** An enum. Its tag may be empty, and only its definition has constants. */
  public record Enumeration(
      String tag,
      @Nullable List<Enumerator> constants,
      List<Attribute> attributes,
      Position position)
      implements Base {}

  /** One constant of an enum. */
  public record Enumerator(String name, @Nullable Expression value, Position position) {}

  /** {@code typeof} an expression. */
  public record OfExpression(Expression expression) implements Base {}

  /** {@code typeof} a type. */
  public record OfType(TypeName type) implements Base {}
}
