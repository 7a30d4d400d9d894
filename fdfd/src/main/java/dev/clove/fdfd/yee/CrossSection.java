package dev.clove.fdfd.yee;

import dev.clove.fdfd.Complex;
import dev.clove.fdfd.eigen.PlanarMatrix;
import dev.clove.fdfd.eigen.Vector;
import dev.clove.fdfd.scene.Boundary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The eigenproblem of a waveguide's cross-section. With fields that go as exp(−iKw) along it, and
 * no charge, the transverse E obeys K² E = (ω²ε − ∇×∇×) E + ∇ (∇·εE / ε_w). The window's rim is an
 * electric wall, unless the grid has another boundary there.
 */
final class CrossSection {
  /** This much birefringence parts equal modes, as of a square core, into TE and TM. */
  private static final double SPLITTING = 1e-7;

  /** One unknown: a transverse component in a cell. */
  record Place(int component, Cell cell) {}

  /** The places next to one side of the window, in its outermost cells across an axis. */
  record Side(int axis, double cellWidth, List<Place> places) {}

  /** Takes the coefficient of a transverse component in a sum. */
  @FunctionalInterface
  private interface Terms {
    void add(int component, Cell cell, Complex coefficient);
  }

  private final Medium medium;
  private final Mesh mesh;
  private final Face face;
  private final List<Place> places = new ArrayList<>();
  private final Map<Place, Integer> numbers = new HashMap<>();

  CrossSection(Medium medium, Face face) {
    this.medium = medium;
    this.face = face;
    mesh = medium.mesh();
    face.forEachTangent(
        (component, cell) -> {
          if (cell.equals(mesh.wrap(cell)) && isFree(component, cell)) {
            numbers.put(new Place(component, cell), places.size());
            places.add(new Place(component, cell));
          }
        });
  }

  Face face() {
    return face;
  }

  List<Place> places() {
    return places;
  }

  /** The axis along the layers, which a TE mode's E lies along. */
  int horizontal() {
    int first = Math.min(face.u(), face.v());
    int second = Math.max(face.u(), face.v());
    return mesh.ruler(second).isFlat() && !mesh.ruler(first).isFlat() ? second : first;
  }

  /** Whether the two transverse components do not couple. */
  boolean isLayered() {
    return mesh.ruler(face.u()).isFlat() || mesh.ruler(face.v()).isFlat();
  }

  /** Whether the window goes all the way round an axis. */
  private boolean isClosed(int axis) {
    return mesh.ruler(axis).isPeriodic() && face.block().cells(axis) == mesh.ruler(axis).count();
  }

  private boolean isFree(int component, Cell cell) {
    for (int axis : new int[] {face.u(), face.v()}) {
      Ruler ruler = mesh.ruler(axis);
      int i = ruler.wrap(cell.along(axis));
      int low = face.block().end(axis, -1);
      int high = face.block().end(axis, 1);
      boolean inside =
          axis == component
              ? low <= i && i < high
              : (low < i && i < high)
                  || ((i == low || i == high)
                      && ruler.boundaryAt(i).equals(Optional.of(Boundary.PMC)));
      if (!inside && !isClosed(axis)) {
        return false;
      }
    }
    return !medium.isFixed(component, cell);
  }

  /** The sides of the window that are not walls of the grid's own. */
  List<Side> openSides() {
    List<Side> sides = new ArrayList<>();
    for (int axis : new int[] {face.u(), face.v()}) {
      for (int side : isClosed(axis) ? new int[0] : new int[] {-1, 1}) {
        int end = face.block().end(axis, side);
        Boundary boundary = mesh.ruler(axis).boundaryAt(end).orElse(Boundary.PML);
        if (boundary == Boundary.PML || boundary == Boundary.PERIODIC) {
          sides.add(
              new Side(
                  axis,
                  mesh.ruler(axis).width(side < 0 ? end : end - 1),
                  places.stream()
                      .filter(
                          place ->
                              place.cell.along(axis)
                                  == (side < 0 && place.component == axis ? end : end - side))
                      .toList()));
        }
      }
    }
    return sides.stream().filter(side -> !side.places.isEmpty()).toList();
  }

  Complex epsilon(Place place) {
    return medium.epsilon(place.component, place.cell);
  }

  /** All that the modes depend on. Ports on equal cross-sections share them. */
  List<Object> signature() {
    List<Object> all = new ArrayList<>(List.of(face.block().at(face.normal(), 0), face.normal()));
    for (Place place : places) {
      all.add(new Place(place.component, place.cell.with(face.normal(), 0)));
      all.add(epsilon(place));
      all.add(medium.epsilon(face.normal(), inward(place.cell)));
    }
    return all;
  }

  /** The cell beside the plane whose longitudinal ε counts: the one outside the device. */
  private Cell inward(Cell cell) {
    return face.sign() > 0 ? cell.moved(face.normal(), -1) : cell;
  }

  private Complex splitEpsilon(int component, Cell cell) {
    return medium.epsilon(component, cell).times(component == horizontal() ? 1 + SPLITTING : 1);
  }

  /** ω²ε E − ∇×∇×E at a place. */
  private void wave(Place place, Terms terms) {
    int own = place.component;
    int other = face.u() + face.v() - own;
    terms.add(
        own, place.cell, splitEpsilon(own, place.cell).times(medium.omega() * medium.omega()));
    for (int back = 0; back < 2; back++) {
      Cell loop = place.cell.moved(other, -back);
      if (!mesh.isMagneticWall(face.normal(), loop)) {
        double weight = (1 - 2 * back) / mesh.ruler(other).dual(place.cell.along(other));
        difference(own, other, loop, weight, terms);
        difference(other, own, loop, -weight, terms);
      }
    }
  }

  private void difference(int component, int axis, Cell cell, double weight, Terms terms) {
    if (!mesh.ruler(axis).isFlat()) {
      double coefficient = weight / mesh.ruler(axis).width(cell.along(axis));
      terms.add(component, cell.moved(axis, 1), Complex.of(coefficient));
      terms.add(component, cell, Complex.of(-coefficient));
    }
  }

  /** weight × ∇·εE / ε_w on a node, which is iK E_w. */
  private void divergence(Cell node, double weight, Terms terms) {
    if (!isFree(face.normal(), inward(node))) {
      return;
    }
    Complex factor = Complex.of(weight).dividedBy(medium.epsilon(face.normal(), inward(node)));
    for (int axis : new int[] {face.u(), face.v()}) {
      for (int back = 0; back < 2 && !mesh.ruler(axis).isFlat(); back++) {
        Cell cell = node.moved(axis, -back);
        terms.add(
            axis,
            cell,
            factor
                .times(splitEpsilon(axis, cell))
                .times((1 - 2 * back) / mesh.ruler(axis).dual(node.along(axis))));
      }
    }
  }

  private Map<Integer, Complex> collect(Consumer<Terms> sum) {
    Map<Integer, Complex> row = new HashMap<>();
    sum.accept(
        (component, cell, coefficient) -> {
          Integer number = numbers.get(new Place(component, mesh.wrap(cell)));
          if (number != null) {
            row.merge(number, coefficient, Complex::plus);
          }
        });
    return row;
  }

  private Complex evaluate(Consumer<Terms> sum, Vector transverse) {
    return collect(sum).entrySet().stream()
        .map(term -> term.getValue().times(transverse.get(term.getKey())))
        .reduce(Complex.ZERO, Complex::plus);
  }

  PlanarMatrix matrix() {
    var matrix = new PlanarMatrix();
    for (Place place : places) {
      Ruler ruler = mesh.ruler(place.component);
      double weight = 1 / ruler.width(place.cell.along(place.component));
      matrix.addRow(
          place.cell.along(face.u()),
          place.cell.along(face.v()),
          collect(
              terms -> {
                wave(place, terms);
                if (!ruler.isFlat()) {
                  divergence(place.cell.moved(place.component, 1), weight, terms);
                  divergence(place.cell, -weight, terms);
                }
              }));
    }
    return matrix;
  }

  double area(Place place) {
    int other = face.u() + face.v() - place.component;
    return mesh.ruler(place.component).width(place.cell.along(place.component))
        * mesh.ruler(other).dual(place.cell.along(other));
  }

  /** A mode's left eigenvector: its H, turned by a right angle and weighted by area. */
  Vector leftOf(Vector transverse) {
    var left = new Vector(places.size());
    for (int i = 0; i < places.size(); i++) {
      Place place = places.get(i);
      left.set(i, evaluate(terms -> wave(place, terms), transverse).times(area(place)));
    }
    return left;
  }

  /** All three components of a mode that travels up the normal, whatever the index along that. */
  Field profile(Vector transverse, Complex wavenumber) {
    Map<Place, Complex> values = new HashMap<>();
    for (int i = 0; i < places.size(); i++) {
      values.put(places.get(i), transverse.get(i));
    }
    face.block()
        .low()
        .through(
            face.block().high(),
            node ->
                values.put(
                    new Place(face.normal(), mesh.wrap(node)),
                    evaluate(terms -> divergence(node, 1, terms), transverse)
                        .dividedBy(Complex.I.times(wavenumber))));
    return (component, cell) ->
        values.getOrDefault(
            new Place(component, mesh.wrap(cell.with(face.normal(), face.node()))), Complex.ZERO);
  }
}
