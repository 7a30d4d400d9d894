package dev.clove.stencil.model;

import java.io.Serializable;
import java.util.List;
import java.util.Locale;

/**
 * A boundary condition at one end of an axis.
 *
 * @param value what Dirichlet's ghost cells hold
 * @param width the number of ghost cells, or 0 for as many as the reads need
 */
public record Condition(Kind kind, Term value, int width) implements Serializable {
  public enum Kind {
    PERIODIC,
    NEUMANN,
    DIRICHLET;

    public String spelling() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public static Condition of(Kind kind) {
    return new Condition(kind, new Term.Constant(0), 0);
  }

  Condition withIndices(List<String> indices) {
    return new Condition(kind, value.withIndices(indices), width);
  }

  public Condition withWidth(int cells) {
    return new Condition(kind, value, cells);
  }
}
