package dev.clove.spark.cli;

import dev.clove.cli.image.ImageBatch;
import dev.clove.cli.image.ImageCommand;
import dev.clove.cli.shell.Exit;
import dev.clove.cli.shell.Progress;
import dev.clove.cli.shell.Report;
import dev.clove.spark.SparkImages;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(name = "image", description = "Run a graph on many pictures, or on one in bands.")
final class SparkImageCommand extends ImageCommand {
  @ParentCommand @Nullable SparkMain cluster;

  @Option(
      names = "--band",
      paramLabel = "ROWS",
      description = "The rows of a single picture that go to one task. Default: up to 64 MB.")
  @Nullable Integer band;

  @Override
  protected Path path(String name) {
    return Objects.requireNonNull(cluster).path(name, deviceOption);
  }

  @Override
  protected void save(ImageBatch batch, Storing options, Report report) throws IOException {
    if (repeat != null) {
      throw Exit.wrong("--repeat times a graph on one device: use it with 'clove image'");
    }
    if (band != null && band < 1) {
      throw Exit.wrong("--band needs at least 1 row, not " + band);
    }
    if (batch.size() == 1) {
      batch.forEach(
          (graph, result) -> {
            // A file that is no picture is refused before Spark starts.
            var _ = graph.bounds();
            SparkImages images = images(options);
            String output = result.output().toString();
            SparkImages.Written written;
            try (var progress = new Progress(output, report)) {
              written = images.save(graph, output, progress);
            }
            tell(written, result, report);
          });
      return;
    }
    List<SparkImages.Job> jobs = new ArrayList<>();
    List<ImageBatch.Result> results = new ArrayList<>();
    batch.forEach(
        (graph, result) -> {
          jobs.add(new SparkImages.Job(graph, result.output().toString()));
          results.add(result);
        });
    if (!jobs.isEmpty()) {
      images(options).saveAll(jobs, outcome -> tell(outcome, results.get(outcome.index()), report));
    }
  }

  private SparkImages images(Storing options) {
    SparkImages images =
        SparkImages.on(Objects.requireNonNull(cluster).session(deviceOption))
            .withOptions(options::apply);
    images = memory == null ? images : images.withMemoryBudget((long) memory << 20);
    return band == null ? images : images.withBandHeight(band);
  }

  private static void tell(SparkImages.Outcome outcome, ImageBatch.Result result, Report report) {
    switch (outcome) {
      case SparkImages.Failed failed -> result.failed(failed.message());
      case SparkImages.Written written -> {
        report.device(written.deviceId(), written.deviceName());
        result.written(written.bounds(), written.deviceId(), written.milliseconds());
      }
    }
  }
}
