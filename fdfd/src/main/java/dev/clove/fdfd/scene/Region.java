package dev.clove.fdfd.scene;

import java.io.Serializable;

/** A box with faces across the axes: {@code Region.ALL.y(-250, 250).z(0, 220)} is endless in x. */
public record Region(Span x, Span y, Span z) implements Serializable {
  /** All of space. */
  public static final Region ALL = new Region(Span.ALL, Span.ALL, Span.ALL);

  /** This region with other bounds in x. */
  public Region x(double from, double to) {
    return with(Axis.X, new Span(from, to));
  }

  /** This region with other bounds in y. */
  public Region y(double from, double to) {
    return with(Axis.Y, new Span(from, to));
  }

  /** This region with other bounds in z. */
  public Region z(double from, double to) {
    return with(Axis.Z, new Span(from, to));
  }

  /** This region with other bounds on an axis. */
  public Region with(Axis axis, Span span) {
    return new Region(
        axis == Axis.X ? span : x, axis == Axis.Y ? span : y, axis == Axis.Z ? span : z);
  }

  /** The bounds on an axis. */
  public Span along(Axis axis) {
    return switch (axis) {
      case X -> x;
      case Y -> y;
      case Z -> z;
    };
  }
}
