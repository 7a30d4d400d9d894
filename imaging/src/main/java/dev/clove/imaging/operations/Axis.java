package dev.clove.imaging.operations;

/** The direction of one pass of a separable filter. */
enum Axis {
  ACROSS,
  DOWN
}
