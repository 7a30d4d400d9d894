package dev.clove.fdfd.sweep;

import dev.clove.fdfd.internal.Lengths;
import dev.clove.fdfd.scene.Axis;
import dev.clove.fdfd.scene.LightSource;
import dev.clove.fdfd.scene.Monitor;
import dev.clove.fdfd.scene.Scene;
import dev.clove.fdfd.yee.Cell;
import dev.clove.fdfd.yee.Medium;
import dev.clove.fdfd.yee.Mesh;
import dev.clove.formats.HeatMap;
import dev.clove.formats.HostArray;
import dev.clove.formats.LinePlot;
import dev.clove.formats.Plot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Draws the index that the solver sees, with the ports, monitors and sources. */
final class GeometryPicture {
  private GeometryPicture() {}

  /** The index that the solver sees for E across the slice, after averaging. */
  private static ToDoubleFunction<Cell> index(Medium medium, Slice slice) {
    return node ->
        medium.isConductor(slice.normal(), node)
            ? Double.NaN
            : medium.epsilon(slice.normal(), node).sqrt().re();
  }

  static void draw(Views views, Medium medium, Path file) throws IOException {
    String title = "Index at " + Lengths.show(medium.wavelength());
    List<Plot> plots = new ArrayList<>();
    for (Slice slice : views.slices()) {
      if (views.isLine(slice)) {
        var plot =
            Views.curve(
                new LinePlot(title, slice.label(slice.u()), "index"),
                slice,
                "n",
                index(medium, slice));
        double top = HeatMap.fitting(slice.sample(index(medium, slice))).high();
        planes(views.scene(), views.mesh())
            .forEach(
                (name, position) ->
                    plot.add(
                        name,
                        new double[] {position / slice.unit(), position / slice.unit()},
                        new double[] {0, top}));
        plots.add(
            Views.curve(
                plot, slice, "k", node -> 0 - medium.epsilon(slice.normal(), node).sqrt().im()));
        continue;
      }
      HostArray values = slice.sample(index(medium, slice));
      String conductors =
          Arrays.stream(values.toDoubleArray()).anyMatch(Double::isNaN)
              ? "; conductors in green"
              : "";
      plots.add(
          views
              .outlines(slice)
              .addMarks(
                  views.map(
                      slice,
                      title + slice.place().replace(" at", ",") + conductors,
                      values,
                      HeatMap.fitting(values),
                      "n")));
    }
    Plot.write(file, 1, plots);
  }

  /** Where the ports, monitors and sources of a scene with one axis lie. */
  private static Map<String, Double> planes(Scene scene, Mesh mesh) {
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
}
