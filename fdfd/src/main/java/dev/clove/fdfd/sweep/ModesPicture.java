package dev.clove.fdfd.sweep;

import dev.clove.fdfd.internal.Lengths;
import dev.clove.fdfd.scene.Axis;
import dev.clove.fdfd.yee.Cell;
import dev.clove.fdfd.yee.Experiment;
import dev.clove.fdfd.yee.Mesh;
import dev.clove.fdfd.yee.PortWaves;
import dev.clove.formats.HeatMap;
import dev.clove.formats.LinePlot;
import dev.clove.formats.Plot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** Draws the profile of each port's mode. */
final class ModesPicture {
  private ModesPicture() {}

  static void draw(Views views, Experiment experiment, Path file) throws IOException {
    Mesh mesh = views.mesh();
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
      if (views.isLine(slice)) {
        var plot =
            Views.curve(
                new LinePlot(title, slice.label(slice.u()), "field (peak 1), index"),
                slice,
                name,
                main);
        plots.add(
            Views.curve(
                plot, slice, "n", node -> experiment.medium().epsilon(v, node).sqrt().re()));
      } else {
        plots.add(
            views.map(slice, title, slice.sample(main), HeatMap.diverging(1), name + " (peak 1)"));
      }
    }
    if (!plots.isEmpty()) {
      Plot.write(file, mesh.axes().length == 3 ? 2 : 1, plots);
    }
  }
}
