package dev.clove.cli.image;

import dev.clove.cli.shell.Exit;
import dev.clove.cli.shell.Json;
import dev.clove.cli.shell.Progress;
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
import org.jspecify.annotations.Nullable;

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

  /** One picture that is to be written. Until it is released, it keeps its lines to itself. */
  public final class Result {
    private final ImageOutputs.Item item;
    private final Json.Fields fields = new Json.Fields();
    private final List<Runnable> untold = new ArrayList<>();
    private boolean released;
    private volatile double done;

    private Result(ImageOutputs.Item item) {
      this.item = item;
      item.input().ifPresent(input -> fields.with("input", input));
      fields.with("output", item.output());
    }

    public Path output() {
      return item.output();
    }

    void progress(double fraction) {
      done = fraction;
    }

    /** {@code place} follows the word "on". */
    public void written(Region bounds, String place, double milliseconds) {
      fields
          .with("status", "written")
          .with("width", bounds.width())
          .with("height", bounds.height())
          .with("total_ms", milliseconds);
      line(
          "%s: %s x %s on %s in %s"
              .formatted(
                  output(), bounds.width(), bounds.height(), place, Timings.show(milliseconds)));
    }

    void timed(int runs, Timings times) {
      fields.with("min_ms", times.min()).with("median_ms", times.median());
      line(
          "%s runs: min %s, median %s"
              .formatted(runs, Timings.show(times.min()), Timings.show(times.median())));
    }

    /** Names the input, if it is one among several. */
    public void failed(String message) {
      fields.with("status", "failed").with("error", message);
      tell(() -> failures++);
      if (items.size() > 1) {
        String name = item.input().orElseThrow().toString();
        tell(() -> report.note("clove: " + (message.contains(name) ? "" : name + ": ") + message));
      }
    }

    private void line(String text) {
      tell(() -> report.line(text));
    }

    private void tell(Runnable news) {
      if (released) {
        news.run();
      } else {
        untold.add(news);
      }
    }

    private void release() {
      released = true;
      results.add(fields);
      untold.forEach(Runnable::run);
    }
  }

  public int size() {
    return items.size();
  }

  boolean isInPlace() {
    return outputs.inPlace;
  }

  /** Shows each result that is neither skipped nor refused. A single one's failure is thrown. */
  public void forEach(Maker maker) throws IOException {
    for (Result result : start()) {
      result.release();
      attempt(result, maker);
    }
  }

  /** As {@link #forEach}, on several threads, but told in the same order. */
  void overlap(int threads, Maker maker) throws IOException {
    try (var teller = new Teller()) {
      Overlap.run(threads, start(), result -> attempt(result, maker), teller);
    }
  }

  /** Shows the progress of the result that is to be told next. */
  private final class Teller implements Overlap.Follower<Result>, AutoCloseable {
    private @Nullable Progress progress;

    @Override
    public void waiting(Result result) {
      if (progress == null) {
        progress = new Progress(result.output().toString(), report);
      }
      progress.accept(result.done);
    }

    @Override
    public void ended(Result result) {
      close();
      result.release();
    }

    @Override
    public void close() {
      if (progress != null) {
        progress.close();
        progress = null;
      }
    }
  }

  private List<Result> start() throws IOException {
    outputs.prepare(items);
    report.field("results", results);
    return items.stream().map(Result::new).toList();
  }

  private void attempt(Result result, Maker maker) throws IOException {
    if (outputs.skips(result.item)) {
      result.fields.with("status", "skipped");
      result.line(result.output() + ": skipped, since it exists");
      return;
    }
    try {
      maker.make(checked(result.item), result);
    } catch (IOException | UncheckedIOException | IllegalArgumentException | Exit failure) {
      result.failed(Exit.of(failure).message());
      if (items.size() == 1) {
        throw failure;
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
