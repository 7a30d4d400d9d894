package dev.clove.cpu;

import static dev.clove.cpu.Engines.check;
import static dev.clove.cpu.Engines.ints;
import static dev.clove.cpu.Engines.line;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DivergenceTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 3, 8, 17, 64, 101, 1009})
  void everyWorkItemRunsOnceAtAnySize(int size) {
    check(
        "kernel void k(global int *out) { out[get_global_id(0)] += get_global_id(0) + 1; }",
        line(size),
        i -> i + 1);
  }

  @Test
  void lanesLeaveALoopWithTheirOwnValues() {
    check(
        """
        kernel void k(global int *out) {
          int n = get_global_id(0) + 1, steps = 0;
          for (; n != 1; steps++) n = n & 1 ? 3 * n + 1 : n / 2;
          out[get_global_id(0)] = steps;
        }
        """,
        line(77),
        i -> {
          int steps = 0;
          for (int n = i + 1; n != 1; steps++) {
            n = n % 2 == 1 ? 3 * n + 1 : n / 2;
          }
          return steps;
        });
  }

  @Test
  void exitsCrossSeveralLoops() {
    check(
        """
        kernel void k(global int *out, int n) {
          int i = get_global_id(0), sum = 0;
          for (int a = 0; a < n; a++) {
            if ((a + i) % 3 == 0) continue;
            int b = 0;
            do {
              if (a * b == i) goto found;
              if (a + b == i - 20) { out[i] = -sum; return; }
              sum += b;
            } while (++b < i % 7);
          }
          sum += 1000;
        found:
          out[i] = sum;
        }
        """,
        line(50),
        i -> {
          int sum = 0;
          for (int a = 0; a < 9; a++) {
            for (int b = 0; (a + i) % 3 != 0 && (b == 0 || b < i % 7); sum += b++) {
              if (a * b == i) {
                return sum;
              }
              if (a + b == i - 20) {
                return -sum;
              }
            }
          }
          return sum + 1000;
        },
        9);
  }

  @Test
  void anIdleLaneNeitherFaultsNorWraps() {
    check(
        """
        kernel void k(global int *out, global int *in) {
          uint i = get_global_id(0);
          if (i > 2 && i < 30) out[i] = in[i - 3];
        }
        """,
        line(64),
        i -> i > 2 && i < 30 ? 10 * (i - 3) : 0,
        ints(27, i -> 10 * i));
  }

  @Test
  void aUniformLoadThatNoLaneReachesIsNotMade() {
    check(
        """
        kernel void k(global int *out, global int *in) {
          int i = get_global_id(0);
          out[i] = in[i] < 0 ? in[1000000] : 7;
        }
        """,
        line(32),
        _ -> 7,
        ints(32, i -> i));
  }

  @Test
  void anIndexThatWrapsBetweenLanesIsExact() {
    check(
        """
        kernel void k(global int *out, int start) {
          long wide = (uint) start + (uint) get_global_id(0);
          out[get_global_id(0)] = wide >> 20;
        }
        """,
        line(32),
        i -> (i - 5) >>> 20,
        -5);
  }

  @Test
  void divisionByZeroGivesSomeValue() {
    check(
        """
        kernel void k(global int *out, int zero) {
          int i = get_global_id(0);
          out[i] = 60 / (i % 4) + i / zero + (int) (7L % (long) (i % 2)) + INT_MIN / (zero - 1) * 2;
        }
        """,
        line(20), i -> 60 / Math.max(i % 4, 1) + i, 0);
  }

  @Test
  void thousandsOfConstantsLoad() {
    StringBuilder source =
        new StringBuilder("kernel void k(global int *out) { int i = get_global_id(0), s = 0;");
    IntStream.range(0, 4500).forEach(c -> source.append("s = s * i ^ ").append(c).append(';'));
    Engines.on(
        Engines.AVX2,
        source + "out[i] = s; }",
        kernel -> {
          MemorySegment out = ints(8, _ -> 0);
          Engines.run(kernel, line(8), out);
          assertThat(out.getAtIndex(JAVA_INT, 3))
              .isEqualTo(IntStream.range(0, 4500).reduce(0, (s, c) -> (s * 3) ^ c));
        });
  }

  @Test
  void aLongKernelIsCutWithoutLosingValuesOrJumps() {
    StringBuilder source = new StringBuilder("kernel void k(global int *out, int n) {\n");
    source.append("int i = get_global_id(0), a = i, b = 1; for (int r = 0; r < n; r++) {\n");
    for (int s = 0; s < 150; s++) {
      source.append("a = a * 5 + (b ^ %d); b += a >> 7;\n".formatted(s));
      source.append(s % 25 == 0 ? "if ((a & 15) == 3) break; if ((b & 7) == 1) continue;\n" : "");
    }
    check(
        source + "} out[i] = a + b; }",
        line(37),
        i -> {
          int a = i;
          int b = 1;
          for (int r = 0; r < 3; r++) {
            for (int s = 0; s < 150; s++) {
              a = a * 5 + (b ^ s);
              b += a >> 7;
              if (s % 25 == 0 && (a & 15) == 3) {
                return a + b;
              }
              if (s % 25 == 0 && (b & 7) == 1) {
                break;
              }
            }
          }
          return a + b;
        },
        3);
  }
}
