package dev.clove.cli;

import dev.clove.formats.HeatMap;
import dev.clove.formats.HostArray;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --range}, and the heat maps that grids of two axes are saved as. */
final class GridPictures {
  @Option(
      names = "--range",
      paramLabel = "LOW,HIGH",
      description = "The values at the ends of a heat map's colours. Default: each picture's own.")
  @Nullable String range;

  private @Nullable HeatMap fixed;

  /** Reads the option, before anything is computed. */
  void check() {
    if (range == null) {
      return;
    }
    String[] ends = range.split(",", -1);
    double low = number(ends[0]);
    double high = number(ends[ends.length - 1]);
    if (ends.length != 2 || !Double.isFinite(low) || !Double.isFinite(high) || low >= high) {
      throw Exit.wrong("--range takes two rising numbers, such as 0,1, not '" + range + "'");
    }
    fixed = low == -high ? HeatMap.diverging(high) : HeatMap.sequential(low, high);
  }

  private static double number(String text) {
    try {
      return Double.parseDouble(text);
    } catch (NumberFormatException _) {
      return Double.NaN;
    }
  }

  /** A TIFF, like an array file, keeps the values themselves. */
  void write(Save save, HostArray values, Report report) {
    boolean keepsValues =
        save.file().toString().toLowerCase(Locale.ROOT).matches("(?s).*\\.(npy|tiff?)");
    if (keepsValues || values.shape().length != 2) {
      save.write(values);
      return;
    }
    HeatMap map = fixed == null ? HeatMap.fitting(values) : fixed;
    save.write(map.render(values));
    if (fixed == null) {
      report.note(
          String.format(
              Locale.ROOT,
              "%s: the colours run from %.4g to %.4g",
              save.file(),
              map.low(),
              map.high()));
    }
  }
}
