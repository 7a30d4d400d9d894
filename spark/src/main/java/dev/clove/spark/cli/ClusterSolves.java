package dev.clove.spark.cli;

import dev.clove.DeviceException;
import dev.clove.cli.fdfd.ArrayJob;
import dev.clove.cli.fdfd.Solves;
import dev.clove.cli.shell.Exit;
import dev.clove.cli.shell.Progress;
import dev.clove.cli.shell.Report;
import dev.clove.fdfd.Convergence;
import dev.clove.fdfd.Settings;
import dev.clove.fdfd.internal.FieldFiles;
import dev.clove.fdfd.scene.Scene;
import dev.clove.fdfd.sweep.Simulation;
import dev.clove.fdfd.sweep.Sweep;
import dev.clove.spark.internal.Jobs;
import dev.clove.spark.internal.Location;
import dev.clove.spark.internal.Staging;
import dev.clove.spark.internal.TaskDevice;
import dev.clove.spark.internal.nio.Places;
import dev.clove.spark.internal.sweep.Solving;
import dev.clove.spark.internal.sweep.StagedFields;
import dev.clove.spark.internal.sweep.SweepJob;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleConsumer;
import org.apache.spark.api.java.function.VoidFunction;
import org.apache.spark.sql.SparkSession;

/** The solves of {@code clove spark fdfd}. */
final class ClusterSolves implements Solves {
  private final SparkSession spark;
  private final Report report;
  private String device = "";

  private record Solved(Convergence convergence, List<String> warnings) implements Serializable {}

  ClusterSolves(SparkSession spark, Report report) {
    this.spark = spark;
    this.report = report;
  }

  @Override
  public void admit(Simulation simulation) throws IOException {
    Scene scene = simulation.scene();
    probe(task -> Simulation.of(scene).requireMemory(task.device().info()));
  }

  /** One executor answers for all. */
  private void probe(VoidFunction<TaskDevice> check) throws IOException {
    try {
      Jobs.each(
          spark,
          List.of(check),
          given -> {
            given.call(TaskDevice.alone());
            return TaskDevice.alone().describe();
          },
          (_, found) -> {
            device = found.id();
            report.device(found.id(), found.name());
          });
    } catch (DeviceException unfit) {
      throw Exit.wrong(String.valueOf(unfit.getMessage()));
    }
  }

  @Override
  public String device() {
    return device;
  }

  @Override
  public void solve(
      Simulation simulation, Sweep sweep, Settings settings, boolean fields, DoubleConsumer kept)
      throws IOException {
    int all = sweep.pending().size();
    var done = new AtomicInteger();
    try (var progress = new Progress("fdfd", report)) {
      SweepJob.complete(
          spark,
          sweep,
          settings,
          fields,
          wavelength -> {
            progress.wipe();
            kept.accept(wavelength);
            int count = done.incrementAndGet();
            progress.update((double) count / all, count + " of " + all);
          });
    }
  }

  @Override
  public Convergence solve(ArrayJob job, Path folder) throws IOException {
    Places places = Places.of(spark);
    probe(task -> job.requireMemory(places::path, task.device().info()));
    Location target = Location.parse(folder.toString());
    FieldFiles.prepare(folder);
    List<Solved> solved = new ArrayList<>();
    try (Staging staging = Staging.in(spark, target)) {
      Jobs.each(
          spark,
          List.of(job),
          sent -> StagedFields.of(staging, own -> solveInTask(sent, places, own)),
          (_, staged) -> {
            staged.publish(staging, places, target);
            solved.add(staged.result());
          });
    }
    solved.getFirst().warnings().forEach(warning -> report.note("warning: " + warning));
    return solved.getFirst().convergence();
  }

  private static Solved solveInTask(ArrayJob job, Places places, Path folder) throws IOException {
    List<String> warnings = new ArrayList<>();
    return new Solved(
        Solving.inTask(
            (solving, listener) ->
                job.run(places::path, solving.solver(), listener, warnings::add, folder)),
        warnings);
  }

  @Override
  public void close() {
    // The session is the shell's.
  }
}
