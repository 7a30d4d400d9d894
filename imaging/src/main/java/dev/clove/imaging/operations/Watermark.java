package dev.clove.imaging.operations;

import dev.clove.imaging.Region;
import dev.clove.imaging.model.Format;
import dev.clove.imaging.model.Operation;
import dev.clove.imaging.model.Plane;
import dev.clove.imaging.model.Property;
import dev.clove.imaging.model.Values;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lays {@code aux} over the input at a place that suits a picture of any size. */
final class Watermark extends Operation {
  /** Row by row, in a grid of three by three. */
  enum Anchor {
    TOP_LEFT,
    TOP,
    TOP_RIGHT,
    LEFT,
    CENTER,
    RIGHT,
    BOTTOM_LEFT,
    BOTTOM,
    BOTTOM_RIGHT
  }

  private static final Property<Anchor> ANCHOR =
      Property.choice("anchor", Anchor.BOTTOM_RIGHT, "Where on the input aux lies");
  private static final Property<Integer> MARGIN =
      Property.integer("margin", 16, 0, Plane.LIMIT, "The pixels between aux and the edge");
  private static final Property<Double> SIZE =
      Property.real(
          "size", 1, 0, 1, "The share of the input's width and height that aux shrinks to fit");

  Watermark() {
    super(
        "watermark",
        "Lays aux in a corner of the input, at an edge or in the middle",
        Pads.INPUT_AND_AUX,
        List.of(ANCHOR, MARGIN, SIZE));
  }

  @Override
  protected Plane build(Values values, Plane input, @Nullable Plane aux) {
    if (aux == null) {
      throw new IllegalArgumentException(
          "watermark needs an aux, such as aux=[ load path=logo.png ]");
    }
    Region picture = input.bounds();
    if (picture.isUnbounded() || aux.bounds().isUnbounded()) {
      throw new IllegalArgumentException(
          "watermark needs the sizes of its input and aux, but one is unbounded: crop it first");
    }
    int margin = values.get(MARGIN);
    int width = room(picture.width(), margin, values.get(SIZE));
    int height = room(picture.height(), margin, values.get(SIZE));
    Plane mark = Fit.within(width, height, aux, values).as(Format.PREMULTIPLIED).apart();
    int cell = values.get(ANCHOR).ordinal();
    Plane placed =
        mark.shift(
            picture.x() + offset(cell % 3, picture.width() - mark.bounds().width(), margin),
            picture.y() + offset(cell / 3, picture.height() - mark.bounds().height(), margin));
    return new Over().apply(values.forPart(Map.of()), input, placed).withBounds(picture);
  }

  /** On a small picture the margins give way, so that half of the side is left. */
  private static int room(int side, int margin, double share) {
    return Math.max(1, Math.min((int) (share * side), Math.max(side - 2 * margin, side / 2)));
  }

  private static int offset(int third, int spare, int margin) {
    int gap = Math.min(margin, spare / 2);
    return switch (third) {
      case 0 -> gap;
      case 1 -> spare / 2;
      default -> spare - gap;
    };
  }
}
