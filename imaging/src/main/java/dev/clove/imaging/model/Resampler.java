package dev.clove.imaging.model;

import static dev.clove.imaging.model.Call.constant;

import dev.clove.imaging.Abyss;
import dev.clove.imaging.Region;
import java.awt.geom.AffineTransform;
import java.awt.geom.NoninvertibleTransformException;
import java.awt.geom.Rectangle2D;

/**
 * Samples a plane through an affine map. Where the map shrinks, it averages what a pixel covers.
 */
final class Resampler {
  enum Sampler {
    NEAREST,
    LINEAR,
    CUBIC
  }

  private static final Code CODE = Code.of(Resampler.class, "resample.cl");
  private static final double SLACK = 1e-7;

  private Resampler() {}

  static Plane resample(Plane input, AffineTransform map, Sampler sampler, Abyss abyss) {
    double columns = map.getTranslateX();
    double rows = map.getTranslateY();
    if ((map.getType() & ~AffineTransform.TYPE_TRANSLATION) == 0
        && isWhole(columns)
        && isWhole(rows)) {
      return input.shift((int) Math.rint(columns), (int) Math.rint(rows));
    }
    Region bounds = image(map, input.bounds());
    AffineTransform back;
    try {
      back = map.createInverse();
    } catch (NoninvertibleTransformException flat) {
      return Plane.empty();
    }
    int across = samples(sampler, back.getScaleX(), back.getShearY());
    int down = samples(sampler, back.getShearX(), back.getScaleY());
    Call call =
        CODE.call(
            "resample",
            constant(sampler),
            across,
            down,
            fixed(back.getScaleX()),
            fixed(back.getShearX()),
            fixed(back.getTranslateX()),
            fixed(back.getShearY()),
            fixed(back.getScaleY()),
            fixed(back.getTranslateY()));
    return input
        .as(Format.PREMULTIPLIED)
        .extend(abyss)
        .gather(call, region -> image(back, region).grown(3, 3))
        .withBounds(bounds);
  }

  private static boolean isWhole(double distance) {
    return Math.abs(distance - Math.rint(distance)) < SLACK && Math.abs(distance) < Region.LIMIT;
  }

  /** How many samples keep within a pixel of each other, along one step in the result. */
  private static int samples(Sampler sampler, double columns, double rows) {
    return sampler == Sampler.NEAREST ? 1 : (int) Math.ceil(Math.hypot(columns, rows) - SLACK);
  }

  /** With 32 binary places, since a float cannot place a sample in a large picture. */
  private static long fixed(double value) {
    return Math.round(Math.scalb(value, 32));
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
}
