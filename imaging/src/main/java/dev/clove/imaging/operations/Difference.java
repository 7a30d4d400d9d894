package dev.clove.imaging.operations;

/** SVG's blend mode "difference". */
final class Difference extends Blend {
  Difference() {
    super("difference", "The distance between the input and aux");
  }
}
