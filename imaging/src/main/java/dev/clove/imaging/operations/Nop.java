package dev.clove.imaging.operations;

import dev.clove.imaging.model.Operation;
import dev.clove.imaging.model.Plane;
import dev.clove.imaging.model.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Passes its input on. Graphs use it to give a result a name. */
final class Nop extends Operation {
  Nop() {
    super("nop", "Changes nothing", Pads.INPUT, List.of());
  }

  @Override
  protected Plane build(Values values, Plane input, @Nullable Plane aux) {
    return input;
  }
}
