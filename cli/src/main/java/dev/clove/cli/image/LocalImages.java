package dev.clove.cli.image;

import dev.clove.Device;
import dev.clove.cli.shell.Timings;
import dev.clove.imaging.Graph;
import dev.clove.imaging.Region;
import dev.clove.imaging.Renderer;
import dev.clove.imaging.Rendering;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Makes a batch's results on one device. Several are made at once, so that one's decoding and
 * encoding leave no core idle.
 *
 * @param megabytes the memory budget, if one was given
 * @param runs how often to time each graph, if at all
 */
record LocalImages(
    Device device,
    ImageCommand.Storing options,
    @Nullable Integer megabytes,
    @Nullable Integer runs) {
  private static final int DEFAULT_MEGABYTES = 512;

  /** Less makes tiles so small that their margins cost more than overlapping gains. */
  private static final int LEAST_MEGABYTES_A_PICTURE = 64;

  void save(ImageBatch batch) throws IOException {
    Renderer renderer = Renderer.on(device);
    int total = Objects.requireNonNullElse(megabytes, DEFAULT_MEGABYTES);
    int threads =
        Math.min(
            Math.min(batch.size(), Runtime.getRuntime().availableProcessors() + 1),
            total / LEAST_MEGABYTES_A_PICTURE);
    // In place, only the lines printed before an interruption tell which inputs were replaced.
    if (threads <= 1 || runs != null || batch.isInPlace()) {
      Renderer whole = megabytes == null ? renderer : renderer.withMemoryBudget((long) total << 20);
      batch.overlap(1, (graph, result) -> make(graph, result, whole));
      return;
    }
    var budget = new SharedBudget(total, threads);
    batch.overlap(
        threads,
        (graph, result) ->
            budget.run(graph, bytes -> make(graph, result, renderer.withMemoryBudget(bytes))));
  }

  private void make(Graph graph, ImageBatch.Result result, Renderer renderer) throws IOException {
    Region bounds = graph.bounds();
    // Timing comes first, since saving may replace the input.
    Optional<Timings> times = Optional.ofNullable(runs).map(count -> time(count, graph, renderer));
    long start = System.nanoTime();
    renderer.withProgress(result::progress).save(graph, result.output(), options);
    result.written(bounds, device.info().id(), Timings.since(start));
    times.ifPresent(each -> result.timed(Objects.requireNonNull(runs), each));
  }

  private Timings time(int count, Graph graph, Renderer renderer) {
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
