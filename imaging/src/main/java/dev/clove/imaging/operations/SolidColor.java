package dev.clove.imaging.operations;

import dev.clove.imaging.Colour;
import dev.clove.imaging.model.Code;
import dev.clove.imaging.model.Format;
import dev.clove.imaging.model.Plane;
import dev.clove.imaging.model.Property;
import dev.clove.imaging.model.SourceOperation;
import dev.clove.imaging.model.Values;

/** One colour, over the whole plane. */
final class SolidColor extends SourceOperation {
  private static final Code CODE = Code.of(SolidColor.class, "color.cl");
  private static final Property<Colour> VALUE = Property.colour("value", "black", "The colour");

  SolidColor() {
    super("color", "One colour, without end", VALUE, SourceFormat.FORMAT);
  }

  @Override
  protected Plane source(Values values) {
    Plane pixels = Plane.generate(CODE.call("solid_color", values.get(VALUE)), Format.LINEAR);
    return SourceFormat.reduce(values, pixels);
  }
}
