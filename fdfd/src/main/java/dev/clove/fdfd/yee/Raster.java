package dev.clove.fdfd.yee;

import dev.clove.fdfd.Complex;
import dev.clove.fdfd.scene.Material;
import dev.clove.fdfd.scene.Scene;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The mixture of materials at each component of E, which holds for every wavelength. Blocks of
 * cells are halved until no interface crosses them, so the work grows with the area of the shapes.
 */
public final class Raster {
  /** In place of a component: the centres of the cells. */
  private static final int CENTRES = 3;

  private final Mesh mesh;
  private final List<Material> materials;
  private final int conductor;

  /** Each mixture's number. The pure materials come first. */
  private final Map<Mixture, Integer> numbers = new LinkedHashMap<>();

  private final int[][] mixtures;

  public Raster(Scene scene, Mesh mesh) {
    this.mesh = mesh;
    materials = scene.materials();
    conductor = materials.indexOf(Material.conductor());
    IntStream.range(0, materials.size()).forEach(i -> numbers.put(Mixture.pure(i), i));
    List<Solid> solids =
        scene.shapes().stream()
            .map(shape -> new Solid(shape, materials.indexOf(shape.material())))
            .toList();
    mixtures = new int[conductor < 0 ? 3 : 4][Math.toIntExact(mesh.cells())];
    for (int component = 0; component < mixtures.length; component++) {
      fill(component, new Block(new Cell(0, 0, 0), mesh.lastCell()), 0, solids);
    }
  }

  private double[] stretches(int component, int axis, int index) {
    Ruler ruler = mesh.ruler(axis);
    return component == CENTRES ? ruler.point(index) : ruler.stretches(index, axis != component);
  }

  /** Fills the cells of a block, both ends included. */
  private void fill(int component, Block cells, int background, List<Solid> solids) {
    double[] low = new double[3];
    double[] high = new double[3];
    int longest = 0;
    for (int axis = 0; axis < 3; axis++) {
      var ends =
          DoubleStream.concat(
                  Arrays.stream(stretches(component, axis, cells.end(axis, -1))),
                  Arrays.stream(stretches(component, axis, cells.end(axis, 1))))
              .summaryStatistics();
      low[axis] = ends.getMin();
      high[axis] = ends.getMax();
      longest = cells.cells(axis) > cells.cells(longest) ? axis : longest;
    }
    int base = background;
    List<Solid> crossing = new ArrayList<>();
    for (Solid solid : solids) {
      switch (solid.meets(low, high)) {
        case NONE -> {}
        case PART -> crossing.add(solid);
        case WHOLE -> {
          base = solid.material();
          crossing.clear();
        }
      }
    }
    if (!crossing.isEmpty() && cells.cells(longest) > 0) {
      int middle = cells.end(longest, -1) + cells.cells(longest) / 2;
      fill(component, new Block(cells.low(), cells.high().with(longest, middle)), base, crossing);
      fill(
          component,
          new Block(cells.low().with(longest, middle + 1), cells.high()),
          base,
          crossing);
      return;
    }
    int number = crossing.isEmpty() ? base : mix(component, cells.low(), base, crossing);
    cells.low().through(cells.high(), cell -> mixtures[component][mesh.index(cell)] = number);
  }

  private int mix(int component, Cell cell, int base, List<Solid> solids) {
    double[][] stretches = new double[3][];
    Arrays.setAll(stretches, axis -> stretches(component, axis, cell.along(axis)));
    Mixture mixture = new Voxel(stretches, base, solids).mixture(component % 3, conductor);
    return numbers.computeIfAbsent(mixture, _ -> numbers.size());
  }

  Mesh mesh() {
    return mesh;
  }

  int mixture(int component, Cell cell) {
    return mixtures[component][mesh.index(cell)];
  }

  /** The permittivity of each mixture. */
  List<Complex> permittivities(double wavelength) {
    List<Complex> pure =
        materials.stream()
            .map(material -> index(material, wavelength))
            .map(index -> index.times(index))
            .toList();
    return numbers.keySet().stream().map(mixture -> mixture.permittivity(pure)).toList();
  }

  /** n − ik, since time goes as exp(+iωt). No field enters a conductor, so any index serves. */
  static Complex index(Material material, double wavelength) {
    return switch (material) {
      case Material.Constant constant -> new Complex(constant.n(), 0 - constant.k());
      case Material.Table table -> index(table.at(wavelength), wavelength);
      case Material.Conductor _ -> Complex.ONE;
    };
  }

  boolean hasConductor() {
    return conductor >= 0;
  }

  /** Whether a component of E lies on an edge of a conducting cell. */
  boolean isConductor(int component, Cell cell) {
    if (!hasConductor()) {
      return false;
    }
    int u = (component + 1) % 3;
    int v = (component + 2) % 3;
    for (int corner = 0; corner < 4; corner++) {
      Cell beside = cell.moved(u, -(corner & 1)).moved(v, -(corner >> 1));
      if (!mesh.isMagneticWall(component, beside) && mixture(CENTRES, beside) == conductor) {
        return true;
      }
    }
    return false;
  }
}
