package dev.clove.fdfd.scene;

import java.io.Serializable;

/**
 * One mode of a waveguide, where it crosses a plane. It measures the amplitude that leaves the
 * device in that mode, with its phase at that plane.
 *
 * @param name its column in the spectrum
 * @param direction the way into the device
 * @param position where its plane crosses the axis of that direction
 * @param window the part of the plane that the mode is sought in
 * @param mode which of the guided modes it carries
 * @param isExcited whether the port also sends in unit power, in a solve of its own
 */
public record Port(
    String name, Direction direction, double position, Region window, Mode mode, boolean isExcited)
    implements Serializable {
  /** Refuses a blank name, and drops the window's bounds along the direction. */
  public Port {
    Checks.name(name);
    Checks.finite("a port's position", position);
    window = window.with(direction.axis(), Span.ALL);
  }

  /** A port that only listens, to the fundamental mode of the whole plane. */
  public static Port at(String name, Direction direction, double position) {
    return new Port(name, direction, position, Region.ALL, Mode.FUNDAMENTAL, false);
  }

  /** The same port on a part of its plane. */
  public Port within(Region part) {
    return new Port(name, direction, position, part, mode, isExcited);
  }

  /** The same port for another mode. */
  public Port withMode(Mode other) {
    return new Port(name, direction, position, window, other, isExcited);
  }

  /** The same port, excited. */
  public Port excited() {
    return new Port(name, direction, position, window, mode, true);
  }
}
