package dev.clove.imaging.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes pixels from nothing. */
public abstract class SourceOperation extends Operation {
  protected SourceOperation(String name, String summary, Property<?>... properties) {
    super(name, summary, Pads.NONE, List.of(properties));
  }

  protected abstract Plane source(Values values);

  @Override
  protected final Plane build(Values values, Plane input, @Nullable Plane aux) {
    return source(values);
  }
}
