package dev.clove.fdfd.sweep;

import dev.clove.fdfd.Complex;
import dev.clove.fdfd.internal.Lengths;
import dev.clove.fdfd.scene.Axis;
import dev.clove.fdfd.yee.Cell;
import dev.clove.fdfd.yee.Field;
import dev.clove.fdfd.yee.Mesh;
import dev.clove.fdfd.yee.Ruler;
import dev.clove.formats.FieldPlot;
import dev.clove.formats.HostArray;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A rectangle of nodes to draw, across the axes u and v.
 *
 * @param low its first node, which also fixes the third axis
 * @param high its last node
 */
record Slice(Mesh mesh, int u, int v, Cell low, Cell high) {
  private static final double MICROMETRES_FROM = 1000;

  int normal() {
    return 3 - u - v;
  }

  /** Its coordinate on the third axis. */
  double level() {
    return mesh.ruler(normal()).isFlat() ? 0 : mesh.ruler(normal()).node(low.along(normal()));
  }

  /** The nanometres in the unit that it is drawn in. */
  double unit() {
    return Math.max(length(u), length(v)) >= MICROMETRES_FROM ? MICROMETRES_FROM : 1;
  }

  private double length(int axis) {
    return mesh.ruler(axis).node(high.along(axis)) - mesh.ruler(axis).node(low.along(axis));
  }

  String label(int axis) {
    return Axis.values()[axis] + (unit() == 1 ? " (nm)" : " (µm)");
  }

  /** Such as " at z = 110 nm", in three dimensions. */
  String place() {
    return mesh.axes().length < 3
        ? ""
        : " at " + Axis.values()[normal()] + " = " + Lengths.show(Math.rint(level() * 100) / 100);
  }

  private IntStream nodes(int axis) {
    return mesh.ruler(axis).isFlat()
        ? IntStream.of(0)
        : IntStream.rangeClosed(low.along(axis), high.along(axis));
  }

  /** Where the values lie along u. */
  double[] positions() {
    return nodes(u).mapToDouble(i -> mesh.ruler(u).node(i) / unit()).toArray();
  }

  /** Each node colours the space that is nearer to it than to the others. */
  FieldPlot.Scale scale(int axis) {
    Ruler ruler = mesh.ruler(axis);
    return new FieldPlot.Scale(
        label(axis),
        DoubleStream.concat(
                DoubleStream.of(ruler.node(low.along(axis))),
                nodes(axis)
                    .mapToDouble(i -> i == high.along(axis) ? ruler.node(i) : ruler.centre(i)))
            .map(edge -> edge / unit())
            .toArray());
  }

  HostArray sample(ToDoubleFunction<Cell> value) {
    double[] values =
        nodes(u)
            .boxed()
            .flatMapToDouble(
                i -> nodes(v).mapToDouble(j -> value.applyAsDouble(low.with(u, i).with(v, j))))
            .toArray();
    return HostArray.of(values, nodes(u).count(), nodes(v).count());
  }

  /** A component on a node: the mean of its values on both sides, or the one within a wall. */
  Complex onNode(Field field, int component, Cell node) {
    Ruler ruler = mesh.ruler(component);
    if (ruler.isFlat()) {
      return field.at(component, node);
    }
    int i = node.along(component);
    return field
        .at(component, node.with(component, Math.max(i - 1, ruler.first())))
        .plus(field.at(component, node.with(component, Math.min(i, ruler.last() - 1))))
        .times(0.5);
  }

  double intensity(Field field, Cell node) {
    return IntStream.range(0, 3)
        .mapToDouble(component -> Math.pow(onNode(field, component, node).abs(), 2))
        .sum();
  }
}
