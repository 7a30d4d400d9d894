package dev.clove.fdfd.yee;

import dev.clove.fdfd.Complex;
import dev.clove.fdfd.internal.Lengths;
import dev.clove.fdfd.scene.Axis;
import dev.clove.fdfd.scene.LightSource;
import dev.clove.fdfd.scene.SceneException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.IntStream;

/** A plane wave that solves Maxwell's equations on the grid, so that none leaks from its region. */
final class Illumination {
  private static final double NEGLIGIBLE = 1e-12;

  private final Medium medium;
  private final LitRegion region;
  private final LightSource.PlaneWave source;
  private final int normal;
  private final double index;
  private final double[] wavevector = new double[3];
  private final double[] bloch = new double[3];
  private final Wave[] waves = new Wave[3];
  private final double[] polarisation;

  Illumination(LitRegion region, Medium medium) {
    this.medium = medium;
    this.region = region;
    source = region.wave();
    normal = region.entry().normal();
    index = clearIndex(region, medium);
    double[] towards = region.towards();
    double wavenumber = index * medium.omega();
    double square = wavenumber * wavenumber;
    for (int axis : new int[] {region.entry().u(), region.entry().v()}) {
      across(axis, wavenumber * Math.sin(Math.toRadians(source.angle())) * towards[axis]);
      square -= wavevector[axis] * wavevector[axis];
    }
    march(normal, source.direction().sign() * Math.sqrt(square));
    polarisation = polarisation(towards);
    checkWalls();
  }

  static double snap(double value) {
    return Math.abs(value) < NEGLIGIBLE ? 0 : value;
  }

  /** The index of the one lossless material that all the faces must lie in. */
  private static double clearIndex(LitRegion region, Medium medium) {
    Set<Complex> met = new HashSet<>();
    boolean[] conductor = {false};
    for (Face face : region.faces()) {
      Cell end = Cell.of(axis -> face.block().end(axis, 1) - (axis == face.normal() ? 0 : 1));
      face.block()
          .low()
          .through(
              end,
              cell -> {
                for (int component : new int[] {face.u(), face.v()}) {
                  met.add(medium.epsilon(component, cell));
                  conductor[0] |= medium.isConductor(component, cell);
                }
              });
    }
    Complex epsilon = met.iterator().next();
    if (met.size() > 1 || conductor[0]) {
      throw new SceneException(
          region.wave(),
          "the plane wave's "
              + (region.faces().size() > 1 ? "box" : "starting plane")
              + " cuts or touches a shape; it must lie in one material");
    }
    if (epsilon.im() != 0 || epsilon.re() <= 0) {
      throw new SceneException(region.wave(), "a plane wave must start in a material with k = 0");
    }
    return Math.sqrt(epsilon.re());
  }

  private void across(int axis, double wavenumber) {
    Ruler ruler = medium.mesh().ruler(axis);
    if (!ruler.isPeriodic() || region.ends(axis, 1)) {
      march(axis, wavenumber);
      return;
    }
    double period = ruler.length();
    bloch[axis] = wavenumber * period;
    waves[axis] = Wave.sampled(ruler, wavenumber);
    for (int cell = 0; cell < ruler.count(); cell++) {
      wavevector[axis] += 2 * Math.sin(wavenumber * ruler.width(cell) / 2) / period;
    }
  }

  private void march(int axis, double wavenumber) {
    Ruler ruler = medium.mesh().ruler(axis);
    Block block = region.block();
    int from =
        axis == normal && region.faces().size() == 1 ? region.entry().node() : block.end(axis, -1);
    int to = axis == normal && region.faces().size() == 1 ? from : block.end(axis, 1);
    if (!IntStream.rangeClosed(from, to)
        .allMatch(cell -> Wave.fits(wavenumber, ruler.width(cell)))) {
      throw new SceneException(
          source,
          "the cells in %s are too wide to carry the plane wave at %s"
              .formatted(Axis.values()[axis], Lengths.show(medium.wavelength())));
    }
    wavevector[axis] = wavenumber;
    waves[axis] = Wave.marching(ruler, Complex.of(wavenumber), from, to, 0);
  }

  private double[] polarisation(double[] towards) {
    double[] wanted = new double[3];
    switch (source.polarisation()) {
      case X, Y, Z -> wanted[source.polarisation().ordinal()] = 1;
      case P -> System.arraycopy(towards, 0, wanted, 0, 3);
      case S -> {
        wanted[region.entry().u()] = -towards[region.entry().v()];
        wanted[region.entry().v()] = towards[region.entry().u()];
      }
    }
    double along = dot(wanted, wavevector) / dot(wavevector, wavevector);
    Arrays.setAll(wanted, axis -> snap(wanted[axis] - along * wavevector[axis]));
    double length = Math.sqrt(dot(wanted, wanted));
    return Arrays.stream(wanted).map(part -> part / length).toArray();
  }

  private static double dot(double[] one, double[] other) {
    return one[0] * other[0] + one[1] * other[1] + one[2] * other[2];
  }

  /** A wall beside the wave must be one of its own mirror planes. */
  private void checkWalls() {
    for (int axis : new int[] {region.entry().u(), region.entry().v()}) {
      Ruler ruler = medium.mesh().ruler(axis);
      for (int side : new int[] {-1, 1}) {
        if (ruler.isPeriodic() || region.ends(axis, side)) {
          continue;
        }
        boolean electric = ruler.isElectricWall(region.block().end(axis, side));
        if (wavevector[axis] != 0
            || Math.abs(Math.abs(polarisation[axis]) - (electric ? 1 : 0)) > NEGLIGIBLE) {
          throw new SceneException(
              source,
              "the plane wave does not fit the %s wall in %s: it must run along the wall, with E %s it"
                  .formatted(
                      electric ? "pec" : "pmc",
                      Axis.values()[axis],
                      electric ? "normal to" : "along"));
        }
      }
    }
  }

  /** The Bloch phase that it needs on an axis, if it fills that axis' period. */
  OptionalDouble bloch(int axis) {
    return axis != normal && medium.mesh().ruler(axis).isPeriodic() && !region.ends(axis, 1)
        ? OptionalDouble.of(bloch[axis])
        : OptionalDouble.empty();
  }

  private Complex unscaled(int component, Cell cell) {
    Complex value = Complex.of(polarisation[component]);
    for (int axis = 0; axis < 3; axis++) {
      value = value.times(waves[axis].at(cell.along(axis), axis == component));
    }
    return value;
  }

  /** The length of the Poynting vector that the grid's monitors see. */
  private double intensity() {
    double[] flow = new double[3];
    Arrays.setAll(
        flow,
        axis -> {
          double sine =
              wavevector[axis] * medium.mesh().ruler(axis).width(region.block().end(axis, -1)) / 2;
          return wavevector[axis] * Math.sqrt(1 - sine * sine) / (2 * medium.omega());
        });
    return Math.sqrt(dot(flow, flow));
  }

  void addTo(Currents currents) {
    double strength =
        region.isBox() ? intensity() : Flux.power(medium, region.entry(), this::unscaled);
    Complex factor =
        Complex.polar(source.amplitude() / Math.sqrt(strength), Math.toRadians(source.phase()));
    Field incident = (component, cell) -> unscaled(component, cell).times(factor);
    region.shell(medium.mesh()).forEach(cell -> currents.launch(incident, region, cell));
  }
}
