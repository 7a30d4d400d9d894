package dev.clove.cpu;

import static dev.clove.cpu.Engines.check;
import static dev.clove.cpu.Engines.ints;
import static dev.clove.cpu.Engines.line;
import static dev.clove.cpu.Engines.onEach;
import static dev.clove.cpu.Engines.run;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** An element of global memory that a loop updates ends as if each turn had stored it. */
class AccumulatorTest {
  private static String kernel(String body) {
    return "kernel void k(global int *out, global int *in, int n) { int i = get_global_id(0); %s }"
        .formatted(body);
  }

  @Test
  void lanesThatLeaveAtDifferentTimesKeepTheirSums() {
    check(
        kernel("for (int k = 0; k < i % 11; k++) out[i] += in[k];"),
        line(70),
        i -> i % 11 * (i % 11 + 1) / 2,
        ints(11, k -> k + 1),
        0);
  }

  @Test
  void everyWayOutStores() {
    check(
        kernel(
            """
            for (int j = 0; j < n; j++) {
              for (int k = 0; k < n; k++) {
                out[i] += 1;
                if (in[k] == i) goto done;
                if (in[k] + 20 == i) return;
                if (in[k] + 40 == i) break;
                out[i] += 100;
              }
            }
            done: out[i] = -out[i];
            """),
        line(70),
        i ->
            i < 5
                ? -(101 * i + 1)
                : i >= 20 && i < 25
                    ? 101 * (i - 20) + 1
                    : i >= 40 && i < 45 ? -5 * (101 * (i - 40) + 1) : -2525,
        ints(5, k -> k),
        5);
  }

  @Test
  void aLoopThatNeverTurnsTouchesNothing() {
    check(
        kernel("for (int k = 0; k < n; k++) in[i + 1000] += k; out[i] = 1;"),
        line(70),
        _ -> 1,
        ints(1, _ -> 0),
        0);
  }

  @Test
  void neighbouringElementsEachKeepTheirSum() {
    check(
        kernel(
            """
            if (i % 2) return;
            global int *pair = out + i;
            for (int k = 0; k < n; k++) { pair[0] += in[i] + 1; pair[1] += pair[0]; }
            """),
        line(70),
        i -> i % 2 == 0 ? 4 * (i + 1) : 10 * i,
        ints(70, k -> k),
        4);
  }

  @Test
  void aPartOfAnElementSeesEachUpdate() {
    check(
        kernel(
            """
            global int *own = out + i;
            for (int k = 0; k < n; k++) { *own += 0x100; *own += ((global uchar *)own)[1]; }
            """),
        line(70),
        _ -> 0x400 + 10,
        ints(1, _ -> 0),
        4);
  }

  @Test
  void aLoadBehindAnExitIsNotMadeEarly() {
    check(
        kernel(
            """
            int sum = 0;
            for (int k = 0; k < n; k++) { if (in[k] <= i) break; sum += in[i]; }
            out[i] = sum;
            """),
        line(70),
        i -> i < 5 ? 25 : 0,
        ints(5, _ -> 5),
        5);
  }

  @Test
  void aLoopThatSomeLanesNeverEnterLoadsNothingForThem() {
    check(
        kernel("for (int k = i; k < n; k++) out[i] += in[i];"),
        line(70),
        i -> i < 5 ? (5 - i) * (i + 1) : 0,
        ints(5, k -> k + 1),
        5);
  }

  @Test
  void anOverlappingBufferSeesEachUpdate() {
    onEach(
        kernel("for (int k = 0; k < n; k++) out[i] += in[i];"),
        kernel -> {
          MemorySegment both = ints(64, i -> i);
          run(kernel, line(64), both, both, 4);
          assertThat(both.toArray(JAVA_INT))
              .isEqualTo(IntStream.range(0, 64).map(i -> 16 * i).toArray());
        });
  }

  @Test
  void anotherIndexIntoTheSameBufferSeesEachUpdate() {
    check(
        kernel("for (int k = 0; k < n; k++) out[i] += out[i + in[k]] + 1;"),
        line(70),
        _ -> 15,
        ints(4, _ -> 0),
        4);
  }
}
