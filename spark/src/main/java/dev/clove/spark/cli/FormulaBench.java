package dev.clove.spark.cli;

import static dev.clove.spark.Argument.result;
import static org.apache.spark.sql.functions.abs;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.udf;

import dev.clove.Buffer;
import dev.clove.Device;
import dev.clove.Kernel;
import dev.clove.Range;
import dev.clove.Scalar;
import dev.clove.Source;
import dev.clove.spark.DatasetKernel;
import dev.clove.spark.internal.TaskDevice;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;

/**
 * A formula of one double, summed over rows: as a launch, a Dataset kernel, an SQL expression and a
 * Java UDF.
 *
 * @param formula text that means the same in OpenCL C and in SQL
 */
record FormulaBench(int rows, String formula, UDF1<Double, Double> java) {
  private static final int TERMS = 32;
  private static final Duration PATIENCE = Duration.ofSeconds(3);
  private static final Duration LONGEST_WARM_UP = Duration.ofMinutes(1);
  private static final double TOLERANCE = 1e-12;

  static FormulaBench light() {
    return new FormulaBench(1 << 22, "2 * x + 1", x -> 2 * x + 1);
  }

  /** The temperature of a rod, from the first terms of its Fourier series. */
  static FormulaBench heavy() {
    return new FormulaBench(
        1 << 20,
        IntStream.rangeClosed(1, TERMS)
            .mapToObj(k -> "exp(-x * %s / 1024) * sin(%s * x) / %s".formatted(k * k, k, k))
            .collect(Collectors.joining(" + ")),
        boxed -> {
          double x = boxed;
          double sum = 0;
          for (int k = 1; k <= TERMS; k++) {
            sum += Math.exp(-x * (k * k) / 1024) * Math.sin(k * x) / k;
          }
          return sum;
        });
  }

  List<Timed> run(SparkSession spark, String device) {
    Source source =
        Source.of(
            """
            kernel void formula(global const double *in, global double *out) {
              double x = in[get_global_id(0)];
              out[get_global_id(0)] = %s;
            }"""
                .formatted(formula));
    double[] results = new double[rows];
    Timed launch = launch(source, device, results);
    double total = Arrays.stream(results).sum();
    Dataset<Row> inputs = spark.range(rows).select(col("id").multiply(3.0 / rows).as("x"));
    Dataset<Row> outputs = DatasetKernel.of(source).apply(inputs, col("x"), result("y"));

    Column sql = expr(formula);
    Column function = udf(java, DataTypes.DoubleType).apply(col("x"));
    return List.of(
        launch,
        time("Dataset kernel", outputs, col("y"), total, true),
        time("Spark SQL expression", inputs, sql, total, agrees(outputs, sql)),
        time("Java UDF", inputs, function, total, agrees(outputs, function)));
  }

  private Timed launch(Source source, String name, double[] results) {
    try (Device device = Device.open(name)) {
      Buffer in =
          device.buffer(IntStream.range(0, rows).mapToDouble(i -> i * (3.0 / rows)).toArray());
      Buffer out = device.buffer(Scalar.DOUBLE, rows);
      Kernel kernel = device.compile(source).kernel();
      Duration best =
          device.warmUp(
              () -> kernel.launch(Range.of(rows), in, out).duration(), PATIENCE, LONGEST_WARM_UP);
      double millis = best.toNanos() / 1e6;
      out.read(results);
      return new Timed("one process, %s rows".formatted(rows), millis, true);
    }
  }

  /** Row by row. */
  private static boolean agrees(Dataset<Row> outputs, Column other) {
    return outputs.agg(max(abs(col("y").minus(other)))).first().getDouble(0) <= TOLERANCE;
  }

  /** The best time of a warm job, by the rule for a launch. */
  private static Timed time(
      String way, Dataset<Row> table, Column value, double total, boolean agrees) {
    double[] found = new double[1];
    Supplier<Duration> job =
        () -> {
          long start = System.nanoTime();
          found[0] = table.agg(sum(value)).first().getDouble(0);
          return Duration.ofNanos(System.nanoTime() - start);
        };
    Device executor = TaskDevice.ofLocalExecutor(table.sparkSession());
    double best = executor.warmUp(job, PATIENCE, LONGEST_WARM_UP).toNanos() / 1e6;
    return new Timed(way, best, agrees && Math.abs(found[0] - total) <= 1e-9 * Math.abs(total));
  }
}
