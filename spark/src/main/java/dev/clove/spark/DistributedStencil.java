package dev.clove.spark;

import dev.clove.Device;
import dev.clove.DeviceChoice;
import dev.clove.formats.ElementType;
import dev.clove.formats.HostArray;
import dev.clove.formats.Npy;
import dev.clove.spark.internal.Location;
import dev.clove.spark.internal.TaskDevice;
import dev.clove.spark.internal.nio.Places;
import dev.clove.spark.internal.stencil.BlockStore;
import dev.clove.spark.internal.stencil.Contents;
import dev.clove.stencil.divide.Cells;
import dev.clove.stencil.divide.Conductor;
import dev.clove.stencil.divide.Division;
import dev.clove.stencil.divide.Worker;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * A stencil whose grids are on the executors, from {@link SparkStencils#start}. Its grids get the
 * bits that they would on one device of the executors' kind, unless they depend on a sum, which is
 * rounded in another order. Use it from one thread at a time.
 */
public final class DistributedStencil implements AutoCloseable {
  /** The most that comes to the driver at once. The longest row of a picture fits. */
  private static final long PART_BYTES = 32 << 20;

  /**
   * What the steps so far have cost.
   *
   * @param rounds how often the blocks have met, which is one Spark job each time
   * @param depth the most steps that a round has had
   * @param haloBytes all that went from one block to another
   * @param computedBytes all cells that were computed, in halos too
   */
  public record Traffic(int blocks, long rounds, long depth, long haloBytes, long computedBytes) {}

  private final Division division;
  private final Places places;
  private final Conductor conductor;
  private final BlockStore store;
  private final TaskDevice.Description executors;

  /** Where the driver computes the scalar lines, if there are any. */
  private @Nullable Device own;

  private @Nullable Worker calculator;
  private boolean usable = true;

  DistributedStencil(
      SparkSession spark,
      Division division,
      List<Contents> contents,
      Map<String, Double> scalars,
      int depth,
      Places places,
      Location checkpoints)
      throws IOException {
    this.division = division;
    this.places = places;
    conductor = new Conductor(division, scalars, depth, this::calculator);
    store = new BlockStore(spark, division, contents, places, checkpoints);
    try {
      executors = store.load();
    } catch (IOException | RuntimeException failure) {
      store.close();
      throw failure;
    }
  }

  private Worker calculator() {
    if (calculator == null) {
      Device device = Device.open(DeviceChoice.named("cpu").withThreads(1));
      own = device;
      calculator = new Worker(division, device, device::compile);
    }
    return calculator;
  }

  /**
   * Runs some steps, and waits. The first call runs the {@code init} statements, even for 0 steps.
   * After a failure, the run can only be closed.
   */
  public void step(long count) throws IOException {
    if (count < 0) {
      throw new IllegalArgumentException("the number of steps cannot be " + count);
    }
    checkUsable();
    usable = false;
    conductor.step(count, store::advance);
    usable = true;
  }

  private void checkUsable() {
    if (!usable) {
      throw new IllegalStateException("the stencil is closed, or a step has failed");
    }
  }

  /** Gives a scalar or a result another value, for the steps that follow. */
  public void set(String name, double value) {
    conductor.set(name, value);
  }

  /** The latest value of a scalar that it computes. */
  public double result(String name) {
    Double value = results().get(name);
    if (value == null) {
      throw new IllegalArgumentException(
          "this stencil has no result '" + name + "'; it has " + results().keySet());
    }
    return value;
  }

  /** The latest value of every result. */
  public Map<String, Double> results() {
    return Collections.unmodifiableMap(conductor.results());
  }

  /** The names of its grids. */
  public List<String> grids() {
    return division.grids().stream().map(Division.Shape::name).toList();
  }

  /** The names of the grids that it changes. */
  public List<String> outputs() {
    return conductor.outputs();
  }

  /** {@code FLOAT32} or {@code FLOAT64}. */
  public ElementType type(String grid) {
    return division.grids().get(number(grid)).elementType();
  }

  /** The length of each axis of a grid. */
  public long[] shape(String grid) {
    return division.grids().get(number(grid)).extents().clone();
  }

  private int number(String grid) {
    int number = grids().indexOf(grid);
    if (number < 0) {
      throw new IllegalArgumentException(
          "this stencil has no grid '" + grid + "'; it has " + grids());
    }
    return number;
  }

  /** The indices of a grid's first NaN or infinity. */
  public Optional<List<Long>> findNonFinite(String grid) throws IOException {
    checkUsable();
    return store
        .findNonFinite(number(grid))
        .map(indices -> Arrays.stream(indices).boxed().toList());
  }

  /**
   * A grid's cells in C order, as boxes of its rank and of at most 32 MiB. Each comes to the driver
   * when it is asked for, or throws {@link UncheckedIOException}.
   */
  public Iterator<HostArray> read(String grid) {
    int number = number(grid);
    return Cells.whole(shape(grid))
        .parts(PART_BYTES / type(grid).bytes())
        .map(
            cells -> {
              checkUsable();
              try {
                return store.read(number, cells).array();
              } catch (IOException failure) {
                throw new UncheckedIOException(failure.getMessage(), failure);
              }
            })
        .iterator();
  }

  /**
   * Streams a grid through the driver to a {@code .npy} file at a path or URL, whole or not at all.
   */
  public void save(String grid, String file) throws IOException {
    try {
      Npy.write(places.path(file), type(grid), shape(grid), read(grid));
    } catch (UncheckedIOException failure) {
      throw Objects.requireNonNull(failure.getCause());
    }
  }

  /** What the steps so far have cost. */
  public Traffic traffic() {
    return new Traffic(
        division.blocks(),
        conductor.rounds(),
        conductor.deepest(),
        conductor.sent(),
        conductor.computed());
  }

  /** The id of the first block's device, such as {@code cpu}. */
  public String deviceId() {
    return executors.id();
  }

  /** The name of that device. */
  public String deviceName() {
    return executors.name();
  }

  /** Frees the grids, and deletes the checkpoints. */
  @Override
  public void close() {
    usable = false;
    try {
      if (own != null) {
        own.close();
      }
    } finally {
      store.close();
    }
  }
}
