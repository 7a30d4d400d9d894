package dev.clove.compiler.parse;

import dev.clove.compiler.preprocess.Token;
import dev.clove.compiler.source.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A name, and the way from its specifiers' type to its own.
 *
 * @param name empty if the declarator is abstract
 * @param derivations in the order in which they apply: {@code *a[2]} is a pointer, then an array
 */
public record Declarator(
    String name, List<Derivation> derivations, List<Attribute> attributes, Position position) {
  /** Its parameter list, if it declares a function. */
  public @Nullable FunctionOf function() {
    return !derivations.isEmpty() && derivations.getLast() instanceof FunctionOf function
        ? function
        : null;
  }

  /** One step from a type to another. */
  public sealed interface Derivation {}

  /** A star, and the qualifiers after it. */
  public record PointerTo(List<Token> qualifiers) implements Derivation {}

  /** Square brackets. */
  public record ArrayOf(@Nullable Expression length, Position position) implements Derivation {}

  /** A parameter list. */
  public record FunctionOf(List<TypeName> parameters) implements Derivation {}
}
