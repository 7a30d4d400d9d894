package dev.clove.spark;

import dev.clove.formats.PictureWriter;
import dev.clove.imaging.Graph;
import dev.clove.imaging.Region;
import dev.clove.imaging.Renderer;
import dev.clove.spark.internal.image.Bands;
import dev.clove.spark.internal.image.Batch;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.SparkSession;

/**
 * Saves image graphs on a cluster, with the bytes that {@link Renderer#save} gives. It is
 * immutable.
 *
 * {@snippet :
 * Graph scan = SparkImages.load("hdfs:///scan.tif");
 * SparkImages.on(spark).save(scan.gaussianBlur(4), "hdfs:///soft.tif");
 * }
 *
 * <p>A file is named by a URL, or by a path that the executors mount as the driver does. Small
 * files of the driver's that a graph loads beside its main input are sent to them. Each result
 * appears whole or not at all.
 */
public final class SparkImages {
  /** Changes the options that come from a graph's main input. It runs on executors too. */
  public interface Options extends UnaryOperator<PictureWriter.Options>, Serializable {}

  /** A graph, and the path or URL of its result. */
  public record Job(Graph graph, String output) implements Serializable {}

  /** How a job ended. */
  public sealed interface Outcome extends Serializable {
    /** The job's place in its list. */
    int index();
  }

  /** The result is in place. The device is that of an executor which worked on it. */
  public record Written(
      int index, Region bounds, double milliseconds, String deviceId, String deviceName)
      implements Outcome {}

  /**
   * An input is missing or damaged, the graph does not suit it, or the output cannot be written.
   * Nothing was written.
   */
  public record Failed(int index, String message) implements Outcome {}

  private final SparkSession spark;
  private final Options options;
  private final long budget;
  private final int bandHeight;

  private SparkImages(SparkSession spark, Options options, long budget, int bandHeight) {
    this.spark = spark;
    this.options = options;
    this.budget = budget;
    this.bandHeight = bandHeight;
  }

  /** With the usual settings. */
  public static SparkImages on(SparkSession spark) {
    return new SparkImages(spark, kept -> kept, 0, 0);
  }

  /** As {@link Graph#load}, from a path or a URL. */
  public static Graph load(String file) {
    return Graph.source("load", Map.of("path", file));
  }

  /** Storing results so. */
  public SparkImages withOptions(Options changes) {
    return new SparkImages(spark, changes, budget, bandHeight);
  }

  /** With this {@linkplain Renderer#withMemoryBudget budget} for each task. */
  public SparkImages withMemoryBudget(long bytes) {
    if (bytes < 1 << 16) {
      throw new IllegalArgumentException("a memory budget is at least 65536 bytes, not " + bytes);
    }
    return new SparkImages(spark, options, bytes, bandHeight);
  }

  /** With this many rows for each task of {@link #save}. By default they take up to 64 MiB. */
  public SparkImages withBandHeight(int rows) {
    if (rows < 1) {
      throw new IllegalArgumentException("a band needs at least 1 row, not " + rows);
    }
    return new SparkImages(spark, options, budget, rows);
  }

  /** Shares one picture among the executors. See {@link #save(Graph, String, DoubleConsumer)}. */
  public Written save(Graph graph, String output) throws IOException {
    return save(graph, output, _ -> {});
  }

  /**
   * Shares one picture among the executors, in bands of rows, which the driver encodes as they
   * come. The executors must reach the output's folder, where the bands wait.
   *
   * @param progress told the fraction of the current pass that is done
   */
  public Written save(Graph graph, String output, DoubleConsumer progress) throws IOException {
    return Bands.save(spark, new Job(graph, output), options, budget, bandHeight, progress);
  }

  /** Runs whole jobs in tasks, and returns their outcomes in order. */
  public List<Outcome> saveAll(List<Job> jobs) throws IOException {
    List<Outcome> outcomes = new ArrayList<>();
    saveAll(jobs, outcomes::add);
    outcomes.sort(Comparator.comparingInt(Outcome::index));
    return outcomes;
  }

  /**
   * Runs whole jobs in tasks. One with a bad input fails alone, and is not tried again. No job's
   * output may be another's output or input.
   *
   * @param listener told each outcome as it comes, on the caller's thread
   */
  public void saveAll(List<Job> jobs, Consumer<Outcome> listener) throws IOException {
    Batch.save(spark, jobs, options, budget, listener);
  }
}
