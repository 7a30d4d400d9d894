package dev.clove.fdfd.sweep;

import dev.clove.fdfd.internal.Lengths;
import dev.clove.fdfd.scene.Axis;
import dev.clove.fdfd.scene.LightSource;
import dev.clove.fdfd.scene.Monitor;
import dev.clove.fdfd.scene.Scene;
import dev.clove.fdfd.scene.Span;
import dev.clove.fdfd.yee.Cell;
import dev.clove.fdfd.yee.Experiment;
import dev.clove.fdfd.yee.Field;
import dev.clove.fdfd.yee.Medium;
import dev.clove.fdfd.yee.Mesh;
import dev.clove.fdfd.yee.PortWaves;
import dev.clove.formats.FieldPlot;
import dev.clove.formats.HeatMap;
import dev.clove.formats.HostArray;
import dev.clove.formats.LinePlot;
import dev.clove.formats.Plot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Pictures of a scene's range: its geometry, its modes and its fields. */
final class Views {
  /** A colour bar stops at this quantile where a few cells, as at a dipole, are far brighter. */
  private static final double BULK = 0.98;

  private static final double FAR_BRIGHTER = 8;

  private final Scene scene;
  private final Mesh mesh;
  private final Map<Slice, Outlines> outlines = new ConcurrentHashMap<>();

  Views(Scene scene, Mesh mesh) {
    this.scene = scene;
    this.mesh = mesh;
  }

  /** The grid's one line or plane, or three planes through the middle of the last shape. */
  private List<Slice> slices() {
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

  private Outlines outlines(Slice slice) {
    return outlines.computeIfAbsent(slice, _ -> new Outlines(scene, slice));
  }

  private boolean isLine(Slice slice) {
    return mesh.ruler(slice.v()).isFlat();
  }

  private FieldPlot map(
      Slice slice, String title, HostArray values, HeatMap colours, String label) {
    return outlines(slice)
        .addEdges(
            new FieldPlot(
                title, slice.scale(slice.u()), slice.scale(slice.v()), values, colours, label));
  }

  private static LinePlot curve(
      LinePlot plot, Slice slice, String name, ToDoubleFunction<Cell> value) {
    return plot.add(name, slice.positions(), slice.sample(value).toDoubleArray());
  }

  /** The index that the solver sees for E across the slice, after averaging. */
  private static ToDoubleFunction<Cell> index(Medium medium, Slice slice) {
    return node ->
        medium.isConductor(slice.normal(), node)
            ? Double.NaN
            : medium.epsilon(slice.normal(), node).sqrt().re();
  }

  void drawGeometry(Medium medium, Path file) throws IOException {
    String title = "Index at " + Lengths.show(medium.wavelength());
    List<Plot> plots = new ArrayList<>();
    for (Slice slice : slices()) {
      if (isLine(slice)) {
        var plot =
            curve(
                new LinePlot(title, slice.label(slice.u()), "index"),
                slice,
                "n",
                index(medium, slice));
        double top = HeatMap.fitting(slice.sample(index(medium, slice))).high();
        planes()
            .forEach(
                (name, position) ->
                    plot.add(
                        name,
                        new double[] {position / slice.unit(), position / slice.unit()},
                        new double[] {0, top}));
        plots.add(
            curve(plot, slice, "k", node -> 0 - medium.epsilon(slice.normal(), node).sqrt().im()));
        continue;
      }
      HostArray values = slice.sample(index(medium, slice));
      String conductors =
          Arrays.stream(values.toDoubleArray()).anyMatch(Double::isNaN)
              ? "; conductors in green"
              : "";
      plots.add(
          outlines(slice)
              .addMarks(
                  map(
                      slice,
                      title + slice.place().replace(" at", ",") + conductors,
                      values,
                      HeatMap.fitting(values),
                      "n")));
    }
    Plot.write(file, 1, plots);
  }

  /** Where the ports, monitors and sources of a scene with one axis lie. */
  private Map<String, Double> planes() {
    Map<String, Double> planes = new LinkedHashMap<>();
    scene.ports().forEach(port -> planes.put("port " + port.name(), port.position()));
    for (Monitor monitor : scene.monitors()) {
      if (monitor instanceof Monitor.Plane plane) {
        planes.put("monitor " + plane.name(), plane.position());
      }
    }
    for (int i = 0; i < scene.sources().size(); i++) {
      planes.put(
          "source " + (i + 1),
          switch (scene.sources().get(i)) {
            case LightSource.Dipole dipole ->
                dipole.position().along(Axis.values()[mesh.axes()[0]]);
            case LightSource.PlaneWave wave -> wave.entry();
          });
    }
    return planes;
  }

  void drawModes(Experiment experiment, Path file) throws IOException {
    List<Plot> plots = new ArrayList<>();
    for (PortWaves waves : mesh.axes().length == 1 ? List.<PortWaves>of() : experiment.ports()) {
      int[] axes =
          Arrays.stream(mesh.axes()).filter(axis -> axis != waves.face().normal()).toArray();
      int v = axes.length == 2 ? axes[1] : 3 - axes[0] - waves.face().normal();
      var slice =
          new Slice(mesh, axes[0], v, waves.face().block().low(), waves.face().block().high());
      String title =
          String.format(
              Locale.ROOT,
              "%s, %s: index %.4f, %.0f%% TE",
              waves.port().name(),
              Lengths.show(experiment.medium().wavelength()),
              waves.effectiveIndex().re(),
              100 * waves.teShare());
      ToDoubleFunction<Cell> main =
          node -> slice.onNode(waves.profile(), waves.mainComponent(), node).re();
      String name = "E" + Axis.values()[waves.mainComponent()];
      if (isLine(slice)) {
        var plot =
            curve(
                new LinePlot(title, slice.label(slice.u()), "field (peak 1), index"),
                slice,
                name,
                main);
        plots.add(
            curve(plot, slice, "n", node -> experiment.medium().epsilon(v, node).sqrt().re()));
      } else {
        plots.add(map(slice, title, slice.sample(main), HeatMap.diverging(1), name + " (peak 1)"));
      }
    }
    if (!plots.isEmpty()) {
      Plot.write(file, mesh.axes().length == 3 ? 2 : 1, plots);
    }
  }

  /** The strongest component's real part, and |E|². */
  void drawField(Field field, String title, Path file) throws IOException {
    List<Slice> slices = slices();
    int main =
        IntStream.range(0, 3)
            .boxed()
            .max(
                Comparator.comparingDouble(
                    component ->
                        slices.stream()
                            .flatMapToDouble(
                                slice ->
                                    Arrays.stream(
                                        slice
                                            .sample(node -> field.at(component, node).abs())
                                            .toDoubleArray()))
                            .map(value -> value * value)
                            .sum()))
            .orElseThrow();
    String name = "Re E" + Axis.values()[main];
    List<Plot> plots = new ArrayList<>();
    for (Slice slice : slices) {
      ToDoubleFunction<Cell> real = node -> slice.onNode(field, main, node).re();
      if (isLine(slice)) {
        plots.add(
            curve(
                curve(
                    new LinePlot("Field at " + title, slice.label(slice.u()), "field"),
                    slice,
                    name,
                    real),
                slice,
                "|E|",
                node -> Math.sqrt(slice.intensity(field, node))));
        continue;
      }
      HostArray wave = slice.sample(real);
      HostArray intensity = slice.sample(node -> slice.intensity(field, node));
      plots.add(
          map(
              slice,
              name + slice.place() + ", " + title,
              wave,
              HeatMap.diverging(extent(wave, 1)),
              name));
      plots.add(
          outlines(slice)
              .addMarks(
                  map(
                      slice,
                      "|E|²" + slice.place() + ", " + title,
                      intensity,
                      HeatMap.sequential(0, extent(intensity, 2)),
                      "|E|²")));
    }
    Plot.write(file, slices.size() == 3 ? 2 : 1, plots);
  }

  /** The top of the colour bar, for values that go as this power of the field. */
  private static double extent(HostArray values, int power) {
    double[] sizes =
        Arrays.stream(values.toDoubleArray())
            .map(Math::abs)
            .filter(Double::isFinite)
            .sorted()
            .toArray();
    if (sizes.length == 0) {
      return 0;
    }
    double bulk = sizes[(int) (BULK * (sizes.length - 1))];
    return sizes[sizes.length - 1] > Math.pow(FAR_BRIGHTER, power) * bulk && bulk > 0
        ? bulk
        : sizes[sizes.length - 1];
  }
}
