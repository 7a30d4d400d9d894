package dev.clove.fdfd.yee;

import dev.clove.fdfd.Complex;
import dev.clove.fdfd.scene.Axis;
import dev.clove.fdfd.scene.LightSource;
import dev.clove.fdfd.scene.SceneException;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A dipole, shared among the nearest places of each component. */
final class PointCurrent {
  private record Share(int index, double density) {}

  private PointCurrent() {}

  static void add(LightSource.Dipole dipole, Medium medium, double[] bloch, Currents currents) {
    Mesh mesh = medium.mesh();
    double[] direction =
        Stream.of(Axis.values()).mapToDouble(dipole.polarisation()::along).toArray();
    double length = Math.hypot(direction[0], Math.hypot(direction[1], direction[2]));
    Arrays.setAll(direction, axis -> direction[axis] / length);
    Complex moment =
        Complex.polar(
            dipole.amplitude() / Math.sqrt(powerOfUnitMoment(dipole, medium, direction)),
            Math.toRadians(dipole.phase()));
    boolean radiates = false;
    for (int component = 0; component < 3; component++) {
      for (Share x : shares(dipole, mesh, component, 0)) {
        for (Share y : shares(dipole, mesh, component, 1)) {
          for (Share z : shares(dipole, mesh, component, 2)) {
            var cell = new Cell(x.index, y.index, z.index);
            double density = direction[component] * x.density * y.density * z.density;
            radiates |= density != 0 && !medium.isFixed(component, cell);
            currents.add(
                component,
                cell,
                moment.times(Complex.polar(density, Experiment.lag(mesh, bloch, cell))));
          }
        }
      }
    }
    if (!radiates) {
      throw new SceneException(
          dipole, "the dipole lies in a conductor, or on a wall that cancels it");
    }
  }

  /** What a current moment of 1 radiates into an endless medium of the index at the dipole. */
  private static double powerOfUnitMoment(
      LightSource.Dipole dipole, Medium medium, double[] direction) {
    Mesh mesh = medium.mesh();
    Cell near =
        Cell.of(
            axis ->
                Math.min(
                    mesh.ruler(axis).last() - 1,
                    mesh.ruler(axis).nearest(dipole.position().along(Axis.values()[axis]))));
    double index =
        IntStream.range(0, 3)
            .mapToDouble(
                axis -> direction[axis] * direction[axis] * medium.epsilon(axis, near).sqrt().re())
            .sum();
    double alongGrid =
        Arrays.stream(mesh.axes()).mapToDouble(axis -> direction[axis] * direction[axis]).sum();
    double omega = medium.omega();
    double power =
        switch (mesh.axes().length) {
          case 3 -> index * omega * omega / (12 * Math.PI);
          case 2 -> omega * (2 - alongGrid) / 16;
          default -> (1 - alongGrid) / (4 * index);
        };
    if (!(power > 0 && Double.isFinite(power) && index > 1e-9)) {
      throw new SceneException(
          dipole, "the dipole cannot radiate: it lies in a lossless metal, or along the only axis");
    }
    return power;
  }

  /** Linear weights along one axis, each over the length that its place stands for. */
  private static List<Share> shares(LightSource.Dipole dipole, Mesh mesh, int component, int axis) {
    Ruler ruler = mesh.ruler(axis);
    if (ruler.isFlat()) {
      return List.of(new Share(0, 1));
    }
    double position = dipole.position().along(Axis.values()[axis]);
    boolean inCell = axis == component;
    IntToDoubleFunction place = inCell ? ruler::centre : ruler::node;
    int near = ruler.nearest(position);
    int below =
        place.applyAsDouble(near) <= position && (inCell || near < ruler.last()) ? near : near - 1;
    double share =
        (position - place.applyAsDouble(below))
            / (inCell ? ruler.dual(below + 1) : ruler.width(below));
    if (inCell && ruler.isElectricWall(near) && near == below + 1) {
      // A normal current's image in an electric wall has the same sign.
      int inside = near == ruler.first() ? near : below;
      return List.of(new Share(inside, 1 / ruler.width(inside)));
    }
    return IntStream.of(below, below + 1)
        .filter(i -> !inCell || !ruler.isGap(i))
        .mapToObj(
            i ->
                new Share(
                    i,
                    (i == below ? 1 - share : share) / (inCell ? ruler.width(i) : ruler.dual(i))))
        .toList();
  }
}
