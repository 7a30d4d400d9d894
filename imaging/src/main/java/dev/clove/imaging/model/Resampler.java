package dev.clove.imaging.model;

import static dev.clove.imaging.model.Call.constant;

import dev.clove.Range;
import dev.clove.imaging.Abyss;
import dev.clove.imaging.Region;
import java.awt.geom.AffineTransform;
import java.awt.geom.NoninvertibleTransformException;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Samples a plane through an affine map. Where the map shrinks, the filter widens with it.
 *
 * @param map from positions in the input to positions in the result
 */
record Resampler(Plane input, AffineTransform map, Sampler sampler, Abyss abyss, boolean gpu) {
  enum Sampler {
    NEAREST,
    LINEAR,
    CUBIC,
    /** A cubic B-spline, which smooths. It is for {@link Splines}, and no operation offers it. */
    SPLINE
  }

  private static final Code CODE = Code.of(Resampler.class, "resample.cl");
  private static final double SLACK = 1e-7;
  private static final int ROWS_AN_ITEM = 32;
  private static final int LARGEST_SHRINKAGE = 1 << 20;

  /** The result. An input that was itself resampled in the same way is sampled only once. */
  Plane resample() {
    Resampler earlier = input.resampler();
    if (earlier != null && earlier.sampler == sampler && earlier.abyss == abyss) {
      var both = new AffineTransform(map);
      both.concatenate(earlier.map);
      return new Resampler(earlier.input, both, sampler, abyss, gpu).resample();
    }
    return pixels().madeBy(this);
  }

  private Plane pixels() {
    if (isShift(map.getScaleX(), map.getShearX(), map.getTranslateX())
        && isShift(map.getScaleY(), map.getShearY(), map.getTranslateY())) {
      return input.shift(
          (int) Math.rint(map.getTranslateX()), (int) Math.rint(map.getTranslateY()));
    }
    AffineTransform back;
    try {
      back = map.createInverse();
    } catch (NoninvertibleTransformException flat) {
      return Plane.empty();
    }
    Region bounds = input.bounds();
    var u =
        new Coordinate(
            back.getScaleX(), back.getShearX(), back.getTranslateX(), bounds.x(), bounds.right());
    var v =
        new Coordinate(
            back.getShearY(), back.getScaleY(), back.getTranslateY(), bounds.y(), bounds.bottom());
    return sample(u, v).crop(image(map, bounds));
  }

  private static boolean isShift(double scale, double shear, double distance) {
    return Math.abs(scale - 1) + Math.abs(shear) < 1e-12
        && Math.abs(distance - Math.rint(distance)) < SLACK
        && Math.abs(distance) < Plane.LIMIT;
  }

  private Plane sample(Coordinate u, Coordinate v) {
    UnaryOperator<Region> needs =
        part -> Region.between(first(u, part), first(v, part), last(u, part), last(v, part));
    if (sampler == Sampler.NEAREST) {
      return input.extend(abyss).gather(call("resample_nearest", u, v), needs);
    }
    Plane pixels = input.as(Format.PREMULTIPLIED).extend(abyss);
    if (u.perRow != 0 || v.perColumn != 0) {
      return pixels.gather(call("resample_area", u, v), needs);
    }
    // A GPU reads scattered pixels slowly, so it goes across whichever has fewer rows.
    return gpu && v.step() > 1 ? across(down(pixels, v), u) : down(across(pixels, u), v);
  }

  /** Scales premultiplied pixels that have their abyss already, and gives no bounds a meaning. */
  Plane scale() {
    var u = new Coordinate(1 / map.getScaleX(), 0, 0, 0, 0);
    var v = new Coordinate(0, 1 / map.getScaleY(), 0, 0, 0);
    Plane rows = u.step() == 1 ? input : across(input, u);
    return v.step() == 1 ? rows : down(rows, v);
  }

  private Plane across(Plane pixels, Coordinate u) {
    UnaryOperator<Region> needs =
        part -> Region.between(first(u, part), part.y(), last(u, part), part.bottom());
    return gpu
        ? pixels.gather(call("resample_across", u), needs)
        : pixels.sweepByChannel(
            call("resample_columns", u)
                .define("RESAMPLE_ROWS", ROWS_AN_ITEM)
                .define("RESAMPLE_SAMPLER", sampler.ordinal())
                .define("RESAMPLE_SHRINKS", u.shrinks() ? 1 : 0)
                .define("RESAMPLE_FADES", fades(u) ? 1 : 0),
            needs,
            part -> Range.of(4L * part.width() * Math.ceilDiv(part.height(), ROWS_AN_ITEM)));
  }

  private Plane down(Plane pixels, Coordinate v) {
    return pixels.gather(
        call("resample_down", v),
        part -> Region.between(part.x(), first(v, part), part.right(), last(v, part)));
  }

  private Call call(String function, Coordinate... coordinates) {
    List<Object> arguments = new ArrayList<>(List.of(constant(sampler)));
    for (Coordinate along : coordinates) {
      arguments.addAll(
          List.of(
              fixed(along.perColumn),
              fixed(along.perRow),
              fixed(along.at(0, 0)),
              along.step(),
              reach(along),
              constant(along.shrinks()),
              constant(fades(along)),
              along.start,
              along.end));
    }
    return CODE.call(function, arguments.toArray());
  }

  private boolean fades(Coordinate along) {
    return along.shrinks() && abyss == Abyss.NONE;
  }

  /** With 32 binary places, since a float cannot place a sample in a large picture. */
  private static long fixed(double value) {
    return Math.round(Math.scalb(value, 32));
  }

  /** The distance, in pixels of the input, at which the filter of {@code resample.cl} ends. */
  private double reach(Coordinate along) {
    double stretch = Math.max(1, along.step() - 1);
    double spread = Math.clamp(along.step() - 1, 0, 0.5);
    return switch (sampler) {
      case NEAREST -> 0;
      case LINEAR -> stretch + spread;
      case CUBIC -> 2 * stretch + spread;
      case SPLINE -> 2 * Math.max(1, along.step());
    };
  }

  private long first(Coordinate along, Region part) {
    return (long) Math.floor(along.middle(part) - along.extent(part) - reach(along)) - 1;
  }

  private long last(Coordinate along, Region part) {
    return (long) Math.ceil(along.middle(part) + along.extent(part) + reach(along)) + 2;
  }

  private static Region image(AffineTransform map, Region region) {
    if (region.isEmpty() || region.isUnbounded()) {
      return region.isEmpty() ? region : Region.UNBOUNDED;
    }
    Rectangle2D box =
        map.createTransformedShape(
                new Rectangle2D.Double(region.x(), region.y(), region.width(), region.height()))
            .getBounds2D();
    return Region.between(
        (long) Math.floor(box.getMinX() + SLACK), (long) Math.floor(box.getMinY() + SLACK),
        (long) Math.ceil(box.getMaxX() - SLACK), (long) Math.ceil(box.getMaxY() - SLACK));
  }

  /** One of the input's axes, on which it lies from {@code start} up to {@code end}. */
  private record Coordinate(double perColumn, double perRow, double offset, int start, int end) {
    Coordinate {
      if (!(Math.hypot(perColumn, perRow) <= LARGEST_SHRINKAGE)) {
        throw new IllegalArgumentException(
            "a picture cannot be made more than " + LARGEST_SHRINKAGE + " times smaller");
      }
    }

    /** Where the centre of a pixel of the result comes from. */
    double at(double column, double row) {
      return perColumn * (column + 0.5) + perRow * (row + 0.5) + offset;
    }

    /** The pixels of the input for each one of the result. */
    double step() {
      return Math.hypot(perColumn, perRow);
    }

    boolean shrinks() {
      return step() > 1 + SLACK;
    }

    double middle(Region part) {
      return at(part.x() + (part.width() - 1) / 2.0, part.y() + (part.height() - 1) / 2.0);
    }

    /** From the middle to the furthest pixel. */
    double extent(Region part) {
      return (Math.abs(perColumn) * (part.width() - 1) + Math.abs(perRow) * (part.height() - 1))
          / 2;
    }
  }
}
