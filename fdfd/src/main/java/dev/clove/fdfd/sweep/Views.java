package dev.clove.fdfd.sweep;

import dev.clove.fdfd.scene.Axis;
import dev.clove.fdfd.scene.LightSource;
import dev.clove.fdfd.scene.Scene;
import dev.clove.fdfd.scene.Span;
import dev.clove.fdfd.yee.Cell;
import dev.clove.fdfd.yee.Mesh;
import dev.clove.formats.FieldPlot;
import dev.clove.formats.HeatMap;
import dev.clove.formats.HostArray;
import dev.clove.formats.LinePlot;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The slices of a scene that its pictures show, and what those pictures share. */
final class Views {
  private final Scene scene;
  private final Mesh mesh;
  private final Map<Slice, Outlines> outlines = new ConcurrentHashMap<>();

  Views(Scene scene, Mesh mesh) {
    this.scene = scene;
    this.mesh = mesh;
  }

  Scene scene() {
    return scene;
  }

  Mesh mesh() {
    return mesh;
  }

  /** The grid's one line or plane, or three planes through the middle of the last shape. */
  List<Slice> slices() {
    Cell low = Cell.of(axis -> mesh.ruler(axis).first());
    Cell high = Cell.of(axis -> mesh.ruler(axis).last());
    int[] axes = mesh.axes();
    if (axes.length < 3) {
      return List.of(
          new Slice(mesh, axes[0], axes.length == 2 ? axes[1] : (axes[0] + 1) % 3, low, high));
    }
    return Stream.of(Axis.Z, Axis.Y, Axis.X)
        .map(
            normal ->
                new Slice(
                    mesh,
                    normal.others().getFirst().ordinal(),
                    normal.others().getLast().ordinal(),
                    low.with(normal.ordinal(), mesh.ruler(normal.ordinal()).nearest(focus(normal))),
                    high))
        .toList();
  }

  private double focus(Axis axis) {
    for (LightSource source : scene.sources()) {
      if (source instanceof LightSource.Dipole dipole) {
        return dipole.position().along(axis);
      }
    }
    Span range = mesh.ruler(axis.ordinal()).extent().range();
    Span shape = scene.shapes().isEmpty() ? range : scene.shapes().getLast().bounds().along(axis);
    double middle = (shape.from() + shape.to()) / 2;
    return range.contains(middle)
        ? middle
        : (Math.max(shape.from(), range.from()) + Math.min(shape.to(), range.to())) / 2;
  }

  Outlines outlines(Slice slice) {
    return outlines.computeIfAbsent(slice, _ -> new Outlines(scene, slice));
  }

  boolean isLine(Slice slice) {
    return mesh.ruler(slice.v()).isFlat();
  }

  FieldPlot map(Slice slice, String title, HostArray values, HeatMap colours, String label) {
    return outlines(slice)
        .addEdges(
            new FieldPlot(
                title, slice.scale(slice.u()), slice.scale(slice.v()), values, colours, label));
  }

  static LinePlot curve(LinePlot plot, Slice slice, String name, ToDoubleFunction<Cell> value) {
    return plot.add(name, slice.positions(), slice.sample(value).toDoubleArray());
  }
}
