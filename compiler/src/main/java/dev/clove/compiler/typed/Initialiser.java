package dev.clove.compiler.typed;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * An object's first value.
 *
 * @param parts values by byte offset, each a scalar, a vector or a whole struct; the rest is zero
 */
public record Initialiser(NavigableMap<Long, Term> parts) {
  public static Initialiser of(Term whole) {
    return new Initialiser(new TreeMap<>(Map.of(0L, whole)));
  }
}
