package dev.clove.fdfd.sweep;

import dev.clove.fdfd.scene.LightSource;
import dev.clove.fdfd.scene.Scene;
import dev.clove.formats.LinePlot;
import dev.clove.formats.Plot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Pictures of a spectrum: its powers, and how its solves converged. */
final class SpectrumPlots {
  private static final int MOST_HISTORIES = 7;
  private static final int MOST_POINTS = 1500;

  private SpectrumPlots() {}

  static void draw(Spectrum spectrum, Path folder) throws IOException {
    Scene scene = spectrum.scene();
    Spectrum sound = spectrum.converged();
    double[] wavelengths = sound.wavelengths();
    int missing = spectrum.responses().size() - wavelengths.length;
    var linear =
        new LinePlot(
            "Spectrum" + (missing == 0 ? "" : " (" + missing + " unconverged left out)"),
            "wavelength (nm)",
            quantity(scene));
    var decibels = new LinePlot("", "wavelength (nm)", quantity(scene) + " in dB");
    sound
        .columns()
        .forEach(
            (name, powers) -> {
              linear.add(name, wavelengths, powers);
              decibels.add(
                  name,
                  wavelengths,
                  Arrays.stream(powers).map(power -> 10 * Math.log10(power)).toArray());
            });
    if (!sound.columns().isEmpty()) {
      Plot.write(
          folder.resolve(Outputs.SPECTRUM_PICTURE),
          1,
          scene.ports().isEmpty() ? List.of(linear) : List.of(linear, decibels));
    }
    histories(spectrum.responses()).write(folder.resolve(Outputs.CONVERGENCE));
  }

  private static String quantity(Scene scene) {
    boolean boxed =
        scene.sources().stream()
            .anyMatch(source -> source instanceof LightSource.PlaneWave wave && wave.isBoxed());
    return !boxed || scene.grid().size() == 1
        ? "power"
        : scene.grid().size() == 3 ? "cross-section (nm²)" : "cross-section (nm)";
  }

  /**
   * A few wavelengths across the sweep, each by its worst run; first those that did not converge.
   */
  private static LinePlot histories(List<Response> responses) {
    var plot = new LinePlot("Convergence", "iteration", "relative residual").logarithmic();
    int count = Math.min(MOST_HISTORIES, responses.size());
    Stream<Response> spread =
        IntStream.range(0, count)
            .mapToObj(i -> responses.get(i * (responses.size() - 1) / Math.max(1, count - 1)));
    Stream.concat(responses.stream().filter(response -> !response.converged()), spread)
        .distinct()
        .limit(MOST_HISTORIES)
        .forEach(
            response -> {
              double[] history = response.convergence().history();
              int points = Math.min(MOST_POINTS, history.length);
              double[] iterations =
                  IntStream.range(0, points)
                      .mapToDouble(
                          i -> Math.round(i * (history.length - 1.0) / Math.max(1, points - 1)))
                      .toArray();
              plot.add(
                  Outputs.name(response.wavelength())
                      + " nm"
                      + (response.converged() ? "" : ", not converged"),
                  iterations,
                  Arrays.stream(iterations).map(i -> history[(int) i]).toArray());
            });
    return plot;
  }
}
