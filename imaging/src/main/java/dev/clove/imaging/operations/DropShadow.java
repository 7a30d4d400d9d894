package dev.clove.imaging.operations;

import dev.clove.imaging.Abyss;
import dev.clove.imaging.Colour;
import dev.clove.imaging.model.Code;
import dev.clove.imaging.model.Format;
import dev.clove.imaging.model.Operation;
import dev.clove.imaging.model.Plane;
import dev.clove.imaging.model.Property;
import dev.clove.imaging.model.Values;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lays the input over a blurred and moved copy of its shape. */
final class DropShadow extends Operation {
  private static final double LEAST_GROWTH = 1e-4;
  private static final Code CODE = Code.of(DropShadow.class, "dropshadow.cl");
  private static final Property<Double> X =
      Property.real("x", 20, "The shadow's distance to the right");
  private static final Property<Double> Y = Property.real("y", 20, "The shadow's distance down");
  private static final Property<Double> RADIUS =
      Property.real(
          "radius", 10, 0, Gaussian.LARGEST_DEVIATION, "The standard deviation of its blur");
  private static final Property<Neighborhood> GROW_SHAPE =
      Property.choice("grow-shape", Neighborhood.CIRCLE, "The shape by which it grows");
  private static final Property<Double> GROW_RADIUS =
      Property.real("grow-radius", 0, -100, 100, "The whole pixels by which it grows, if positive");
  private static final Property<Colour> COLOR = Property.colour("color", "black", "Its colour");
  private static final Property<Double> OPACITY =
      Property.real("opacity", 0.5, 0, 2, "The factor of its alpha");

  DropShadow() {
    super(
        "dropshadow",
        "Lays the input over its shadow",
        Pads.INPUT,
        List.of(X, Y, RADIUS, GROW_SHAPE, GROW_RADIUS, COLOR, OPACITY));
  }

  @Override
  protected Plane build(Values values, Plane input, @Nullable Plane aux) {
    double deviation = values.get(RADIUS);
    int spread = Gaussian.spread(deviation);
    Plane shape =
        grown(values, input)
            .map(
                CODE.call("dropshadow", values.get(COLOR), values.get(OPACITY)),
                Format.PREMULTIPLIED);
    Plane shadow =
        Gaussian.builtIn(deviation)
            .blur(shape, deviation, deviation, values.gpu())
            .crop(shape.bounds().grown(spread, spread));
    Plane moved =
        new Translate()
            .apply(values.forPart(Map.of("x", values.get(X), "y", values.get(Y))), shadow, null);
    return new Over().apply(values.forPart(Map.of()), moved, input);
  }

  private static Plane grown(Values values, Plane input) {
    double radius = values.get(GROW_RADIUS);
    if (radius <= LEAST_GROWTH) {
      return input;
    }
    Map<String, ?> greatest =
        Map.of(
            "radius",
            (int) radius,
            "neighborhood",
            values.get(GROW_SHAPE),
            "alpha-percentile",
            100,
            "abyss-policy",
            Abyss.NONE);
    return new MedianBlur().apply(values.forPart(greatest), input, null);
  }
}
