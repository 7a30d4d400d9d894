package dev.clove.stencil;

import dev.clove.stencil.model.Line;
import dev.clove.stencil.model.Position;
import dev.clove.stencil.model.Printer;
import dev.clove.stencil.model.Region;
import java.io.Serializable;

/** One line of a stencil. {@link Field#assign} makes the usual kind. It is immutable. */
public final class Statement implements Serializable {
  private static final long serialVersionUID = 1;

  /** The model. */
  final Line line;

  Statement(Line line) {
    this.line = line;
  }

  /** Exchanges the contents of two grids of one type and shape, without copying. */
  public static Statement swap(Field first, Field second) {
    return new Statement(new Line.Swap(first.name(), second.name(), Position.NONE));
  }

  /**
   * Computes a scalar from reductions, such as {@link Expr#sum}, and from other scalars. It stays
   * on the device, for later statements and for {@link CompiledStencil#result}.
   */
  public static Statement result(String name, Expr value) {
    return new Statement(
        new Line.Assign(Field.checked(name), Region.WHOLE, value.term, Position.NONE));
  }

  /** The statement in the text form. */
  @Override
  public String toString() {
    return Printer.print(line);
  }
}
