package dev.clove.imaging.operations;

import static dev.clove.imaging.model.Call.constant;

import dev.clove.imaging.Colour;
import dev.clove.imaging.Region;
import dev.clove.imaging.model.Call;
import dev.clove.imaging.model.Code;
import dev.clove.imaging.model.Format;
import dev.clove.imaging.model.Operation;
import dev.clove.imaging.model.Plane;
import dev.clove.imaging.model.Property;
import dev.clove.imaging.model.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Draws each block of a grid as a shape of its mean colour. */
final class Pixelize extends Operation {
  private enum Norm {
    DIAMOND,
    ROUND,
    SQUARE
  }

  private static final Code CODE = Code.of(Pixelize.class, "pixelize.cl");
  private static final Property<Norm> NORM = Property.choice("norm", Norm.SQUARE, "The shape");
  private static final Property<Integer> SIZE_X =
      Property.integer("size-x", 16, 1, Plane.LIMIT, "The width of a block");
  private static final Property<Integer> SIZE_Y =
      Property.integer("size-y", 16, 1, Plane.LIMIT, "The height of a block");
  private static final Property<Integer> OFFSET_X =
      Property.integer("offset-x", 0, "The column where a block starts");
  private static final Property<Integer> OFFSET_Y =
      Property.integer("offset-y", 0, "The row where a block starts");
  private static final Property<Double> RATIO_X =
      Property.real("ratio-x", 1, 0, 1, "The width of the shape, as a part of the block's");
  private static final Property<Double> RATIO_Y =
      Property.real("ratio-y", 1, 0, 1, "The height of the shape, as a part of the block's");
  private static final Property<Colour> BACKGROUND =
      Property.colour("background", "white", "The colour around the shapes");

  Pixelize() {
    super(
        "pixelize",
        "Draws each block in its mean colour",
        Pads.INPUT,
        List.of(NORM, SIZE_X, SIZE_Y, OFFSET_X, OFFSET_Y, RATIO_X, RATIO_Y, BACKGROUND));
  }

  @Override
  protected Plane build(Values values, Plane input, @Nullable Plane aux) {
    Region bounds = input.bounds();
    var columns = Blocks.of(values, SIZE_X, OFFSET_X, RATIO_X, bounds.x(), bounds.right());
    var rows = Blocks.of(values, SIZE_Y, OFFSET_Y, RATIO_Y, bounds.y(), bounds.bottom());
    Call draw =
        CODE.call(
            "pixelize",
            constant(values.get(NORM)),
            values.get(BACKGROUND),
            columns.size,
            rows.size,
            columns.origin,
            rows.origin,
            columns.inset(),
            rows.inset(),
            columns.shape(),
            rows.shape());
    // In the two planes of means, a position counts blocks along the axes that are done.
    return input
        .as(Format.PREMULTIPLIED)
        .gather(
            rows.mean(Axis.DOWN),
            part ->
                Region.between(
                    part.x(), rows.edge(part.y()), part.right(), rows.edge(part.bottom())))
        .gather(
            columns.mean(Axis.ACROSS),
            part ->
                Region.between(
                    columns.edge(part.x()), part.y(), columns.edge(part.right()), part.bottom()))
        .gather(
            draw,
            part ->
                Region.between(
                    columns.at(part.x()),
                    rows.at(part.y()),
                    columns.at(part.right() - 1) + 1,
                    rows.at(part.bottom() - 1) + 1));
  }

  /** The grid along one axis, over an input from {@code start} up to {@code end}. */
  private record Blocks(int size, int origin, float ratio, int start, int end) {
    static Blocks of(
        Values values,
        Property<Integer> size,
        Property<Integer> offset,
        Property<Double> ratio,
        int start,
        int end) {
      return new Blocks(
          values.get(size),
          Math.floorMod(values.get(offset), values.get(size)),
          values.get(ratio).floatValue(),
          start,
          end);
    }

    long at(int position) {
      return Math.floorDiv(position - origin, size);
    }

    /** Where the input's part of a block begins. */
    long edge(int block) {
      return Math.clamp((long) block * size + origin, start, end);
    }

    int shape() {
      return (int) Math.ceil(size * ratio);
    }

    int inset() {
      return (int) ((size - size * ratio) / 2);
    }

    Call mean(Axis axis) {
      return CODE.call("pixelize_mean", constant(axis == Axis.DOWN), size, origin, start, end);
    }
  }
}
