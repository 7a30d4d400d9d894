package dev.clove.cpu;

import static dev.clove.cpu.Engines.AVX2;
import static dev.clove.cpu.Engines.AVX512;
import static dev.clove.cpu.Engines.ints;
import static dev.clove.cpu.Engines.on;
import static dev.clove.cpu.Engines.run;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.cpu.Grid.Triple;
import dev.clove.cpu.jvm.Machine;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Code that guesses that a batch is away from all edges gives what scalar code does. */
class InteriorTest {
  private static final String GUESSES = "batches at an edge";
  private static final int ITEMS = 203;

  /** Starts and bounds that put a step, or the wrap of either sign, among the lanes. */
  private static final int[] VALUES = {
    0,
    1,
    -1,
    3,
    8,
    9,
    16,
    31,
    64,
    100,
    -100,
    -107,
    Integer.MAX_VALUE - 50,
    Integer.MAX_VALUE,
    Integer.MIN_VALUE,
    Integer.MIN_VALUE + 50
  };

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x < b",
        "x <= b",
        "x > b",
        "x >= b",
        "x == b",
        "x != b",
        "u < b",
        "u <= b",
        "u > b",
        "u >= b",
        "down < b",
        "down == b",
        "(long) i * 3 + a <= b",
        "(ulong) i + a < b",
        "min(x, b)",
        "max(x, b)",
        "min(u, (uint) b)",
        "max(u, (uint) b)",
        "max(down, b)",
        "x / b",
        "x % b",
        "u / b",
        "u % b",
        "down / b",
        "down % b",
        "i / 100 + i % 100 * 7",
        "(int) (((long) i + a) % b)",
        "i & b",
        "i | b",
        "i ^ b",
        "i >> b",
        "(i + 8 * a) >> b",
        "(uint) (i + 8 * a) >> b",
        "x < b ? x : a",
        "x == b ? a : x",
        "clamp(x, a / 2, b) + x % 64"
      })
  void aGuessHoldsOrIsCaught(String expression) {
    String source =
        """
        kernel void k(global int *out, int a, int b) {
          int i = get_global_id(0);
          uint u = (uint) i + a;
          int x = u, down = (uint) a - i;
          out[i] = %s;
        }
        """
            .formatted(expression);
    List<int[]> expected = new ArrayList<>();
    on(Machine.SCALAR, source, kernel -> expected.addAll(sweep(kernel)));
    on(
        AVX2,
        source,
        kernel -> {
          assertThat(kernel.explain().reason()).contains(GUESSES);
          assertThat(sweep(kernel)).containsExactlyElementsOf(expected);
        });
  }

  private static List<int[]> sweep(CpuKernel kernel) {
    List<int[]> results = new ArrayList<>();
    MemorySegment out = ints(ITEMS, _ -> 0);
    for (int a : VALUES) {
      for (int b : VALUES) {
        run(kernel, Engines.line(ITEMS), out, a, b);
        results.add(out.toArray(JAVA_INT));
      }
    }
    return results;
  }

  @Test
  void nothingIsGuessedOnceAnUpdateCannotBeTakenBack() {
    String source =
        """
        kernel void k(global int *out, int n) {
          int i = get_global_id(0);
          out[i] += 1;
          if (i < n) out[i] += 10;
        }
        """;
    Engines.check(source, Engines.line(256), i -> i < 101 ? 11 : 1, 101);
    on(AVX2, source, kernel -> assertThat(kernel.explain().reason()).doesNotContain(GUESSES));
  }

  @Test
  void anOutputThatIsAlsoAnInputCannotBeWrittenTwice() {
    String source =
        """
        kernel void k(global int *out, global const int *in, global int *flags, int n) {
          int i = get_global_id(0);
          out[i] = in[i] + 1;
          if (i < n) flags[i] = 1;
        }
        """;
    on(
        AVX512,
        source,
        kernel -> {
          assertThat(kernel.explain().reason()).contains(GUESSES);
          MemorySegment both = ints(256, i -> i);
          run(kernel, Engines.line(256), both, both, ints(256, _ -> 0), 101);
          assertThat(both.toArray(JAVA_INT)).isEqualTo(IntStream.rangeClosed(1, 256).toArray());
        });
  }

  @Test
  void aGroupStartsAgainOnlyBeforeAnyOfItsBatchesHasUpdatedMemory() {
    Grid groups = new Grid(1, new Triple(256, 1, 1), new Triple(64, 1, 1), new Triple(0, 0, 0));
    String source =
        """
        kernel void k(global int *out, int n) {
          local int tile[64];
          int i = get_global_id(0), id = get_local_id(0);
          tile[id] = i < n ? i : -1;
          barrier(CLK_LOCAL_MEM_FENCE);
          if (i < n + 70) out[i] += tile[63 - id];
        }
        """;
    Engines.check(source, groups, i -> i >= 171 ? 0 : (i ^ 63) < 101 ? i ^ 63 : -1, 101);
    on(AVX2, source, kernel -> assertThat(kernel.explain(groups).reason()).contains(GUESSES));
  }

  @Test
  void printingIsNotRepeated() {
    on(
        AVX2,
        "kernel void k(global int *out, int n) { int i = get_global_id(0); printf(\".\"); if (i < n) out[i] = 1; }",
        kernel -> assertThat(run(kernel, Engines.line(128), ints(128, _ -> 0), 50)).hasSize(128));
  }

  /** It takes many launches until the code is fast enough to get several batches at a time. */
  @Test
  @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aWorkItemMayWaitForOneAtAnEdge() {
    on(
        AVX2,
        """
        kernel void k(volatile global int *out, int edge) {
          int i = get_global_id(0);
          if (i == edge) out[i] = 1;
          if (i == edge + 64) while (out[edge] == 0) {}
          out[i] = 1;
        }
        """,
        kernel -> {
          assertThat(kernel.explain().reason()).contains(GUESSES);
          for (int edge = 0; edge < 4096; edge += 7) {
            MemorySegment out = ints(4096, _ -> 0);
            run(kernel, Engines.line(4096), out, edge);
            assertThat(out.toArray(JAVA_INT)).containsOnly(1);
          }
        });
  }
}
