package dev.clove.imaging.operations;

/** SVG's blend mode "screen". */
final class Screen extends Blend {
  Screen() {
    super("screen", "Lightens the input by aux");
  }
}
