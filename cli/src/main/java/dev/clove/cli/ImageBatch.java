package dev.clove.cli;

import dev.clove.Device;
import dev.clove.formats.PictureReader;
import dev.clove.formats.PictureWriter;
import dev.clove.imaging.Graph;
import dev.clove.imaging.Region;
import dev.clove.imaging.Renderer;
import dev.clove.imaging.Rendering;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reports the results of {@code clove image}, going on past a bad input among several.
 *
 * @param repeat the number of runs to time
 */
record ImageBatch(
    ImageOutputs outputs,
    UnaryOperator<PictureWriter.Options> options,
    @Nullable Integer repeat,
    Renderer renderer,
    Device device,
    Report report) {
  interface Graphs {
    Graph of(Optional<Path> input) throws IOException;
  }

  void run(List<ImageOutputs.Item> items, Graphs graphs) throws IOException {
    List<Json.Fields> results = new ArrayList<>();
    report.field("results", results);
    int failures = 0;
    for (ImageOutputs.Item item : items) {
      var result = new Json.Fields();
      item.input().ifPresent(input -> result.with("input", input));
      results.add(result.with("output", item.output()));
      if (outputs.skips(item)) {
        result.with("status", "skipped");
        report.line(item.output() + ": skipped, since it exists");
        continue;
      }
      try {
        render(graphs.of(item.input()), item, result);
      } catch (IOException | UncheckedIOException | IllegalArgumentException | Exit failure) {
        String message = Exit.of(failure).message();
        result.with("status", "failed").with("error", message);
        if (items.size() == 1) {
          throw failure;
        }
        String name = item.input().orElseThrow().toString();
        report.note("clove: " + (message.contains(name) ? "" : name + ": ") + message);
        failures++;
      }
    }
    if (failures > 0) {
      throw Exit.failed(failures + " of " + items.size() + " pictures failed");
    }
    if (items.size() == 1) {
      results.getFirst().values().forEach(report::field);
    }
  }

  private void render(Graph graph, ImageOutputs.Item item, Json.Fields result) throws IOException {
    Region bounds = graph.bounds();
    outputs.requireFormat(item);
    Path output = item.output();
    if (item.input().isPresent()) {
      refuseToLosePages(item.input().get(), output);
    }
    // Timing comes first, since saving may replace the input.
    Optional<Timings> times = Optional.ofNullable(repeat).map(count -> time(count, graph));
    long start = System.nanoTime();
    try (var progress = new Progress(output.toString(), report)) {
      renderer.withProgress(progress).save(graph, output, options);
    }
    double elapsed = Timings.since(start);
    result
        .with("status", "written")
        .with("width", bounds.width())
        .with("height", bounds.height())
        .with("total_ms", elapsed);
    report.line(
        "%s: %s x %s on %s in %s"
            .formatted(
                output,
                bounds.width(),
                bounds.height(),
                device.info().id(),
                Timings.show(elapsed)));
    times.ifPresent(
        each -> {
          result.with("min_ms", each.min()).with("median_ms", each.median());
          report.line(
              "%s runs: min %s, median %s"
                  .formatted(repeat, Timings.show(each.min()), Timings.show(each.median())));
        });
  }

  private static void refuseToLosePages(Path input, Path output) throws IOException {
    if (Files.exists(output) && Files.isSameFile(input, output)) {
      try (PictureReader reader = PictureReader.open(input)) {
        if (reader.hasFurtherPages()) {
          throw Exit.wrong(input + ": has further pages or frames, which --in-place would lose");
        }
      }
    }
  }

  private Timings time(int count, Graph graph) {
    try (Rendering rendering = renderer.prepare(graph)) {
      return Timings.measure(
          count,
          device,
          () -> {
            long start = System.nanoTime();
            rendering.run();
            return Duration.ofNanos(System.nanoTime() - start);
          });
    }
  }
}
