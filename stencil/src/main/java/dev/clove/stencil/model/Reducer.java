package dev.clove.stencil.model;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The ways to reduce the values on a domain to one. */
public enum Reducer {
  SUM,
  MEAN,
  MIN,
  MAX,
  NORM1,
  NORM2,
  NORMINF;

  /** The reducer of this name in the text form, where {@code norm} is the 2-norm. */
  public static Optional<Reducer> named(String name) {
    return name.equals("norm")
        ? Optional.of(NORM2)
        : Arrays.stream(values()).filter(reducer -> reducer.spelling().equals(name)).findFirst();
  }

  public String spelling() {
    return name().toLowerCase(Locale.ROOT);
  }
}
