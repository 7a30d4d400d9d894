package dev.clove.bench;

import dev.clove.Scalar;
import java.util.random.RandomGenerator;

/** What an input holds. Every device gets the same values. */
@FunctionalInterface
interface Content {
  /**
   * One component. An integer type takes the low bits of its whole part.
   *
   * @param index counts components, not vectors, and rises by one from call to call
   * @param type the component's type
   * @param random seeded alike in every run
   */
  double at(long index, Scalar type, RandomGenerator random);

  /** Floating-point numbers in [0, 1), or integers from 32 random bits. */
  static Content random() {
    return (_, type, random) ->
        switch (type) {
          case DOUBLE -> random.nextDouble();
          case HALF, FLOAT -> random.nextFloat();
          default -> random.nextInt();
        };
  }

  /** Random values from {@code low} up to {@code high}, which integers do not reach. */
  static Content between(double low, double high) {
    return (_, type, random) -> {
      double value = random.nextDouble(low, high);
      return type.isFloatingPoint() ? value : Math.floor(value);
    };
  }
}
