package dev.clove.fdfd.yee;

import dev.clove.fdfd.Complex;

/** An electric field, each component at its own place in the cell. */
@FunctionalInterface
public interface Field {
  Complex at(int component, Cell cell);
}
