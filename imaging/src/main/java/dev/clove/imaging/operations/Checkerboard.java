package dev.clove.imaging.operations;

import dev.clove.imaging.Colour;
import dev.clove.imaging.model.Code;
import dev.clove.imaging.model.Format;
import dev.clove.imaging.model.Plane;
import dev.clove.imaging.model.Property;
import dev.clove.imaging.model.SourceOperation;
import dev.clove.imaging.model.Values;

/** Cells of two colours, over the whole plane. */
final class Checkerboard extends SourceOperation {
  private static final Code CODE = Code.of(Checkerboard.class, "checkerboard.cl");
  private static final Property<Integer> X =
      Property.integer("x", 16, 1, Integer.MAX_VALUE, "The width of a cell");
  private static final Property<Integer> Y =
      Property.integer("y", 16, 1, Integer.MAX_VALUE, "The height of a cell");
  private static final Property<Integer> X_OFFSET =
      Property.integer("x-offset", 0, "The column where a cell starts");
  private static final Property<Integer> Y_OFFSET =
      Property.integer("y-offset", 0, "The row where a cell starts");
  private static final Property<Colour> COLOR1 =
      Property.colour("color1", "black", "The colour of that cell");
  private static final Property<Colour> COLOR2 =
      Property.colour("color2", "white", "The colour of its neighbours");

  Checkerboard() {
    super(
        "checkerboard",
        "Cells of two colours, without end",
        X,
        Y,
        X_OFFSET,
        Y_OFFSET,
        COLOR1,
        COLOR2,
        SourceFormat.FORMAT);
  }

  @Override
  protected Plane source(Values values) {
    int width = values.get(X);
    int height = values.get(Y);
    int left = values.get(X_OFFSET);
    int top = values.get(Y_OFFSET);
    boolean swapped = ((Math.floorDiv(left, width) ^ Math.floorDiv(top, height)) & 1) != 0;
    Plane pixels =
        Plane.generate(
            CODE.call(
                "checkerboard",
                width,
                height,
                Math.floorMod(left, width),
                Math.floorMod(top, height),
                values.get(swapped ? COLOR2 : COLOR1),
                values.get(swapped ? COLOR1 : COLOR2)),
            Format.LINEAR);
    return SourceFormat.reduce(values, pixels);
  }
}
