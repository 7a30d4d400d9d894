package dev.clove.fdfd.scene;

import java.io.Serializable;
import java.util.Locale;

/** Light that enters other than through a port. All the sources of a scene shine together. */
public sealed interface LightSource extends Serializable {
  /** A factor on the field. */
  double amplitude();

  /** How far the field leads, in degrees. */
  double phase();

  /**
   * An electric point current. At amplitude 1 it would radiate unit power if the material at its
   * position filled all space, so the power through a box around it is its Purcell factor.
   *
   * @param polarisation the current's direction; its length does not matter
   */
  record Dipole(Point position, Point polarisation, double amplitude, double phase)
      implements LightSource {
    /** Refuses a polarisation of no length. */
    public Dipole {
      Checks.that(
          polarisation.x() != 0 || polarisation.y() != 0 || polarisation.z() != 0,
          "a dipole's polarisation cannot be zero");
      Checks.finite("amplitude", amplitude);
      Checks.finite("phase", phase);
    }

    /** A dipole of unit power along an axis. */
    public static Dipole at(Point position, Axis polarisation) {
      return new Dipole(position, Point.unit(polarisation), 1, 0);
    }
  }

  /** Where a plane wave's E points. */
  enum Polarisation {
    /** As near to x as is across the wave. */
    X,
    /** As near to y as is across the wave. */
    Y,
    /** As near to z as is across the wave. */
    Z,
    /** Across the plane of incidence. */
    S,
    /** In the plane of incidence. */
    P;

    /** The name in lower case. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * A plane wave that exists only within {@code lit}. Outside it there is only scattered light.
   *
   * @param direction the way that it travels when it is not tilted
   * @param lit a box, or all that lies beyond a plane
   * @param angle the tilt away from {@code direction}, in the material that the wave starts in
   * @param azimuth where it tilts to: 0 is the first of the other axes, and 90 the second
   */
  record PlaneWave(
      Direction direction,
      Region lit,
      Polarisation polarisation,
      double angle,
      double azimuth,
      double amplitude,
      double phase)
      implements LightSource {
    /** Refuses a wave that does not enter anywhere, or is polarised along itself. */
    public PlaneWave {
      Span along = lit.along(direction.axis());
      Checks.that(
          Double.isFinite(direction.sign() > 0 ? along.from() : along.to()),
          "a plane wave needs a position in " + direction.axis() + " to start from");
      Checks.that(Math.abs(angle) < 90, "a plane wave's angle must lie between -90 and 90 degrees");
      Checks.finite("azimuth", azimuth);
      Checks.finite("amplitude", amplitude);
      Checks.finite("phase", phase);
      Checks.that(
          !polarisation.name().equals(direction.axis().name()),
          "a plane wave along %s cannot be polarised along it".formatted(direction.axis()));
    }

    /** A wave from a plane across the whole scene, which carries unit power through it. */
    public static PlaneWave from(Direction direction, double position, Polarisation polarisation) {
      return within(ahead(direction, position), direction, polarisation);
    }

    /** A wave of unit intensity within a box, so that powers are cross-sections. */
    public static PlaneWave within(Region box, Direction direction, Polarisation polarisation) {
      return new PlaneWave(direction, box, polarisation, 0, 0, 1, 0);
    }

    /** The same wave at oblique incidence. */
    public PlaneWave tilted(double newAngle, double newAzimuth) {
      return new PlaneWave(direction, lit, polarisation, newAngle, newAzimuth, amplitude, phase);
    }

    /** The coordinate of the face that it enters by. */
    public double entry() {
      Span along = lit.along(direction.axis());
      return direction.sign() > 0 ? along.from() : along.to();
    }

    /** Whether it is confined to a box, and does not fill everything beyond its entry. */
    public boolean isBoxed() {
      return !lit.equals(ahead(direction, entry()));
    }

    static Region ahead(Direction direction, double position) {
      return Region.ALL.with(
          direction.axis(),
          direction.sign() > 0
              ? new Span(position, Double.POSITIVE_INFINITY)
              : new Span(Double.NEGATIVE_INFINITY, position));
    }
  }
}
