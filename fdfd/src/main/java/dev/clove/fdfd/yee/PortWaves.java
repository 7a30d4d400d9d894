package dev.clove.fdfd.yee;

import dev.clove.fdfd.Complex;
import dev.clove.fdfd.internal.Lengths;
import dev.clove.fdfd.scene.Port;
import dev.clove.fdfd.scene.SceneException;
import java.util.ArrayList;
import java.util.List;

/** A port's mode at unit power, running into the device and out of it. */
public final class PortWaves {
  private final Port port;
  private final Face face;
  private final Medium medium;
  private final Guide.Guided mode;
  private final Field incoming;
  private final Field outgoing;

  PortWaves(Port port, Face face, Medium medium, Guide.Guided mode) {
    this.port = port;
    this.face = face;
    this.medium = medium;
    this.mode = mode;
    Ruler ruler = medium.mesh().ruler(face.normal());
    if (!Wave.fits(mode.wavenumber().re(), ruler.width(face.node()))) {
      throw new SceneException(
          port,
          "the cells at port '%s' are too long to carry its mode at %s"
              .formatted(port.name(), Lengths.show(medium.wavelength())));
    }
    Field in = travelling(face.sign());
    Field out = travelling(-face.sign());
    // For a mode without loss this reaction is four times the power. It also keeps S symmetric.
    Complex scale = Complex.of(2).dividedBy(Flux.reaction(medium, face, out, in).sqrt());
    incoming = (component, cell) -> in.at(component, cell).times(scale);
    outgoing = (component, cell) -> out.at(component, cell).times(scale);
  }

  /** Its phase is zero at the port's own position, not at the nearest node. */
  private Field travelling(int sign) {
    int normal = face.normal();
    Wave wave =
        Wave.marching(
            medium.mesh().ruler(normal),
            mode.wavenumber().times(sign),
            face.node(),
            face.node(),
            port.position());
    return (component, cell) ->
        mode.profile()
            .at(component, cell)
            .times(wave.at(cell.along(normal), component == normal))
            .times(component == normal ? sign : 1);
  }

  public Port port() {
    return port;
  }

  public Face face() {
    return face;
  }

  public Complex effectiveIndex() {
    return mode.wavenumber().times(1 / medium.omega());
  }

  public double teShare() {
    return mode.teShare();
  }

  /** The transverse component that holds the most. */
  public int mainComponent() {
    return mode.main();
  }

  /** The mode across its plane, with a peak of 1. */
  public Field profile() {
    return mode.profile();
  }

  /** What would make its readings wrong. */
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    if (mode.rim() > Guide.CLIPPED) {
      warnings.add(
          "the mode of port '%s' still has %s%% of its peak field at the edge of its window at %s; widen the window or the grid"
              .formatted(
                  port.name(), Math.round(100 * mode.rim()), Lengths.show(medium.wavelength())));
    }
    Ruler ruler = medium.mesh().ruler(face.normal());
    int behind = face.sign() > 0 ? face.node() - ruler.first() : ruler.last() - face.node();
    if (changesWithin(2)) {
      warnings.add(
          "the waveguide changes along port '"
              + port.name()
              + "'; put the port on a straight stretch");
    } else if (changesWithin(behind)) {
      warnings.add(
          "the waveguide changes behind port '"
              + port.name()
              + "', and will reflect; run it straight to the end of the grid");
    }
    return warnings;
  }

  /** Whether ε changes within so many cells behind the port, where the mode is strong. */
  private boolean changesWithin(int cells) {
    boolean[] changes = {false};
    face.forEachTangent(
        (component, cell) -> {
          if (profile().at(component, cell).abs() > Guide.CLIPPED) {
            Complex here = medium.epsilon(component, cell);
            for (int back = 1; back <= cells; back++) {
              Complex there =
                  medium.epsilon(component, cell.moved(face.normal(), -back * face.sign()));
              changes[0] |= here.minus(there).abs() > 0.01 * here.abs();
            }
          }
        });
    return changes[0];
  }

  /** The face that the wave is launched from: one cell behind the port, which sees all of it. */
  static Face launchFace(Face port) {
    return port.moved(-1);
  }

  void addTo(Currents currents) {
    Face launch = launchFace(face);
    Mesh mesh = medium.mesh();
    Cell last = Cell.of(axis -> Math.min(face.block().end(axis, 1), mesh.ruler(axis).count() - 1));
    face.block()
        .low()
        .with(face.normal(), launch.node() - 1)
        .through(
            last.with(face.normal(), launch.node() + (face.sign() < 0 ? 1 : 0)),
            cell ->
                currents.launch(
                    incoming, (component, at) -> LitRegion.isAhead(launch, component, at), cell));
  }

  /** The amplitude with which a field runs out of the device in this mode. */
  Complex leaving(Field field) {
    return Flux.reaction(medium, face, field, incoming).times(0.25);
  }

  /** The amplitude with which a field runs into the device in this mode. */
  Complex entering(Field field) {
    return Flux.reaction(medium, face, outgoing, field).times(0.25);
  }
}
