package dev.clove.spark;

import static dev.clove.BuildOption.define;
import static dev.clove.spark.Argument.fixed;
import static dev.clove.spark.Argument.local;
import static dev.clove.spark.Argument.offsets;
import static dev.clove.spark.Argument.result;
import static dev.clove.spark.Argument.rowCount;
import static dev.clove.spark.Argument.updated;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.clove.BuildException;
import dev.clove.Device;
import dev.clove.DeviceInfo;
import dev.clove.KernelException;
import dev.clove.Range;
import dev.clove.Scalar;
import dev.clove.Source;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.Metadata;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatasetKernelTest {
  static final Source WAVE =
      Source.of(
          "wave.cl",
          """
          kernel void wave(global const double *x, global double *y, double a) {
            size_t i = get_global_id(0);
            y[i] += a * sin(x[i]) + exp(-x[i]);
          }""");

  private static final DatasetKernel SUMS =
      kernel(
          "global const float *x, global const int *at, global float *sum, global float *share",
          """
          for (int k = at[i]; k < at[i + 1]; k++) sum[i] += x[k];
          for (int k = at[i]; k < at[i + 1]; k++) share[k] = x[k] / sum[i];""");

  private final SparkSession spark = Sessions.local();

  private static DatasetKernel kernel(String parameters, String body) {
    return DatasetKernel.of(
        Source.of(
            "kernel void k(" + parameters + ") { size_t i = get_global_id(0);\n" + body + "}"));
  }

  /** The rows as JSON, with single quotes. */
  private static List<String> shown(Dataset<Row> rows) {
    return Arrays.stream((Row[]) rows.collect()).map(row -> row.json().replace('"', '\'')).toList();
  }

  private Dataset<Row> values(String columns, String rows) {
    return spark.sql("select * from values " + rows + " as t(" + columns + ")").coalesce(1);
  }

  @Test
  void chainedKernelsRunOverPartitionsThatOneTaskMerges() {
    var next = kernel("global long *x", "x[i] += 1;");
    Dataset<Row> rows = spark.range(0, 30, 1, 50).toDF();
    for (int link = 0; link < 2; link++) {
      rows = next.withBatchSize(1 + link).apply(rows, Argument.updated("id", col("id")));
    }
    assertThat(rows.coalesce(1).as(Encoders.LONG()).collectAsList())
        .isEqualTo(IntStream.range(2, 32).mapToObj(Long::valueOf).toList());
  }

  static List<Double> waveOnOneMachine(int count) {
    try (var device = Device.open("cpu")) {
      var x = device.buffer(IntStream.range(0, count).mapToDouble(i -> i / 64.0).toArray());
      var y = device.buffer(Scalar.DOUBLE, count);
      device.compile(WAVE).kernel().launch(Range.of(count), x, y, 2.5);
      return Arrays.stream(y.toDoubleArray()).boxed().toList();
    }
  }

  static List<Double> wave(DatasetKernel kernel, Dataset<Long> ids) {
    return kernel
        .apply(ids, col("id").divide(64.0), result("y"), 2.5)
        .select("y")
        .as(Encoders.DOUBLE())
        .collectAsList();
  }

  @Test
  void resultsHaveTheBitsOfALocalLaunchWhateverTheBatchesAndPartitions() {
    var kernel = DatasetKernel.of(WAVE);
    assertThat(wave(kernel, spark.range(0, 20_000, 1, 2))).isEqualTo(waveOnOneMachine(20_000));
    assertThat(wave(kernel.withBatchSize(7), spark.range(0, 100, 1, 3)))
        .isEqualTo(waveOnOneMachine(100));
    assertThat(wave(kernel, spark.range(0, 3, 1, 8))).isEqualTo(waveOnOneMachine(3));
    assertThat(wave(kernel, spark.range(0))).isEmpty();
  }

  @Test
  void otherColumnsPassThroughAndANullInputGivesANullResult() {
    Metadata unit = Metadata.fromJson("{\"unit\":\"m\"}");
    Dataset<Row> rows =
        values(
                "`a.b`, x, m, y",
                "('é', 1, map('k', 1), 10), (null, null, null, 20), ('', 3, map(), 30)")
            .withMetadata("m", unit);
    Dataset<Row> out =
        kernel("global const int *x, global int *y, global long *z", "y[i] += x[i]; z[i] = -x[i];")
            .apply(rows, col("x"), updated("Y", col("y")), result("z"));
    assertThat(shown(out))
        .containsExactly(
            "{'a.b':'é','x':1,'m':{'k':1},'Y':11,'z':-1}",
            "{'a.b':null,'x':null,'m':null,'Y':null,'z':null}",
            "{'a.b':'','x':3,'m':{},'Y':33,'z':-3}");
    assertThat(out.schema().apply("m").metadata()).isEqualTo(unit);
  }

  @Test
  void everyNumericTypeKeepsItsValue() {
    Dataset<Row> rows =
        values("t, b, s, l, f, raw", "(true, -3Y, -300S, 9007199254740993L, 0.5F, x'00fe')");
    DatasetKernel kernel =
        kernel(
            "global char *t, global char *b, global short *s, global ulong *l, global float *f,"
                + " global uchar2 *raw",
            "t[i] = !t[i]; b[i]++; s[i]++; l[i] += 2; f[i]++; raw[i] += (uchar2)(1);");
    Object[] arguments = Arrays.stream(rows.columns()).map(c -> updated(c, col(c))).toArray();
    assertThat(shown(kernel.apply(rows, arguments)))
        .containsExactly("{'t':false,'b':-2,'s':-299,'l':9007199254740995,'f':1.5,'raw':'Af8='}");
  }

  @Test
  void arraysOfOneLengthAreVectorsOrRowsOfAMatrix() {
    Dataset<Row> rows =
        values("p, q", "(array(1F, 0F, 0F), array(1, 2)), (array(0F, 0F, 2F), array(3, 4))");
    DatasetKernel kernel =
        kernel(
            "global const float3 *p, float3 axis, global float3 *c, global const int *q,"
                + " constant int *table, global int *r",
            "c[i] = cross(p[i], axis) + 1; for (int k = 0; k < 3; k++) r[3*i + k] = table[k] * q[2*i + 1];");
    Dataset<Row> out =
        kernel.apply(
            rows,
            col("p"),
            new float[] {0, 1, 0},
            result("c"),
            fixed(col("q"), 2),
            new int[] {1, 10, 100},
            result("r", 3));
    assertThat(shown(out.select("c", "r")))
        .containsExactly(
            "{'c':[1.0,1.0,2.0],'r':[2,20,200]}", "{'c':[-1.0,1.0,1.0],'r':[4,40,400]}");
  }

  private List<String> sums(SparkSession session) {
    Dataset<Row> rows =
        session.sql(
            "select * from values (array(1F, 3F)), (array()), (null), (array(1F, null)),"
                + " (array(2F)) as t(x)");
    return shown(
        SUMS.withBatchSize(3)
            .apply(
                rows.coalesce(1),
                col("x"),
                offsets(col("x")),
                result("sum"),
                result("x", col("x"))));
  }

  @Test
  void raggedArraysComeWithOffsets() {
    assertThat(sums(spark))
        .containsExactly(
            "{'x':[0.25,0.75],'sum':4.0}",
            "{'x':[],'sum':0.0}",
            "{'x':null,'sum':null}",
            "{'x':null,'sum':null}",
            "{'x':[1.0],'sum':2.0}");
  }

  @Test
  void aDriversDeviceGivesTheSame() {
    var driver = Device.list().stream().filter(DeviceInfo::usesDriver).findFirst();
    assumeTrue(driver.isPresent(), "there is no OpenCL driver");
    SparkSession other = spark.newSession();
    other.conf().set("spark.clove.device", driver.get().id());
    assertThat(sums(other)).isEqualTo(sums(spark));
    other.conf().set("spark.clove.device", "driver:no such thing");
    assertThatThrownBy(() -> sums(other))
        .hasMessageContaining("there is no device 'driver:no such");
  }

  @Test
  void aGroupCanWorkOnARowAndTheLastGroupIsFilledUp() {
    DatasetKernel perRow =
        kernel(
            "global const long *x, local long *part, global long *sum",
            """
            part[i % 4] = x[i];
            barrier(CLK_LOCAL_MEM_FENCE);
            if (i % 4 == 0) sum[i / 4] = part[0] + part[1] + part[2] + part[3];""");
    assertThat(
            shown(
                perRow
                    .withItemsPerRow(4)
                    .withGroupSize(4)
                    .apply(
                        spark.range(1, 3, 1, 1),
                        fixed(expr("sequence(id, id + 3)"), 4),
                        local(4),
                        result("sum"))))
        .containsExactly("{'id':1,'sum':10}", "{'id':2,'sum':14}");
    DatasetKernel sizes =
        kernel("global int2 *y, int n", "y[i] = (int2)(n, get_global_size(0));").withGroupSize(8);
    assertThat(shown(sizes.apply(spark.range(0, 1, 1, 1), result("y"), rowCount())))
        .containsExactly("{'id':0,'y':[1,8]}");
  }

  @Test
  void includesAndDefinesTravelWithTheKernel(@TempDir Path folder) throws Exception {
    Files.writeString(folder.resolve("twice.h"), "#define TWICE(x) (2 * (x))");
    Path file =
        Files.writeString(
            folder.resolve("k.cl"),
            "#include \"twice.h\"\nkernel void a(global int *y) { *y = TWICE(N); } kernel void b() {}");
    var kernel = DatasetKernel.of(Source.file(file), "a", define("N", 21));
    Files.delete(folder.resolve("twice.h"));
    assertThat(shown(kernel.apply(spark.range(1), result("y")))).containsExactly("{'id':0,'y':42}");
  }

  @Test
  void itIsLazyAndComposesWithOtherOperators() {
    DatasetKernel next = kernel("global const long *x, global long *y", "y[i] = x[i] + 1;");
    spark.sparkContext().setJobGroup("planning", "", false);
    Dataset<Row> once = next.apply(spark.range(6).repartition(2), col("id"), result("y"));
    Dataset<Row> twice = next.apply(once, col("y"), result("z"));
    assertThat(spark.sparkContext().statusTracker().getJobIdsForGroup("planning")).isEmpty();
    spark.sparkContext().clearJobGroup();
    assertThat(twice.count()).isEqualTo(6);
    Dataset<Row> joined = twice.as("a").join(twice.as("b"), expr("a.z = b.id and a.y > 2"));
    assertThat(shown(joined.select("a.id", "b.z").orderBy("id")))
        .containsExactly("{'id':2,'z':6}", "{'id':3,'z':7}");
  }

  @Test
  void wrongArgumentsAreRefusedOnTheDriverByName() {
    Dataset<Row> rows = values("x, a, s", "(1F, array(1F), 'text')");
    DatasetKernel wave = DatasetKernel.of(WAVE);
    var x = col("x").cast("double");
    refused(
        "kernel 'wave', parameter 'x' (global const double*): the column 'x' is float, but must be double; cast it",
        () -> wave.apply(rows, col("x"), result("y"), 1));
    refused("'s' is string", () -> wave.apply(rows, col("s"), result("y"), 1));
    refused("takes the arguments [x, y, a], but got 2", () -> wave.apply(rows, x, result("y")));
    refused("cannot write the result 'z'", () -> wave.apply(rows, result("z"), result("y"), 1));
    refused("'a' (double): expected one double", () -> wave.apply(rows, x, result("y"), col("x")));
    refused("'a' (double): expected a number", () -> wave.apply(rows, x, result("y"), "1"));
    refused("col(name) names a column", () -> wave.apply(rows, "x", result("y"), 1));
    refused("got one of float", () -> wave.apply(rows, new float[1], result("y"), 1));
    refused("gives nothing", () -> wave.apply(rows, x, x, 1));
    refused(
        "the column 'a' need a length",
        () -> SUMS.apply(rows, col("a"), new int[2], result("p"), result("q")));
    refused(
        "the offsets of 'a' need that column",
        () -> SUMS.apply(rows, col("x"), offsets(col("a")), result("p"), result("q")));
    refused(
        "the column 'a' has offsets already",
        () ->
            SUMS.apply(
                rows, offsets(col("a")), offsets(col("x"), col("a")), result("p"), result("q")));
    refused(
        "two results are named 'P'",
        () -> SUMS.apply(rows, col("a"), offsets(col("a")), result("p"), result("P")));
    assertThatThrownBy(() -> kernel("global int *y", "y[i] = z;"))
        .isInstanceOf(BuildException.class);
  }

  private static void refused(String message, Runnable call) {
    assertThatIllegalArgumentException().isThrownBy(call::run).withMessageContaining(message);
  }

  @Test
  void anArrayOfTheWrongLengthFailsTheJobByName() {
    Dataset<Row> rows = values("a, b", "(array(1, 2), array(1, 2)), (array(1), array(1, 2))");
    DatasetKernel kernel =
        kernel("global int *a, global int *b, global long *at, global int *y", "y[i] = 1;");
    assertThatThrownBy(() -> shown(kernel.apply(rows, fixed(col("a"), 2), null, null, result("y"))))
        .hasMessageContaining("the column 'a' has an array of 1, but every row must have 2");
    assertThatThrownBy(
            () ->
                shown(
                    kernel.apply(
                        rows, col("a"), col("b"), offsets(col("a"), col("b")), result("y"))))
        .hasMessageContaining(
            "'b' has an array of 2, but it shares the offsets of 'a', which has 1");
  }

  @Test
  void aFaultFailsTheJobWithItsMessageAndTheNextJobRuns() {
    DatasetKernel shifted =
        kernel("global const long *x, global long *y, int by", "y[i] = x[i + by];");
    Dataset<Long> ids = spark.range(0, 3, 1, 1);
    assertThatThrownBy(() -> shown(shifted.apply(ids, col("id"), result("y"), 1)))
        .hasRootCauseInstanceOf(KernelException.class)
        .hasMessageContainingAll("<source>:2", "'x'", "3");
    assertThat(shown(shifted.apply(ids, col("id"), result("y"), 0))).hasSize(3);
  }
}
