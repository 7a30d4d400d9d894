package dev.clove.imaging.model;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.IntStream;

/** Finds what a mistyped name was meant to be. */
public final class Names {
  private Names() {}

  /** The end of a message that names the nearest of {@code known}, if there is any. */
  public static String suggestion(String typed, Collection<String> known) {
    String word = typed.toLowerCase(Locale.ROOT);
    return known.stream()
        .min(
            Comparator.<String>comparingDouble(name -> remoteness(word, name))
                .thenComparing(Comparator.naturalOrder()))
        .map(name -> "; did you mean '" + name + "'?")
        .orElse("");
  }

  /** Leaving out part of a name costs little: "gaussian" is near "gaussian-blur". */
  private static double remoteness(String typed, String name) {
    int edits = edits(typed, name);
    return typed.length() > 2 && name.contains(typed) ? 1 + edits / 100.0 : edits;
  }

  /** Levenshtein's distance. */
  private static int edits(String from, String to) {
    int[] row = IntStream.rangeClosed(0, to.length()).toArray();
    for (int i = 0; i < from.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 1; j < row.length; j++) {
        int replaced = diagonal + (from.charAt(i) == to.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[to.length()];
  }
}
