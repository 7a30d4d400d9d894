package dev.clove.compiler.ir;

import java.util.List;

/**
 * Runs one of two bodies on a scalar truth value. It gives no value: arms that do jump to the end
 * of a {@link Block} around it.
 */
public record If(Value condition, List<Statement> then, List<Statement> otherwise)
    implements Statement {
  public If {
    then = List.copyOf(then);
    otherwise = List.copyOf(otherwise);
  }
}
