package dev.clove.fdfd.scene;

import dev.clove.fdfd.internal.Lengths;
import java.io.Serializable;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Checks that sources, ports and monitors lie on the grid, and that no name is used twice. */
final class Placement {
  private final Map<Axis, Extent> grid;
  private final Set<String> names = new HashSet<>();

  Placement(Map<Axis, Extent> grid) {
    this.grid = grid;
  }

  void check(LightSource source) {
    switch (source) {
      case LightSource.Dipole dipole -> {
        for (Axis axis : Axis.values()) {
          if (grid.containsKey(axis)) {
            position(dipole, "the dipole", axis, dipole.position().along(axis));
          }
        }
      }
      case LightSource.PlaneWave wave -> {
        position(wave, "the plane wave", wave.direction().axis(), wave.entry());
        overlap(wave, "the plane wave", wave.lit());
      }
    }
  }

  void check(Port port) {
    String what = "port '" + port.name() + "'";
    name(port, port.name());
    position(port, what, port.direction().axis(), port.position());
    overlap(port, what, port.window());
  }

  void check(Monitor monitor) {
    String what = "monitor '" + monitor.name() + "'";
    name(monitor, monitor.name());
    switch (monitor) {
      case Monitor.Plane plane -> {
        position(plane, what, plane.direction().axis(), plane.position());
        overlap(plane, what, plane.window());
      }
      case Monitor.Box box -> overlap(box, what, box.region());
    }
  }

  private void name(Serializable part, String name) {
    if (name.equals("wavelength_nm") || name.equals("converged")) {
      throw new SceneException(
          part, "'" + name + "' is a column of the spectrum; choose another name");
    }
    if (!names.add(name)) {
      throw new SceneException(part, "two ports or monitors are named '" + name + "'");
    }
  }

  private void position(Serializable part, String what, Axis axis, double coordinate) {
    Extent extent = grid.get(axis);
    if (extent == null) {
      throw new SceneException(
          part, "%s faces along %s, but the grid has no %s axis".formatted(what, axis, axis));
    }
    if (!extent.range().contains(coordinate)) {
      throw outside(part, what, axis, Lengths.show(coordinate), extent);
    }
  }

  private void overlap(Serializable part, String what, Region region) {
    for (Axis axis : Axis.values()) {
      Extent extent = grid.get(axis);
      Span span = region.along(axis);
      if (extent != null
          && (span.to() <= extent.range().from() || span.from() >= extent.range().to())) {
        throw outside(part, what, axis, span.toString(), extent);
      }
    }
  }

  private static SceneException outside(
      Serializable part, String what, Axis axis, String where, Extent extent) {
    return new SceneException(
        part,
        "%s at %s = %s is outside the grid, which runs from %s"
            .formatted(what, axis, where, extent.range()));
  }
}
