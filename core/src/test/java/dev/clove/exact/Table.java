package dev.clove.exact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.Buffer;
import dev.clove.Device;
import dev.clove.Numbers;
import dev.clove.Range;
import dev.clove.Scalar;
import dev.clove.Source;
import dev.clove.TestDevices.Target;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * One kernel that computes many columns of results from the same rows of operands, which it calls
 * {@code a}, {@code b} and {@code c}. A work-item takes as many rows as its vectors are wide.
 */
final class Table {
  /**
   * The results of one operation.
   *
   * @param store a statement that writes to element {@code item} of the pointer {@code $}
   * @param reference the result for one row, where it is defined
   */
  private record Column(Scalar type, String store, Function<long[], OptionalLong> reference) {}

  private final Scalar type;
  private final int width;
  private final List<long[]> operands;
  private final int rows;
  private final Map<Scalar, List<Column>> columns = new EnumMap<>(Scalar.class);

  Table(Scalar type, int width, List<long[]> operands) {
    this.type = type;
    this.width = width;
    this.operands = operands.stream().map(Numbers::padded).toList();
    rows = this.operands.getFirst().length;
  }

  /** What follows a type's or a function's name at this width. */
  String suffix() {
    return width == 1 ? "" : Integer.toString(width);
  }

  void expression(Scalar result, String expression, Function<long[], OptionalLong> reference) {
    String store =
        width == 1 ? "$[item] = " + expression : "vstore" + width + "(" + expression + ", item, $)";
    statement(result, store, reference);
  }

  void statement(Scalar result, String store, Function<long[], OptionalLong> reference) {
    columns
        .computeIfAbsent(result, _ -> new ArrayList<>())
        .add(new Column(result, store, reference));
  }

  /** Runs the kernel on both paths, and reports the first wrong result of each column. */
  void check() {
    var wrong = new ArrayList<String>();
    var results = new EnumMap<Target, Map<Scalar, long[]>>(Target.class);
    for (Target target : List.of(Target.CPU_VECTOR, Target.CPU_SCALAR)) {
      results.put(target, run(target.shared()));
    }
    for (List<Column> group : columns.values()) {
      for (int i = 0; i < group.size(); i++) {
        compare(group.get(i), i * rows, results, wrong);
      }
    }
    assertThat(wrong).isEmpty();
  }

  private void compare(
      Column column, int start, Map<Target, Map<Scalar, long[]>> results, List<String> wrong) {
    int before = wrong.size();
    int defined = 0;
    for (int row = 0; row < rows && wrong.size() == before; row++) {
      long[] arguments = row(row);
      OptionalLong expected = column.reference().apply(arguments);
      if (expected.isEmpty()) {
        continue;
      }
      defined++;
      for (var result : results.entrySet()) {
        long actual = result.getValue().get(column.type())[start + row];
        if (!Numbers.same(column.type(), expected.getAsLong(), actual)) {
          wrong.add(
              "%s: %s of %s gives %s, not %s\n"
                  .formatted(
                      result.getKey(),
                      column.store(),
                      Arrays.stream(arguments).mapToObj(bits -> Numbers.text(type, bits)).toList(),
                      Numbers.text(column.type(), actual),
                      Numbers.text(column.type(), expected.getAsLong())));
        }
      }
    }
    assertThat(defined).as("rows where %s is defined", column.store()).isPositive();
  }

  private long[] row(int row) {
    return operands.stream().mapToLong(values -> values[row]).toArray();
  }

  private Map<Scalar, long[]> run(Device device) {
    var buffers = new ArrayList<Buffer>();
    operands.forEach(values -> buffers.add(Numbers.buffer(device, type, values)));
    columns.forEach(
        (result, group) -> buffers.add(device.buffer(result, (long) group.size() * rows)));
    try {
      device
          .compile(Source.of(source()))
          .kernel()
          .launch(Range.of(rows / width), buffers.toArray());
      return buffers.stream()
          .skip(operands.size())
          .collect(Collectors.toMap(buffer -> (Scalar) buffer.type(), Numbers::read));
    } finally {
      buffers.forEach(Buffer::close);
    }
  }

  private String source() {
    var parameters = new ArrayList<String>();
    var body = new StringBuilder("size_t item = get_global_id(0);\n");
    for (String name : List.of("a", "b", "c").subList(0, operands.size())) {
      parameters.add("global const %s *all_%s".formatted(type, name));
      String load =
          width == 1
              ? "%3$s %2$s = all_%2$s[item];\n"
              : "%3$s%1$s %2$s = vload%1$s(item, all_%2$s);\n";
      body.append(load.formatted(suffix(), name, type));
    }
    columns.forEach(
        (result, group) -> {
          parameters.add("global %1$s *%1$ss".formatted(result));
          for (int i = 0; i < group.size(); i++) {
            body.append(group.get(i).store().replace("$", "(%ss + %d)".formatted(result, i * rows)))
                .append(";\n");
          }
        });
    return "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\nkernel void table("
        + String.join(", ", parameters)
        + ") {\n"
        + body
        + "}\n";
  }
}
