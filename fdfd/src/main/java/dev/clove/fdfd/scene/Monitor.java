package dev.clove.fdfd.scene;

import java.io.Serializable;

/** A surface through which the net power is measured. It moves to the nearest grid lines. */
public sealed interface Monitor extends Serializable {
  /** Its column in the spectrum. */
  String name();

  /** The power that crosses {@code window} of a plane in {@code direction}. */
  record Plane(String name, Direction direction, double position, Region window)
      implements Monitor {
    /** Refuses a blank name, and drops the window's bounds along the direction. */
    public Plane {
      Checks.name(name);
      Checks.finite("a monitor's position", position);
      window = window.with(direction.axis(), Span.ALL);
    }

    /** The whole plane. */
    public Plane(String name, Direction direction, double position) {
      this(name, direction, position, Region.ALL);
    }
  }

  /** The power that leaves a closed box, or with {@code inward} enters it and is absorbed. */
  record Box(String name, Region region, boolean inward) implements Monitor {
    /** Refuses a blank name. */
    public Box {
      Checks.name(name);
    }

    /** The power that leaves. */
    public Box(String name, Region region) {
      this(name, region, false);
    }
  }
}
