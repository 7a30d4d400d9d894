package dev.clove.imaging.operations;

import static dev.clove.imaging.model.Call.constant;

import dev.clove.Range;
import dev.clove.imaging.Abyss;
import dev.clove.imaging.Region;
import dev.clove.imaging.model.AreaOperation;
import dev.clove.imaging.model.Code;
import dev.clove.imaging.model.Format;
import dev.clove.imaging.model.Plane;
import dev.clove.imaging.model.Property;
import dev.clove.imaging.model.Values;
import java.util.function.UnaryOperator;

/**
 * A percentile of each channel around a pixel. A neighbour's colour counts as much as its alpha.
 */
final class MedianBlur extends AreaOperation {

  private static final Code CODE = Code.of(MedianBlur.class, "median-blur.cl");
  private static final Code HISTOGRAM = Code.of(MedianBlur.class, "median-histogram.cl");

  /** Beyond this radius, keeping a histogram is cheaper than searching each neighbourhood. */
  private static final int LARGEST_SEARCHED = 7;

  /** The rows that share a histogram. */
  private static final int RUN = 128;

  private static final Property<Neighborhood> NEIGHBORHOOD =
      Property.choice("neighborhood", Neighborhood.CIRCLE, "The shape around a pixel");
  private static final Property<Integer> RADIUS =
      Property.integer(
          "radius", 3, -400, 400, "Its radius. A negative one counts percentiles from the top");
  private static final Property<Double> PERCENTILE =
      Property.real("percentile", 50, 0, 100, "The percentile of the colours");
  private static final Property<Double> ALPHA_PERCENTILE =
      Property.real("alpha-percentile", 50, 0, 100, "The percentile of alpha");
  private static final Property<Abyss> ABYSS_POLICY =
      Property.choice(
          "abyss-policy", Abyss.CLAMP, "What lies beyond the input. With none, the result grows");
  private static final Property<Boolean> HIGH_PRECISION =
      Property.flag("high-precision", false, "Ranks the values as they are, not as 8-bit sRGB");

  MedianBlur() {
    super(
        "median-blur",
        "The median, or another percentile, around each pixel",
        NEIGHBORHOOD,
        RADIUS,
        PERCENTILE,
        ALPHA_PERCENTILE,
        ABYSS_POLICY,
        HIGH_PRECISION);
  }

  @Override
  protected Plane filter(Values values, Plane input) {
    int radius = Math.abs(values.get(RADIUS));
    boolean precise = values.get(HIGH_PRECISION);
    int[] outline = values.get(NEIGHBORHOOD).outline(radius);
    long colour = share(values, PERCENTILE);
    long alpha = share(values, ALPHA_PERCENTILE);
    Plane ranked = precise ? input : input.map(CODE.call("median_levels"));
    UnaryOperator<Region> needs = region -> region.grown(radius, radius);
    Plane result =
        precise || radius <= LARGEST_SEARCHED
            ? ranked.gather(
                CODE.call("median_search", constant(precise), radius, outline, colour, alpha),
                needs)
            : ranked.sweep(
                HISTOGRAM.call("median_histogram", RUN, radius, outline, colour, alpha),
                needs,
                region -> Range.of(region.width(), Math.ceilDiv(region.height(), RUN)));
    return abyss(values) == Abyss.NONE ? result.withBounds(needs.apply(input.bounds())) : result;
  }

  /** A percentile as a fraction with 32 binary places. */
  private static long share(Values values, Property<Double> property) {
    double percent = values.get(RADIUS) < 0 ? 100 - values.get(property) : values.get(property);
    return (long) Math.scalb(percent / 100, 32);
  }

  @Override
  protected Format format(Values values) {
    return values.get(HIGH_PRECISION) ? Format.LINEAR : Format.PERCEPTUAL;
  }

  @Override
  protected Abyss abyss(Values values) {
    return values.get(ABYSS_POLICY);
  }
}
