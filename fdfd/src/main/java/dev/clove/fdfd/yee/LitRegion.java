package dev.clove.fdfd.yee;

import dev.clove.fdfd.scene.Axis;
import dev.clove.fdfd.scene.Boundary;
import dev.clove.fdfd.scene.LightSource;
import dev.clove.fdfd.scene.SceneException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Where a plane wave's total field is, in nodes.
 *
 * @param faces those of its faces that lie within the grid, each facing inwards
 */
record LitRegion(LightSource.PlaneWave wave, Block block, List<Face> faces)
    implements Currents.Lit {
  static LitRegion of(LightSource.PlaneWave wave, Mesh mesh) {
    Block block = mesh.block(wave.lit());
    int normal = wave.direction().axis().ordinal();
    List<Face> faces = new ArrayList<>();
    for (int axis : mesh.axes()) {
      Axis name = Axis.values()[axis];
      if (block.cells(axis) == 0) {
        throw new SceneException(wave, "the plane wave lights less than one cell in " + name);
      }
      for (int side : new int[] {-1, 1}) {
        Optional<Boundary> boundary = mesh.ruler(axis).boundaryAt(block.end(axis, side));
        if (boundary.isEmpty()) {
          faces.add(new Face(block.at(axis, block.end(axis, side)), axis, -side));
        } else if (axis == normal && side != wave.direction().sign()) {
          throw new SceneException(
              wave, "the plane wave must start at least one cell inside the grid");
        } else if (axis != normal && boundary.get() == Boundary.PML) {
          throw new SceneException(
              wave,
              "the plane wave runs into the PML in %s; make that axis periodic, or confine the wave to a box within the grid with %s = [from, to]"
                  .formatted(name, name));
        } else if (axis != normal
            && boundary.get() == Boundary.PERIODIC
            && block.cells(axis) != mesh.ruler(axis).count()) {
          throw new SceneException(
              wave,
              "the plane wave must fill the period in "
                  + name
                  + ", or keep clear of both its ends");
        }
      }
    }
    return new LitRegion(wave, block, faces);
  }

  Face entry() {
    int normal = wave.direction().axis().ordinal();
    int sign = wave.direction().sign();
    return new Face(block.at(normal, block.end(normal, -sign)), normal, sign);
  }

  /** Whether it ends at a face on this side, and not at the grid's boundary. */
  boolean ends(int axis, int side) {
    return faces.stream().anyMatch(face -> face.normal() == axis && face.sign() == -side);
  }

  /** The unit vector across its direction that its angle tilts it towards. */
  double[] towards() {
    double azimuth = Math.toRadians(wave.azimuth());
    List<Axis> across = wave.direction().axis().others();
    double[] towards = new double[3];
    towards[across.getFirst().ordinal()] = Illumination.snap(Math.cos(azimuth));
    towards[across.getLast().ordinal()] = Illumination.snap(Math.sin(azimuth));
    return towards;
  }

  /** Whether it fills an axis, and travels partly along it. */
  boolean slantsThrough(int axis) {
    return wave.angle() != 0 && towards()[axis] != 0 && !ends(axis, 1);
  }

  /** Whether it has sides, so that its wave has an intensity but no total power. */
  boolean isBox() {
    return faces.stream().anyMatch(face -> face.normal() != entry().normal());
  }

  @Override
  public boolean test(int component, Cell cell) {
    for (Face face : faces) {
      if (!isAhead(face, component, cell)) {
        return false;
      }
    }
    return true;
  }

  /** Whether a component lies on a face's plane, or on the side that it faces. */
  static boolean isAhead(Face face, int component, Cell cell) {
    int halves =
        2 * (cell.along(face.normal()) - face.node()) + (component == face.normal() ? 1 : 0);
    return halves * face.sign() >= 0;
  }

  /** The cells, each once, in which the current on its faces can be other than zero. */
  Set<Cell> shell(Mesh mesh) {
    Cell low = Cell.of(axis -> block.end(axis, -1) - (ends(axis, -1) ? 1 : 0));
    Cell high =
        Cell.of(
            axis ->
                Math.min(
                    mesh.ruler(axis).count() - 1, block.end(axis, 1) + (ends(axis, 1) ? 1 : 0)));
    Set<Cell> cells = new LinkedHashSet<>();
    for (Face face : faces) {
      int normal = face.normal();
      low.with(normal, face.node() - 1).through(high.with(normal, face.node() + 1), cells::add);
    }
    return cells;
  }
}
