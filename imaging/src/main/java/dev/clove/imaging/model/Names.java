package dev.clove.imaging.model;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds what a mistyped name was meant to be. */
public final class Names {
  private Names() {}

  /** The end of a message: the nearest of {@code known}, or all of them if none is near. */
  public static String suggestion(String typed, Collection<String> known) {
    String word = typed.toLowerCase(Locale.ROOT);
    return known.stream()
        .min(
            Comparator.<String>comparingDouble(name -> remoteness(word, name))
                .thenComparing(Comparator.naturalOrder()))
        .map(
            nearest ->
                remoteness(word, nearest) <= Math.max(2, word.length() / 2)
                    ? "; did you mean '" + nearest + "'?"
                    : "; choose from " + String.join(", ", known))
        .orElse("");
  }

  /** Leaving out part of a name costs little: "gaussian" is near "gaussian-blur". */
  private static double remoteness(String typed, String name) {
    int edits = LevenshteinDistance.getDefaultInstance().apply(typed, name);
    return typed.length() > 2 && name.contains(typed) ? 1 + edits / 100.0 : edits;
  }
}
