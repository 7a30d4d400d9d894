package dev.clove.check;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Tells barriers which loops they are in. A step on a loop's way out is not in it, since work-items
 * may come there from any round.
 */
final class Rounds {
  private Rounds() {}

  /** Gives the counter to those of the latest steps that can lead back to the loop's head. */
  static void count(List<Step> steps, int head, int counter) {
    var returning = new BitSet();
    returning.set(head);
    for (int known = 0; known < returning.cardinality(); ) {
      known = returning.cardinality();
      for (int at = steps.size() - 1; at > head; at--) {
        Step step = steps.get(at);
        returning.set(
            at,
            switch (step.code) {
              case JUMP, REPEAT -> returning.get(step.target);
              case BRANCH -> returning.get(step.target) || returning.get(at + 1);
              case RETURN -> false;
              default -> returning.get(at + 1);
            });
      }
    }
    returning.stream()
        .mapToObj(steps::get)
        .filter(Step::mayWait)
        .forEach(
            step ->
                step.rounds =
                    IntStream.concat(IntStream.of(counter), Arrays.stream(step.rounds)).toArray());
  }
}
