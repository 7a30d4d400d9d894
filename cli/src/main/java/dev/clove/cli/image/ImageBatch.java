package dev.clove.cli.image;

import dev.clove.cli.shell.Exit;
import dev.clove.cli.shell.Json;
import dev.clove.cli.shell.Report;
import dev.clove.cli.shell.Timings;
import dev.clove.formats.PictureReader;
import dev.clove.imaging.Graph;
import dev.clove.imaging.Region;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Checks and reports the results of {@code clove image}, going on past a bad input among several.
 */
public final class ImageBatch {
  interface Graphs {
    Graph of(Optional<Path> input) throws IOException;
  }

  /** Makes one result, now or later. What it throws is that result's failure. */
  public interface Maker {
    void make(Graph graph, Result result) throws IOException;
  }

  private final ImageOutputs outputs;
  private final List<ImageOutputs.Item> items;
  private final Graphs graphs;
  private final Report report;
  private final List<Json.Fields> results = new ArrayList<>();
  private int failures;

  ImageBatch(ImageOutputs outputs, List<ImageOutputs.Item> items, Graphs graphs, Report report) {
    this.outputs = outputs;
    this.items = items;
    this.graphs = graphs;
    this.report = report;
  }

  /** One picture that is to be written. */
  public final class Result {
    private final ImageOutputs.Item item;
    private final Json.Fields fields = new Json.Fields();

    private Result(ImageOutputs.Item item) {
      this.item = item;
      item.input().ifPresent(input -> fields.with("input", input));
      fields.with("output", item.output());
    }

    public Path output() {
      return item.output();
    }

    /** {@code place} follows the word "on". */
    public void written(Region bounds, String place, double milliseconds) {
      fields
          .with("status", "written")
          .with("width", bounds.width())
          .with("height", bounds.height())
          .with("total_ms", milliseconds);
      report.line(
          "%s: %s x %s on %s in %s"
              .formatted(
                  output(), bounds.width(), bounds.height(), place, Timings.show(milliseconds)));
    }

    void timed(int runs, Timings times) {
      fields.with("min_ms", times.min()).with("median_ms", times.median());
      report.line(
          "%s runs: min %s, median %s"
              .formatted(runs, Timings.show(times.min()), Timings.show(times.median())));
    }

    /** Names the input, if it is one among several. */
    public void failed(String message) {
      fields.with("status", "failed").with("error", message);
      failures++;
      if (items.size() > 1) {
        String name = item.input().orElseThrow().toString();
        report.note("clove: " + (message.contains(name) ? "" : name + ": ") + message);
      }
    }
  }

  public int size() {
    return items.size();
  }

  /** Shows each result that is neither skipped nor refused. A single one's failure is thrown. */
  public void forEach(Maker maker) throws IOException {
    outputs.prepare(items);
    report.field("results", results);
    for (ImageOutputs.Item item : items) {
      var result = new Result(item);
      results.add(result.fields);
      if (outputs.skips(item)) {
        result.fields.with("status", "skipped");
        report.line(item.output() + ": skipped, since it exists");
        continue;
      }
      try {
        maker.make(checked(item), result);
      } catch (IOException | UncheckedIOException | IllegalArgumentException | Exit failure) {
        result.failed(Exit.of(failure).message());
        if (items.size() == 1) {
          throw failure;
        }
      }
    }
  }

  private Graph checked(ImageOutputs.Item item) throws IOException {
    Graph graph = graphs.of(item.input());
    if (!ImageOutputs.hasFormat(item)) {
      // That an input is no picture at all says more than that its name suits no result.
      var _ = graph.bounds();
      outputs.requireFormat(item);
    }
    if (item.input().isPresent()) {
      refuseToLosePages(item.input().get(), item.output());
    }
    return graph;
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

  void finish() {
    if (failures > 0) {
      throw Exit.failed(failures + " of " + items.size() + " pictures failed");
    }
    if (items.size() == 1) {
      results.getFirst().values().forEach(report::field);
    }
  }
}
