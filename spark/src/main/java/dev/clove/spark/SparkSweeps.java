package dev.clove.spark;

import dev.clove.fdfd.Settings;
import dev.clove.fdfd.scene.Scene;
import dev.clove.fdfd.sweep.Simulation;
import dev.clove.fdfd.sweep.Spectrum;
import dev.clove.fdfd.sweep.Sweep;
import dev.clove.spark.internal.nio.Places;
import dev.clove.spark.internal.sweep.SweepJob;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;

/**
 * Solves a scene's wavelengths on Spark, one a task. A solve that stops short does not throw: look
 * at its response.
 *
 * {@snippet :
 * Spectrum spectrum = SparkSweeps.on(spark).resume(scene, Settings.standard(), "hdfs://host/splitter");
 * }
 */
public final class SparkSweeps {
  private final SparkSession spark;

  private SparkSweeps(SparkSession spark) {
    this.spark = spark;
  }

  /** Sweeps on this session's executors. */
  public static SparkSweeps on(SparkSession spark) {
    return new SparkSweeps(spark);
  }

  /** The spectrum alone. It writes no file. */
  public Spectrum solve(Scene scene, Settings settings) throws IOException {
    return new Spectrum(scene, SweepJob.responses(spark, scene, settings));
  }

  /**
   * Completes the sweep in a folder, as {@link Sweep#resume} does, with its fields.
   *
   * @param folder a path that every executor mounts, or a URL of Hadoop's
   */
  public Spectrum resume(Scene scene, Settings settings, String folder) throws IOException {
    return complete(Sweep.resume(path(folder), Simulation.of(scene), settings), settings);
  }

  /** The same for a scene that has gained wavelengths, as {@link Sweep#extend} does. */
  public Spectrum extend(Scene scene, Settings settings, String folder) throws IOException {
    return complete(Sweep.extend(path(folder), Simulation.of(scene), settings), settings);
  }

  /** The same, after deleting earlier results as {@link Sweep#restart} does. */
  public Spectrum restart(Scene scene, Settings settings, String folder) throws IOException {
    return complete(Sweep.restart(path(folder), Simulation.of(scene), settings), settings);
  }

  private Path path(String folder) {
    return Places.of(spark).path(folder);
  }

  private Spectrum complete(Sweep sweep, Settings settings) throws IOException {
    SweepJob.complete(spark, sweep, settings, /* fields= */ true, _ -> {});
    return sweep.spectrum();
  }
}
