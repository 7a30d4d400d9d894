package dev.clove.imaging.operations;

import java.util.stream.IntStream;

/** The shape of the pixels within a radius of a centre. */
enum Neighborhood {
  SQUARE,
  CIRCLE,
  DIAMOND;

  /** How far each row reaches from the middle, top row first. Columns reach just as far. */
  int[] outline(int radius) {
    return IntStream.rangeClosed(-radius, radius)
        .map(
            row ->
                switch (this) {
                  case SQUARE -> radius;
                  case CIRCLE -> (int) Math.sqrt(radius * (radius + 1) - row * row);
                  case DIAMOND -> radius - Math.abs(row);
                })
        .toArray();
  }
}
