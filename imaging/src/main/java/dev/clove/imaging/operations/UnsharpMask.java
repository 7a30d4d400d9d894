package dev.clove.imaging.operations;

import dev.clove.imaging.Abyss;
import dev.clove.imaging.model.Code;
import dev.clove.imaging.model.Format;
import dev.clove.imaging.model.Operation;
import dev.clove.imaging.model.Plane;
import dev.clove.imaging.model.Property;
import dev.clove.imaging.model.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sharpens by adding more of the detail that a blur takes away. */
final class UnsharpMask extends Operation {
  private static final double LEAST_THRESHOLD = 1e-4;
  private static final Code CODE = Code.of(UnsharpMask.class, "unsharp-mask.cl");
  private static final Property<Double> STD_DEV =
      Property.real("std-dev", 3, 0, Gaussian.LARGEST_DEVIATION, "The size of the detail");
  private static final Property<Double> SCALE =
      Property.real("scale", 0.5, 0, 300, "How much of the detail is added");
  private static final Property<Double> THRESHOLD =
      Property.real("threshold", 0, 0, 1, "The contrast below which detail is left alone");

  UnsharpMask() {
    super("unsharp-mask", "Sharpens", Pads.INPUT, List.of(STD_DEV, SCALE, THRESHOLD));
  }

  @Override
  protected Plane build(Values values, Plane input, @Nullable Plane aux) {
    Plane sharp = input.as(Format.LINEAR);
    Plane detail =
        sharp.combine(blur(input, values.get(STD_DEV), values), CODE.call("unsharp_detail"));
    if (values.get(THRESHOLD) > LEAST_THRESHOLD) {
      Plane edges = detail.map(CODE.call("unsharp_edges", values.get(THRESHOLD)));
      detail = detail.combine(blur(edges, 1, values), CODE.call("unsharp_masked"));
    }
    return sharp.combine(detail, CODE.call("unsharp_add", values.get(SCALE)));
  }

  private static Plane blur(Plane input, double deviation, Values values) {
    Plane pixels = input.as(Format.PREMULTIPLIED).extend(Abyss.CLAMP);
    return Gaussian.builtIn(deviation)
        .blur(pixels, deviation, deviation, values.gpu())
        .as(Format.LINEAR);
  }
}
