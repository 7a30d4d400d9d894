package dev.clove.spark.cli;

import dev.clove.Scalar;
import dev.clove.cli.shell.Exit;
import dev.clove.cli.shell.Report;
import dev.clove.cli.stencil.GridWords;
import dev.clove.cli.stencil.StencilCommand;
import dev.clove.cli.stencil.StencilRun;
import dev.clove.formats.ElementType;
import dev.clove.formats.HostArray;
import dev.clove.formats.Npy;
import dev.clove.formats.NpyReader;
import dev.clove.formats.PictureReader;
import dev.clove.spark.DistributedStencil;
import dev.clove.spark.GridSource;
import dev.clove.spark.SparkStencils;
import dev.clove.stencil.Schedule;
import dev.clove.stencil.Stencil;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(name = "stencil", description = "Run a stencil on grids that are cut into blocks.")
final class SparkStencilCommand extends StencilCommand {
  @ParentCommand @Nullable SparkMain cluster;

  @Option(
      names = "--blocks",
      paramLabel = "N",
      description =
          "Cut the grids into N blocks. Default: a multiple of the cores, of up to 64 MB each.")
  @Nullable Integer blocks;

  @Option(
      names = "--depth",
      paramLabel = "N",
      description =
          "Exchange halos every N steps. Default: up to 128, while a halo is within a quarter of its block.")
  @Nullable Integer depth;

  @Option(
      names = "--checkpoints",
      paramLabel = "DIR",
      description = "A folder or URL that all executors reach, for checkpoints during the run.")
  @Nullable String checkpoints;

  @Override
  protected Path path(String name) {
    return Objects.requireNonNull(cluster).path(name, deviceOption);
  }

  @Override
  protected StencilRun start(Stencil stencil, Schedule chosen, Report report) throws IOException {
    if (emit != null) {
      throw Exit.wrong("--emit writes a program for one machine: use it with 'clove stencil'");
    }
    if (blocks != null && blocks < 1) {
      throw Exit.wrong("--blocks needs at least 1 block, not " + blocks);
    }
    if (depth != null && depth < 1) {
      throw Exit.wrong("--depth needs at least 1 step, not " + depth);
    }
    if (!chosen.toString().equals(Schedule.standard().toString())) {
      report.note("note: --schedule has no effect on blocks, whose kernels fit any size");
    }
    var bindings = new Sources();
    bind(stencil, bindings, report);
    SparkStencils job = SparkStencils.on(Objects.requireNonNull(cluster).session(deviceOption));
    job = blocks == null ? job : job.withBlocks(blocks);
    job = depth == null ? job : job.withDepth(depth);
    job = checkpoints == null ? job : job.withCheckpoints(checkpoints);
    long start = System.nanoTime();
    DistributedStencil run = job.start(stencil, bindings.values);
    built(start, report);
    report.device(run.deviceId(), run.deviceName());
    return new ClusterRun(run);
  }

  /** Of a file it reads only the header, so that a wrong one is refused before Spark starts. */
  private static final class Sources extends GridWords {
    final Map<String, Object> values = new HashMap<>();

    @Override
    protected void newGrid(String name, Scalar type, long[] shape, boolean random) {
      values.put(
          name,
          random ? GridSource.random(name.hashCode(), type, shape) : GridSource.zeros(type, shape));
    }

    @Override
    protected void array(String name, HostArray array) {
      values.put(name, array.shape().length == 0 ? array.getDouble(0) : GridSource.of(array));
    }

    @Override
    protected void npy(String name, Path file, Consumer<String> notes) throws IOException {
      try (var reader = NpyReader.open(file)) {
        ElementType type = holding(reader.type());
        if (reader.shape().length == 0) {
          array(name, widen(Npy.read(file), file, notes));
          return;
        }
        if (type != reader.type()) {
          notes.accept("converted " + file + " from " + reader.type() + " to " + type);
        }
        values.put(name, GridSource.file(file.toString()));
      }
    }

    @Override
    protected void picture(String name, Path file) throws IOException {
      PictureReader.open(file).close();
      values.put(name, GridSource.file(file.toString()));
    }
  }
}
