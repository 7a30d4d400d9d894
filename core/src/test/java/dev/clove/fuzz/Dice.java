package dev.clove.fuzz;

import java.util.List;
import java.util.SplittableRandom;

/** Seeded random choices. */
final class Dice {
  private final SplittableRandom random;

  Dice(long seed) {
    random = new SplittableRandom(seed);
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  int between(int least, int most) {
    return random.nextInt(least, most + 1);
  }

  boolean oneIn(int cases) {
    return below(cases) == 0;
  }

  long bits() {
    return random.nextLong();
  }

  <T> T pick(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  String pick(String... choices) {
    return choices[below(choices.length)];
  }

  int among(int... choices) {
    return choices[below(choices.length)];
  }

  /** An integer of this many bits, often small or at an edge, in the low bits of the result. */
  long integer(int width) {
    return switch (below(8)) {
      case 0, 1 -> between(-9, 20);
      case 2 -> (1L << below(width)) + between(-1, 1);
      case 3 -> (oneIn(2) ? 1L << (width - 1) : 0) + between(-2, 1);
      case 4 -> bits() >> between(64 - width, 63);
      default -> bits();
    };
  }

  /** A finite number, mostly of a size that survives a few products. */
  double real() {
    return switch (below(8)) {
      case 0 -> between(-4, 4);
      case 1 -> between(-40, 40) / 4.0;
      case 2 -> Math.scalb(random.nextDouble(-1, 1), between(-12, 36));
      default -> random.nextDouble(-8, 8);
    };
  }
}
