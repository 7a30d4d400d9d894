package dev.clove.language;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.Buffer;
import dev.clove.Device;
import dev.clove.Numbers;
import dev.clove.Range;
import dev.clove.Scalar;
import dev.clove.Source;
import dev.clove.TestDevices.Target;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Computes expressions of {@code a}, {@code b} and {@code c} on rows of bits, and checks them. */
final class Table {
  /** The reference gives the result's bits, or null where any result will do. */
  private record Column(String statement, Scalar type, Function<long[], Long> reference) {}

  private final Scalar input;
  private final int width;
  private final List<Column> columns = new ArrayList<>();

  Table(Scalar input, int width) {
    this.input = input;
    this.width = width;
  }

  /** The width as a name spells it. */
  String suffix() {
    return width == 1 ? "" : Integer.toString(width);
  }

  void expect(String expression, Scalar type, Function<long[], Long> reference) {
    String store = width == 1 ? "out[i] = %s" : "vstore" + width + "(%s, i, out)";
    expectStored(store.formatted(expression), type, reference);
  }

  /** The statement stores at {@code out} and {@code i} itself. It may load from {@code in}. */
  void expectStored(String statement, Scalar type, Function<long[], Long> reference) {
    columns.add(new Column(statement, type, reference));
  }

  void check(Target target, List<long[]> rows) {
    int count = Math.ceilDiv(rows.size(), width) * width;
    int size = (int) input.bytes();
    ByteBuffer in = ByteBuffer.allocate(3 * count * size + 8).order(ByteOrder.LITTLE_ENDIAN);
    for (int i = 0; i < 3 * count; i++) {
      long[] row = rows.get(i % count % rows.size());
      in.putLong(i * size, row[i / count % row.length]);
    }
    Device device = target.shared();
    try (Buffer inputs = device.buffer(in.array());
        Buffer outputs = device.buffer(Scalar.CHAR, 8L * count * columns.size())) {
      device
          .compile(Source.of(source(count)))
          .kernel()
          .launch(Range.of(count / width), inputs, outputs);
      ByteBuffer out = ByteBuffer.wrap(outputs.toByteArray()).order(ByteOrder.LITTLE_ENDIAN);
      List<String> wrong = new ArrayList<>();
      for (int i = 0; i < columns.size(); i++) {
        compare(columns.get(i), rows, out.position(8 * count * i), wrong);
      }
      assertThat(wrong).as("on %s%s", input, suffix()).isEmpty();
    }
  }

  private String source(int count) {
    StringBuilder source =
        new StringBuilder("kernel void table(global char *inputs, global char *outputs) {\n");
    source.append("size_t i = get_global_id(0);\n");
    source.append("global %1$s *in = (global %1$s *)inputs;\n".formatted(input));
    for (int i = 0; i < 3; i++) {
      String load = width == 1 ? "in[i + %d]" : "vload" + width + "(i, in + %d)";
      source.append(
          "%s%s %c = %s;\n".formatted(input, suffix(), 'a' + i, load.formatted(i * count)));
    }
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      source.append(
          "{ global %1$s *out = (global %1$s *)(outputs + %2$d); %3$s; }\n"
              .formatted(column.type, 8 * count * i, column.statement));
    }
    return source.append("}").toString();
  }

  private static void compare(
      Column column, List<long[]> rows, ByteBuffer out, List<String> wrong) {
    Scalar type = column.type;
    for (long[] row : rows) {
      long actual =
          switch (Numbers.bits(type)) {
            case 8 -> out.get();
            case 16 -> out.getShort();
            case 32 -> out.getInt();
            default -> out.getLong();
          };
      Long expected = column.reference.apply(row);
      if (expected != null
          && (actual ^ expected) << (64 - Numbers.bits(type)) != 0
          && !(type.isFloatingPoint()
              && Double.isNaN(Numbers.real(type, actual))
              && Double.isNaN(Numbers.real(type, expected)))) {
        List<String> operands = Arrays.stream(row).mapToObj(Long::toHexString).toList();
        wrong.add("%s of %s is %x, not %x".formatted(column.statement, operands, actual, expected));
        return;
      }
    }
  }
}
