package dev.clove.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.struct;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.MapPartitions;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Puts a kernel into a Dataset's plan. The columns and the kernel's other inputs are packed into
 * one struct, which the plan's {@code MapPartitions} hands over in Spark's binary form. The public
 * {@code mapPartitions} would box every number, and an RDD in between would make the plan eager.
 */
final class Columns {
  private final Dataset<Row> rows;
  private final SparkSession session;
  private final List<Attribute> attributes;

  /** The inputs that are not plain columns. Their fields come after those of the columns. */
  private final List<Column> computed = new ArrayList<>();

  Columns(Dataset<Row> rows) {
    if (!(rows.sparkSession() instanceof SparkSession classic)) {
      throw new IllegalArgumentException("kernels need a classic session, not Spark Connect");
    }
    this.rows = rows;
    session = classic;
    attributes = output(rows);
  }

  private static List<Attribute> output(Dataset<Row> rows) {
    return CollectionConverters.asJava(rows.queryExecution().analyzed().output());
  }

  Slot.Input input(Column column) {
    List<Attribute> selected = output(rows.select(column));
    if (selected.size() != 1) {
      throw new IllegalArgumentException("'" + column + "' is not one column");
    }
    Attribute found = selected.getFirst();
    int field = attributes.stream().map(Attribute::exprId).toList().indexOf(found.exprId());
    if (field < 0) {
      if (!computed.contains(column)) {
        computed.add(column);
      }
      field = attributes.size() + computed.indexOf(column);
    }
    return new Slot.Input(field, found.name(), found.dataType());
  }

  Broadcast<byte[]> broadcast(byte[] bytes) {
    return JavaSparkContext.fromSparkContext(session.sparkContext()).broadcast(bytes);
  }

  Dataset<Row> through(Batches.Plan plan) {
    List<Column> fields = new ArrayList<>(List.of(col("*")));
    fields.addAll(computed);
    Dataset<Row> packed = rows.select(struct(fields.toArray(Column[]::new)).as("row"));
    List<StructField> all =
        new ArrayList<>(List.of(((StructType) packed.schema().fields()[0].dataType()).fields()));
    // Which of all the fields each column of the outcome shows.
    List<Integer> shown = new ArrayList<>(IntStream.range(0, attributes.size()).boxed().toList());
    int firstResult = all.size();
    for (Slot.Data result : plan.results()) {
      String name = Objects.requireNonNull(result.result());
      if (all.stream().skip(firstResult).anyMatch(other -> isNamed(other, name))) {
        throw new IllegalArgumentException("two results are named '" + name + "'");
      }
      shown.replaceAll(field -> isNamed(all.get(field), name) ? all.size() : field);
      if (!shown.contains(all.size())) {
        shown.add(all.size());
      }
      all.add(DataTypes.createStructField(name, result.type(), true));
    }
    if (all.size() == firstResult) {
      throw new IllegalArgumentException(
          "kernel '%s' gives nothing: pass result(name) for a pointer that it writes"
              .formatted(plan.kernel()));
    }
    var numbered = new StructType();
    for (StructField field : all) {
      numbered = numbered.add("_" + numbered.size(), field.dataType(), field.nullable());
    }
    var node =
        new MapPartitions(
            new Batches.Mapping(plan),
            DataTypeUtils.toAttribute(DataTypes.createStructField("row", numbered, false)),
            packed.queryExecution().analyzed());
    return org.apache.spark.sql.classic.Dataset.ofRows(session, node)
        .select(
            shown.stream()
                .map(at -> col("row._" + at).as(all.get(at).name(), all.get(at).metadata()))
                .toArray(Column[]::new));
  }

  private boolean isNamed(StructField field, String name) {
    return session.sessionState().conf().caseSensitiveAnalysis()
        ? field.name().equals(name)
        : field.name().equalsIgnoreCase(name);
  }
}
