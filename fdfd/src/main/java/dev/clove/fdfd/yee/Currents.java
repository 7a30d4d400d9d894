package dev.clove.fdfd.yee;

import dev.clove.fdfd.Complex;
import java.util.function.BiConsumer;

/** Builds a current density. */
final class Currents {
  private final Medium medium;
  private final BiConsumer<Long, Complex> density;

  /** {@code density} adds a value at a flat index. */
  Currents(Medium medium, BiConsumer<Long, Complex> density) {
    this.medium = medium;
    this.density = density;
  }

  /** Which components of E hold the total field, and not only the scattered one. */
  @FunctionalInterface
  interface Lit {
    boolean test(int component, Cell cell);
  }

  void add(int component, Cell cell, Complex value) {
    if (!value.isZero() && !medium.isFixed(component, cell)) {
      density.accept(medium.mesh().index(component, cell), value);
    }
  }

  /**
   * Adds, in one cell, the current that makes an incident field appear where it is lit and nowhere
   * else. With Q for that mask and A for Maxwell's operator, −iωJ = (AQ − QA) E.
   */
  void launch(Field incident, Lit lit, Cell cell) {
    for (int component = 0; component < 3; component++) {
      boolean here = lit.test(component, cell);
      Field beyond =
          (other, at) ->
              lit.test(other, at) == here
                  ? Complex.ZERO
                  : incident.at(other, at).times(here ? -1 : 1);
      add(component, cell, medium.curlOfMagnetic(beyond, component, cell));
    }
  }
}
