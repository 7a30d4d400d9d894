package dev.clove.cli.stencil;

import dev.clove.cli.shell.Exit;
import dev.clove.cli.shell.Report;
import dev.clove.cli.values.Save;
import dev.clove.formats.Channels;
import dev.clove.formats.HeatMap;
import dev.clove.formats.HostArray;
import dev.clove.formats.Npy;
import dev.clove.formats.PictureWriter;
import dev.clove.formats.Pictures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --range}, and the heat maps that grids of two axes are saved as. */
final class GridPictures {
  /** By the length of a picture's last axis. */
  private static final List<Channels> CHANNELS =
      List.of(Channels.GREY, Channels.GREY_ALPHA, Channels.RGB, Channels.RGBA);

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

  /** Writes a grid part by part. A TIFF, like an array file, keeps the values themselves. */
  void write(Save save, StencilRun run, Report report) {
    String grid = save.name();
    Path file = save.file();
    long[] shape = run.shape(grid);
    boolean tiff = file.toString().toLowerCase(Locale.ROOT).matches("(?s).*\\.tiff?");
    try {
      if (Save.isNpy(file)) {
        Npy.write(file, run.type(grid), shape, run.read(grid));
      } else if (tiff || shape.length != 2) {
        var options =
            PictureWriter.Options.standard()
                .withDepth(tiff ? Pictures.Depth.FLOAT : Pictures.Depth.EIGHT_BIT)
                .withChannels(CHANNELS.get(shape.length == 2 ? 0 : (int) shape[2] - 1));
        picture(save, run, options, UnaryOperator.identity());
      } else {
        HeatMap map = fixed == null ? fitting(run.read(grid)) : fixed;
        picture(
            save, run, PictureWriter.Options.standard().withChannels(Channels.RGB), map::render);
        if (fixed == null) {
          report.note(
              String.format(
                  Locale.ROOT,
                  "%s: the colours run from %.4g to %.4g",
                  file,
                  map.low(),
                  map.high()));
        }
      }
    } catch (IOException e) {
      throw Exit.failed(String.valueOf(e.getMessage()));
    }
  }

  private static void picture(
      Save save, StencilRun run, PictureWriter.Options options, UnaryOperator<HostArray> colours)
      throws IOException {
    long[] shape = run.shape(save.name());
    try (var writer = PictureWriter.create(save.file(), (int) shape[1], (int) shape[0], options)) {
      for (Iterator<HostArray> parts = run.read(save.name()); parts.hasNext(); ) {
        writer.write(colours.apply(parts.next()));
      }
      writer.finish();
    }
  }

  private static HeatMap fitting(Iterator<HostArray> parts) {
    double[] ends = {Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY};
    while (parts.hasNext()) {
      HostArray part = parts.next();
      for (long i = 0; i < part.length(); i++) {
        double value = part.getDouble(i);
        if (Double.isFinite(value)) {
          ends[0] = Math.min(ends[0], value);
          ends[1] = Math.max(ends[1], value);
        }
      }
    }
    return HeatMap.fitting(HostArray.of(ends, 2));
  }
}
