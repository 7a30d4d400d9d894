package dev.clove.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.Device;
import dev.clove.Range;
import dev.clove.Source;
import dev.clove.TestDevices.Target;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Loops that update fixed places in every way, against the interpreter, which holds none back. */
class RandomAccumulatorTest {
  private static final int ITEMS = 48;
  private static final int KERNELS = Integer.getInteger("clove.fuzz.count", 25);

  private final Random dice = new Random(Integer.getInteger("clove.fuzz.first", 0));

  @Test
  void theyEndAsIfEachTurnHadGoneToMemory() {
    try (var check = Device.open("check");
        var vector = Device.open(Target.CPU_VECTOR.choice());
        var scalar = Device.open(Target.CPU_SCALAR.choice())) {
      for (int count = 0; count < KERNELS; count++) {
        String source =
            """
            kernel void k(global uint *out, global const uint *in, int n) {
              local uint shared[16 * 4];
              int i = get_global_id(0);
              global uint *g = out + 4 * i;
              local uint *l = shared + 4 * get_local_id(0);
              for (int c = 0; c < 4; c++) l[c] = c;
              uint v = i;
              %s
              end: g[0] ^= v + l[0] + 3 * l[1] + 5 * l[2] + 7 * l[3];
            }"""
                .formatted(loop(0));
        int[] expected = run(check, source);
        assertThat(run(vector, source)).as(source).isEqualTo(expected);
        assertThat(run(scalar, source)).as(source).isEqualTo(expected);
      }
    }
  }

  private static int[] run(Device device, String source) {
    int[] numbers = IntStream.range(0, 4 * ITEMS).map(k -> k * k + 1).toArray();
    try (var out = device.buffer(numbers);
        var in = device.buffer(numbers)) {
      device.compile(Source.of(source)).kernel().launch(Range.of(ITEMS).withLocal(16), out, in, 5);
      return out.toIntArray();
    }
  }

  private String loop(int depth) {
    String k = "k" + depth;
    var body = new StringBuilder();
    for (int left = 2 + dice.nextInt(4); left > 0; left--) {
      body.append(statement(depth, k)).append('\n');
    }
    return "for (int %s = 0; %s < %s; %s++) {\n%s}"
        .formatted(k, k, any("n", "n", "i % 4", "n - 5"), k, body);
  }

  private String statement(int depth, String k) {
    String test = "if ((%s + %s) %% 5 == 0) ".formatted(any("i", "n", "v", place(k)), k);
    return switch (dice.nextInt(10)) {
      case 0 -> test + any("break;", "continue;", "return;", "goto end;");
      case 1 -> test + place(k) + " += v;";
      case 2 -> depth < 2 ? loop(depth + 1) : "v++;";
      case 3 -> place(k) + " = v;";
      case 4, 5 -> "v = 3 * v + " + any(place(k), "in[i]", "in[i + 1]") + ";";
      default -> place(k) + " += " + any("v", k, place(k)) + ";";
    };
  }

  private String place(String k) {
    return switch (dice.nextInt(16)) {
      case 0 -> any("g", "l") + "[" + k + " % 4]";
      case 1 -> "((global ushort *)g)[" + dice.nextInt(8) + "]";
      default -> any("g", "l") + "[" + dice.nextInt(4) + "]";
    };
  }

  private String any(String... choices) {
    return choices[dice.nextInt(choices.length)];
  }
}
