package dev.clove.fdfd.scene;

import java.util.List;
import java.util.Locale;
import java.util.function.ToIntFunction;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Says what a misspelt word might have been. */
final class Spelling {
  private Spelling() {}

  static String advise(String word, List<String> known) {
    String typed = word.toLowerCase(Locale.ROOT);
    ToIntFunction<String> distance =
        name ->
            LevenshteinDistance.getDefaultInstance().apply(typed, name.toLowerCase(Locale.ROOT));
    int least = known.stream().mapToInt(distance).min().orElse(0);
    List<String> nearest =
        known.stream().filter(name -> distance.applyAsInt(name) == least).toList();
    return nearest.size() == 1 && least <= Math.min(3, typed.length() / 2)
        ? "did you mean '" + nearest.getFirst() + "'?"
        : "choose from " + String.join(", ", known);
  }
}
