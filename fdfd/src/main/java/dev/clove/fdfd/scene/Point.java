package dev.clove.fdfd.scene;

import java.io.Serializable;

/** A point, or a vector. */
public record Point(double x, double y, double z) implements Serializable {
  /** Refuses coordinates that are not finite. */
  public Point {
    Checks.finite("x", x);
    Checks.finite("y", y);
    Checks.finite("z", z);
  }

  /** The vector of length 1 along an axis. */
  public static Point unit(Axis axis) {
    return new Point(axis == Axis.X ? 1 : 0, axis == Axis.Y ? 1 : 0, axis == Axis.Z ? 1 : 0);
  }

  /** The coordinate on an axis. */
  public double along(Axis axis) {
    return switch (axis) {
      case X -> x;
      case Y -> y;
      case Z -> z;
    };
  }
}
