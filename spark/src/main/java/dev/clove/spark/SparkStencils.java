package dev.clove.spark;

import dev.clove.spark.internal.Location;
import dev.clove.spark.internal.nio.Places;
import dev.clove.spark.internal.stencil.Contents;
import dev.clove.stencil.Stencil;
import dev.clove.stencil.StencilException;
import dev.clove.stencil.divide.Division;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkFiles;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * Runs stencils on grids that are cut into blocks over a cluster. It is immutable.
 *
 * {@snippet :
 * var grids = Map.of("u", GridSource.file("hdfs:///u.npy"), "h", 0.2);
 * try (DistributedStencil run = SparkStencils.on(spark).start(stencil, grids)) {
 *   run.step(1000);
 *   run.save("u", "hdfs:///later.npy");
 * }
 * }
 */
public final class SparkStencils {
  private static final long LARGEST_BLOCK = 64 << 20;
  private static final long SMALLEST_BLOCK = 1 << 20;

  private final SparkSession spark;
  private final int blocks;
  private final int depth;
  private final @Nullable String checkpoints;

  private SparkStencils(SparkSession spark, int blocks, int depth, @Nullable String checkpoints) {
    this.spark = spark;
    this.blocks = blocks;
    this.depth = depth;
    this.checkpoints = checkpoints;
  }

  /** Runs on the executors of this session, with the standard blocks, depth and checkpoints. */
  public static SparkStencils on(SparkSession spark) {
    return new SparkStencils(spark, 0, 0, null);
  }

  /** With this many blocks. By default each core has as many as keep a block within 64 MiB. */
  public SparkStencils withBlocks(int count) {
    if (count < 1) {
      throw new IllegalArgumentException("a grid needs at least 1 block, not " + count);
    }
    return new SparkStencils(spark, count, depth, checkpoints);
  }

  /**
   * With up to this many steps between two exchanges of halos. By default they are up to 128, as
   * far as a halo stays within a quarter of its block.
   */
  public SparkStencils withDepth(int steps) {
    if (steps < 1) {
      throw new IllegalArgumentException("a halo is at least 1 step deep, not " + steps);
    }
    return new SparkStencils(spark, blocks, steps, checkpoints);
  }

  /**
   * Keeping checkpoints, while a run is open, within this path or URL, which every executor must
   * reach. By default that is the context's checkpoint directory, or else the working directory of
   * Hadoop's default file system, or under a local master a temporary one.
   */
  public SparkStencils withCheckpoints(String folder) {
    return new SparkStencils(spark, blocks, depth, folder);
  }

  /**
   * Checks a stencil against its grids, loads their blocks, and compiles it on the executors.
   *
   * @param bindings a {@link GridSource} or a {@link Number} for each name; others are ignored.
   *     Each name gets a grid of its own, even where two share a source.
   * @throws StencilException if the stencil does not fit the grids, or a line cannot be divided
   */
  public DistributedStencil start(Stencil stencil, Map<String, ?> bindings) throws IOException {
    Places places = Places.of(spark);
    List<Contents> contents = new ArrayList<>();
    Map<String, Double> scalars = new HashMap<>();
    for (String name : stencil.names()) {
      switch (bindings.get(name)) {
        case null -> {}
        case Number number -> scalars.put(name, number.doubleValue());
        case GridSource source -> contents.add(source.open(name, places));
        case Object other ->
            throw new IllegalArgumentException(
                "'%s' must be a GridSource or a Number, not a %s"
                    .formatted(name, other.getClass().getSimpleName()));
      }
    }
    List<Division.Shape> shapes = contents.stream().map(Contents::shape).toList();
    var division =
        new Division(stencil, shapes, scalars.keySet(), blocks > 0 ? blocks : usualBlocks(shapes));
    return new DistributedStencil(
        spark, division, contents, scalars, depth, places, checkpointFolder());
  }

  private int usualBlocks(List<Division.Shape> shapes) {
    long bytes = shapes.stream().mapToLong(Division.Shape::bytes).sum();
    long cores = Math.clamp(bytes / SMALLEST_BLOCK, 1, spark.sparkContext().defaultParallelism());
    return Math.clamp(cores * Math.ceilDiv(bytes, cores * LARGEST_BLOCK), 1, Integer.MAX_VALUE);
  }

  private Location checkpointFolder() throws IOException {
    SparkContext context = spark.sparkContext();
    if (checkpoints != null) {
      return Location.parse(checkpoints);
    }
    if (context.getCheckpointDir().isDefined()) {
      return Location.parse(context.getCheckpointDir().get());
    }
    return context.isLocal()
        ? Location.of(Path.of(SparkFiles.getRootDirectory()))
        : Location.of(FileSystem.get(context.hadoopConfiguration()).getWorkingDirectory());
  }
}
