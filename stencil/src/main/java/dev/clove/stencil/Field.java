package dev.clove.stencil;

import dev.clove.stencil.model.Line;
import dev.clove.stencil.model.Position;
import dev.clove.stencil.model.Term;
import dev.clove.stencil.parse.Tokens;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A grid's name in a formula. It is bound to a {@link Grid} when the stencil is compiled.
 *
 * @param name letters, digits and underscores, not starting with a digit
 */
public record Field(String name) implements Serializable {
  /** Refuses, with an {@link IllegalArgumentException}, a name that the text form cannot spell. */
  public Field {
    name = checked(name);
  }

  static String checked(String name) {
    if (!Tokens.isName(name)) {
      throw new IllegalArgumentException(
          "a name is a letter and then letters, digits and underscores, not '" + name + "'");
    }
    return name;
  }

  /** The value at the current point, whatever the grid's rank. */
  public Expr here() {
    return new Expr(new Term.Name(name, Position.NONE));
  }

  /** The value at these offsets from the current point, one for each axis. */
  public Expr shifted(int... offsets) {
    return at(
        IntStream.range(0, offsets.length)
            .mapToObj(axis -> shift(Expr.index(axis), offsets[axis]))
            .toArray(Expr[]::new));
  }

  static Expr shift(Expr subscript, int offset) {
    return offset == 0
        ? subscript
        : offset < 0 ? subscript.minus(-(double) offset) : subscript.plus(offset);
  }

  /**
   * The value at these subscripts, each of the form {@code (a * index + b) / c} with whole numbers.
   * A negative constant counts from the end.
   */
  public Expr at(Expr... subscripts) {
    return new Expr(
        new Term.Read(
            name,
            Arrays.stream(subscripts).map(subscript -> subscript.term).toList(),
            Position.NONE));
  }

  /**
   * The statement that computes a formula at every point of a domain, and then writes them here.
   */
  public Statement assign(Domain domain, Expr value) {
    return new Statement(new Line.Assign(name, domain.region, value.term, Position.NONE));
  }
}
