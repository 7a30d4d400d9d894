package dev.clove.fdfd.yee;

import dev.clove.fdfd.Complex;
import dev.clove.fdfd.GridAxis;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/** The grid and its materials at one wavelength, and the differences of Maxwell's equations. */
public final class Medium {
  /** The least cos θ that a PML is matched to. A stronger one would reflect steeper waves. */
  private static final double GRAZING = 0.02;

  private final Raster raster;
  private final Mesh mesh;
  private final double wavelength;
  private final List<Complex> permittivities;

  public Medium(Raster raster, double wavelength) {
    this.raster = raster;
    this.wavelength = wavelength;
    mesh = raster.mesh();
    permittivities = raster.permittivities(wavelength);
  }

  public Mesh mesh() {
    return mesh;
  }

  public double wavelength() {
    return wavelength;
  }

  double omega() {
    return 2 * Math.PI / wavelength;
  }

  public Complex epsilon(int component, Cell cell) {
    return permittivities.get(raster.mixture(component, cell));
  }

  public boolean isConductor(int component, Cell cell) {
    return raster.isConductor(component, cell);
  }

  /** Whether a component of E is held at zero. */
  boolean isFixed(int component, Cell cell) {
    return mesh.isElectricWall(component, cell) || isConductor(component, cell);
  }

  boolean hasFixedField() {
    return raster.hasConductor()
        || IntStream.range(0, 3)
            .mapToObj(mesh::ruler)
            .anyMatch(ruler -> ruler.hasGap() || ruler.isElectricWall(0));
  }

  /** H = ∇×E / (−iω), outside the PML. */
  Complex magnetic(Field electric, int component, Cell cell) {
    if (mesh.isMagneticWall(component, cell)) {
      return Complex.ZERO;
    }
    int u = (component + 1) % 3;
    int v = (component + 2) % 3;
    return slope(electric, v, u, cell)
        .minus(slope(electric, u, v, cell))
        .times(new Complex(0, 1 / omega()));
  }

  private Complex slope(Field electric, int component, int axis, Cell cell) {
    return electric
        .at(component, cell.moved(axis, 1))
        .minus(electric.at(component, cell))
        .times(1 / mesh.ruler(axis).width(cell.along(axis)));
  }

  /** ∇×H for the H of an electric field. */
  Complex curlOfMagnetic(Field electric, int component, Cell cell) {
    int u = (component + 1) % 3;
    int v = (component + 2) % 3;
    return magneticSlope(electric, v, u, cell).minus(magneticSlope(electric, u, v, cell));
  }

  private Complex magneticSlope(Field electric, int component, int axis, Cell cell) {
    return magnetic(electric, component, cell)
        .minus(magnetic(electric, component, cell.moved(axis, -1)))
        .times(1 / mesh.ruler(axis).dual(cell.along(axis)));
  }

  /** The solver's axis, each PML matched to the mean index on its face and to the waves' slant. */
  GridAxis forSolver(int axis, double[] bloch) {
    double sideways =
        IntStream.range(0, 3)
            .mapToDouble(other -> Math.pow(bloch[other] / mesh.ruler(other).length() / omega(), 2))
            .sum();
    Ruler ruler = mesh.ruler(axis);
    return ruler
        .forSolver(
            omega(),
            normalPart(faceEpsilon(axis, ruler.first()), sideways),
            normalPart(faceEpsilon(axis, ruler.last() - 1), sideways))
        .withBloch(bloch[axis]);
  }

  /** A PML damps by the wavenumber along its normal: n cos θ, unless the wave is evanescent. */
  private static double normalPart(double epsilon, double sideways) {
    return sideways < epsilon ? Math.max(epsilon - sideways, GRAZING * GRAZING * epsilon) : epsilon;
  }

  private double faceEpsilon(int axis, int layer) {
    var indices = new DoubleSummaryStatistics();
    Block face = new Block(new Cell(0, 0, 0), mesh.lastCell()).at(axis, layer);
    face.low()
        .through(
            face.high(),
            cell -> {
              Complex epsilon = epsilon(axis, cell);
              if (epsilon.re() > 0) {
                indices.accept(Math.sqrt(epsilon.re()));
              }
            });
    return indices.getCount() == 0 ? 1 : indices.getAverage() * indices.getAverage();
  }
}
