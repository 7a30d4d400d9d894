package dev.clove.fdfd.sweep;

import dev.clove.fdfd.scene.Axis;
import dev.clove.fdfd.yee.Cell;
import dev.clove.fdfd.yee.Field;
import dev.clove.formats.HeatMap;
import dev.clove.formats.HostArray;
import dev.clove.formats.LinePlot;
import dev.clove.formats.Plot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Draws a solved field. */
final class FieldPicture {
  /** A colour bar stops at this quantile where a few cells, as at a dipole, are far brighter. */
  private static final double BULK = 0.98;

  private static final double FAR_BRIGHTER = 8;

  private FieldPicture() {}

  /** The strongest component's real part, and |E|². */
  static void draw(Views views, Field field, String title, Path file) throws IOException {
    List<Slice> slices = views.slices();
    int main = strongest(field, slices);
    String name = "Re E" + Axis.values()[main];
    List<Plot> plots = new ArrayList<>();
    for (Slice slice : slices) {
      ToDoubleFunction<Cell> real = node -> slice.onNode(field, main, node).re();
      if (views.isLine(slice)) {
        plots.add(
            Views.curve(
                Views.curve(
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
          views.map(
              slice,
              name + slice.place() + ", " + title,
              wave,
              HeatMap.diverging(extent(wave, 1)),
              name));
      plots.add(
          views
              .outlines(slice)
              .addMarks(
                  views.map(
                      slice,
                      "|E|²" + slice.place() + ", " + title,
                      intensity,
                      HeatMap.sequential(0, extent(intensity, 2)),
                      "|E|²")));
    }
    Plot.write(file, slices.size() == 3 ? 2 : 1, plots);
  }

  private static int strongest(Field field, List<Slice> slices) {
    double[] energy = new double[3];
    for (Slice slice : slices) {
      Arrays.setAll(energy, component -> energy[component] + energy(field, component, slice));
    }
    return IntStream.range(0, 3)
        .boxed()
        .max(Comparator.comparingDouble(component -> energy[component]))
        .orElseThrow();
  }

  private static double energy(Field field, int component, Slice slice) {
    return Arrays.stream(slice.sample(node -> field.at(component, node).abs()).toDoubleArray())
        .map(size -> size * size)
        .sum();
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
