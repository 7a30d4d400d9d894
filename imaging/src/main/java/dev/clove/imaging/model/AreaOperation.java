package dev.clove.imaging.model;

import dev.clove.imaging.Abyss;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Computes each pixel from those around it. */
public abstract class AreaOperation extends Operation {
  protected AreaOperation(String name, String summary, Property<?>... properties) {
    super(name, summary, Pads.INPUT, List.of(properties));
  }

  /** Gathers and sweeps over the input, which has its format and abyss already. */
  protected abstract Plane filter(Values values, Plane input);

  protected Format format(Values values) {
    return Format.PREMULTIPLIED;
  }

  protected Abyss abyss(Values values) {
    return Abyss.CLAMP;
  }

  @Override
  protected final Plane build(Values values, Plane input, @Nullable Plane aux) {
    return filter(values, input.as(format(values)).extend(abyss(values)));
  }
}
