package dev.clove.spark.cli;

import dev.clove.cli.shell.DeviceOption;
import dev.clove.cli.shell.Exit;
import dev.clove.cli.shell.Report;
import dev.clove.cli.shell.Subcommand;
import dev.clove.cli.shell.Timings;
import dev.clove.spark.internal.Jobs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** The measuring half of {@code clove bench spark}, which reads these lines and shows them. */
@Command(name = "bench", hidden = true)
final class SparkBenchCommand extends Subcommand {
  private static final int TASKS = 1000;

  @Parameters List<String> benchmarks = new ArrayList<>();

  @Mixin DeviceOption deviceOption = new DeviceOption();

  @ParentCommand @Nullable SparkMain cluster;

  @Override
  protected void run(Report report) throws IOException {
    long start = System.nanoTime();
    SparkSession spark = Objects.requireNonNull(cluster).session(deviceOption);
    runEmpty(spark, 1);
    var started = new Timed("a session and its first task", Timings.since(start), true);
    String device = deviceOption.name();
    for (String name : benchmarks) {
      List<Timed> times =
          switch (name) {
            case "start" -> List.of(started);
            case "tasks" ->
                List.of(
                    new Timed(
                        TASKS + " empty tasks", Timed.best(3, () -> runEmpty(spark, TASKS)), true));
            case "light-kernel" -> FormulaBench.light().run(spark, device);
            case "heavy-kernel" -> FormulaBench.heavy().run(spark, device);
            case "images" -> CommandBench.run(spark, device, CommandBench::images);
            case "stencil" -> CommandBench.run(spark, device, CommandBench::stencil);
            case "sweep" -> CommandBench.run(spark, device, CommandBench::sweep);
            default -> throw Exit.wrong("there is no benchmark '" + name + "'");
          };
      for (Timed time : times) {
        report.line(name + "\t" + time.way() + "\t" + time.millis() + "\t" + time.same());
      }
    }
  }

  private static void runEmpty(SparkSession spark, int tasks) throws IOException {
    Jobs.each(spark, Collections.nCopies(tasks, 0), item -> item, (_, _) -> {});
  }
}
