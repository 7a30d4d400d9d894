package dev.clove.stencil.multigrid;

import dev.clove.stencil.Grid;

/** A quantity that is given over the box. */
sealed interface Coefficient {
  Coefficient ZERO = new Uniform(0);

  record Uniform(double value) implements Coefficient {}

  record Varying(Grid nodes) implements Coefficient {}
}
