package dev.clove.spark;

import dev.clove.BuildOption;
import dev.clove.Device;
import dev.clove.DeviceChoice;
import dev.clove.Kernel;
import dev.clove.Parameter;
import dev.clove.Program;
import dev.clove.Source;
import dev.clove.TranslationUnit;
import dev.clove.spark.internal.DeviceRule;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/**
 * A kernel as a transformation of a Dataset. Rows go to the executor's device in batches, with one
 * work-item a row, and results come back as columns. It is immutable.
 *
 * {@snippet :
 * var scale = DatasetKernel.of(Source.of("""
 *     kernel void scale(global const double *x, global double *y, double a) {
 *       size_t i = get_global_id(0);
 *       y[i] = a * x[i];
 *     }"""));
 * Dataset<Row> scaled = scale.apply(rows, col("x"), result("y"), 2.0);
 * }
 */
public final class DatasetKernel {
  private final Signature signature;
  private final Launches launches;

  /** What the driver knows of the kernel. Its required group size is 0 if it has none. */
  record Signature(byte[] unit, String name, List<Parameter> parameters, int requiredGroup) {}

  private DatasetKernel(Signature signature, Launches launches) {
    this.signature = signature;
    this.launches = launches;
  }

  /**
   * The only kernel of a source. What the source includes is read now, and travels with it.
   *
   * @throws dev.clove.BuildException if the source has errors
   */
  public static DatasetKernel of(Source source, BuildOption... options) {
    return of(TranslationUnit.of(source, options), Program::kernel);
  }

  /** As {@link #of(Source, BuildOption...)}, for the kernel of this name. */
  public static DatasetKernel of(Source source, String name, BuildOption... options) {
    return of(TranslationUnit.of(source, options), program -> program.kernel(name));
  }

  private static DatasetKernel of(TranslationUnit unit, Function<Program, Kernel> choice) {
    try (Device device = Device.open(DeviceChoice.named("cpu").withVectorisation(false))) {
      Kernel kernel = choice.apply(device.link(List.of(unit)));
      List<Integer> required = kernel.requiredLocalSize();
      if (required.stream().skip(1).anyMatch(size -> size != 1)) {
        throw new IllegalArgumentException(
            "kernel '%s' requires work-groups of %s, but rows have one dimension"
                .formatted(kernel.name(), required));
      }
      int group = required.isEmpty() ? 0 : required.getFirst();
      return new DatasetKernel(
          new Signature(unit.toBytes(), kernel.name(), kernel.parameters(), group),
          new Launches(0, 1, group));
    }
  }

  /**
   * With at most this many rows a launch. The default is 65,536 on a processor and 262,144 on a
   * GPU. A batch also ends at about 32 MiB.
   */
  public DatasetKernel withBatchSize(int rows) {
    return with(
        new Launches(
            Argument.positive("a batch size", rows), launches.itemsPerRow(), launches.group()));
  }

  /** With this many work-items a row, so that an item's row is {@code get_global_id(0) / items}. */
  public DatasetKernel withItemsPerRow(int items) {
    return with(
        new Launches(
            launches.rows(), Argument.positive("the items of a row", items), launches.group()));
  }

  /** With work-groups of this size. Rows of zeros fill up the last group of a batch. */
  public DatasetKernel withGroupSize(int items) {
    if (signature.requiredGroup() != 0 && items != signature.requiredGroup()) {
      throw new IllegalArgumentException(
          "kernel '%s' requires work-groups of %s, not %s"
              .formatted(signature.name(), signature.requiredGroup(), items));
    }
    return with(
        new Launches(
            launches.rows(), launches.itemsPerRow(), Argument.positive("a group size", items)));
  }

  /**
   * The rows, in order and with all their columns, and with the kernel's results. It starts no job.
   * A row with a null in any input is not given to the kernel, and its results are null.
   *
   * <table>
   *   <caption>Arguments</caption>
   *   <tr><th>Parameter<th>Argument
   *   <tr><td>pointer<td>a {@link org.apache.spark.sql.Column} of the same scalars
   *   <tr><td><td>an {@link Argument}, such as a result
   *   <tr><td><td>a primitive array or a {@code MemorySegment}, which is broadcast; or null
   *   <tr><td>scalar, vector, struct<td>as for {@link Kernel#launch}
   * </table>
   *
   * @throws IllegalArgumentException naming the parameter, if an argument does not fit it
   */
  public Dataset<Row> apply(Dataset<?> rows, @Nullable Object... arguments) {
    DeviceRule.wanted(rows.sparkSession());
    var columns = new Columns(rows.toDF());
    List<Slot> slots = new Binder(signature, columns, arguments).bind();
    return columns.through(new Batches.Plan(signature.unit(), signature.name(), slots, launches));
  }

  private DatasetKernel with(Launches other) {
    return new DatasetKernel(signature, other);
  }

  /** The kernel's name. */
  @Override
  public String toString() {
    return signature.name();
  }
}
