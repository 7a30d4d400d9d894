package dev.clove;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.TestDevices.Target;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A kernel as a code generator writes it: thousands of statements, and many values alive. */
final class LargeKernelTest {
  private static final int STATEMENTS = 3000;
  private static final int INPUTS = 64;
  private static final int ITEMS = 19;

  @ParameterizedTest
  @MethodSource(TestDevices.CPU)
  void buildsAndGivesTheRightValues(Target target) {
    Random random = new Random(4);
    int[] in = random.ints(INPUTS * ITEMS).toArray();
    int[][] values = new int[INPUTS + STATEMENTS][];
    var source = new StringBuilder("kernel void k(global int *in, global int *out) {\n");
    source.append("int i = get_global_id(0);\n");
    for (int v = 0; v < INPUTS; v++) {
      source.append("uint v%s = in[%s + i];\n".formatted(v, v * ITEMS));
      values[v] = IntStream.range(v * ITEMS, (v + 1) * ITEMS).map(i -> in[i]).toArray();
    }
    for (int v = INPUTS; v < values.length; v++) {
      int far = v - random.nextInt(2, INPUTS);
      int[] a = values[v - 1];
      int[] b = values[far];
      int factor = random.nextInt(1000) | 1;
      IntStream items = IntStream.range(0, ITEMS);
      if (v % 50 == 0) {
        source.append(
            "uint v%1$s = v%2$s; if (v%3$s & 8) v%1$s += in[v%3$s & 63];\n"
                .formatted(v, v - 1, far));
        values[v] = items.map(i -> (b[i] & 8) != 0 ? a[i] + in[b[i] & 63] : a[i]).toArray();
      } else {
        source.append("uint v%s = v%s * %s + (v%s >> 3);\n".formatted(v, v - 1, factor, far));
        values[v] = items.map(i -> a[i] * factor + (b[i] >>> 3)).toArray();
      }
    }
    source.append("out[i] = v%s;\n}\n".formatted(values.length - 1));

    try (Device device = target.open()) {
      Buffer out = device.buffer(Scalar.INT, ITEMS);
      Kernel kernel = device.compile(Source.of("large.cl", source.toString())).kernel("k");
      kernel.launch(Range.of(ITEMS), device.buffer(in), out);
      assertThat(out.toIntArray()).isEqualTo(values[values.length - 1]);
    }
  }
}
