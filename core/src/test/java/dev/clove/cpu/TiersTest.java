package dev.clove.cpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.clove.Buffer;
import dev.clove.Device;
import dev.clove.Kernel;
import dev.clove.KernelException;
import dev.clove.Range;
import dev.clove.Scalar;
import dev.clove.Source;
import dev.clove.TestDevices.Target;
import java.time.Duration;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Kernels add to their output, so a work-item that runs twice or never shows. */
@Timeout(300)
class TiersTest {
  @AutoClose private final Device device = Device.open(Target.CPU_TIERED.choice().withThreads(3));

  @Test
  void raggedRowsRunOnceAtEveryStage() {
    Kernel kernel =
        kernel(
            """
            kernel void f(global int *out) {
              int x = get_global_id(0), y = get_global_id(1);
              out[y * 1001 + x] += x > 0 && y < 76 ? x ^ y : 7;
            }
            """);
    launchUntilWarm(
        kernel,
        Range.of(1001, 77),
        i -> i % 1001 > 0 && i / 1001 < 76 ? (i % 1001) ^ (i / 1001) : 7);
  }

  @Test
  void lanesAlongTheSecondDimensionRunOnceAtEveryStage() {
    Kernel kernel =
        kernel(
            "kernel void f(global int *out) { int i = get_global_id(0) * 333 + get_global_id(1); out[i] += i; }");
    assertThat(kernel.explain(Range.of(50, 333)).dimension()).isEqualTo(1);
    launchUntilWarm(kernel, Range.of(50, 333), i -> i);
  }

  @Test
  void groupsRunOnceAtEveryStage() {
    Kernel kernel =
        kernel(
            """
            kernel void f(global int *out) {
              local int tile[64];
              tile[get_local_id(0)] = get_global_id(0);
              barrier(CLK_LOCAL_MEM_FENCE);
              out[get_global_id(0)] += tile[63 - get_local_id(0)];
            }
            """);
    launchUntilWarm(kernel, Range.of(64 * 301).withLocal(64), i -> i ^ 63);
  }

  @Test
  @Tag("slow")
  void rivalsOfOtherWidthsRunOnceAtEveryStage() {
    Kernel kernel =
        kernel(
            """
            kernel void f(global int *out, int turns) {
              local int tile[100];
              int item = get_local_id(0), sum = 0;
              tile[item] = item;
              barrier(CLK_LOCAL_MEM_FENCE);
              for (int j = 0; j < turns; j++) sum += tile[item * j % 100];
              out[get_global_id(0)] += sum;
            }
            """);
    launchUntilWarm(
        kernel,
        Range.of(100 * 301).withLocal(100),
        i -> IntStream.range(0, 50).map(j -> i * j % 100).sum(),
        50);
  }

  @Test
  void smallLaunchesWarmUpToo() {
    launchUntilWarm(
        kernel("kernel void f(global int *out) { out[get_global_id(0)] += 3; }"),
        Range.of(100),
        _ -> 3);
  }

  /** OpenCL promises no such order, but single-pass scans count on it. */
  @Test
  void groupsMayWaitForEarlierOnes() {
    Kernel kernel =
        kernel(
            """
            kernel void f(volatile global int *out) {
              int i = get_global_id(0);
              if (get_local_id(0) == 0 && i > 0) while (out[i - 64] == 0) {}
              barrier(CLK_GLOBAL_MEM_FENCE);
              atomic_inc(out + i);
            }
            """);
    launchUntilWarm(kernel, Range.of(64 * 100).withLocal(64), _ -> 1);
  }

  @Test
  void aBranchFirstTakenWhenWarmIsRight() {
    Kernel kernel =
        kernel(
            """
            kernel void f(global int *out, int rare) {
              int i = get_global_id(0);
              if (rare) for (int k = 0; k < rare; k++) out[i] += k * i; else out[i] += 1;
            }
            """);
    launchUntilWarm(kernel, Range.of(50_000), _ -> 1, 0);
    launchUntilWarm(kernel, Range.of(50_000), i -> 3 * i, 3);
  }

  @Test
  void aFaultReadsTheSameColdAndWarm() {
    Kernel kernel =
        kernel("kernel void f(global int *out, int by) { out[get_global_id(0) + by] += 1; }");
    Range range = Range.of(8192);
    Runnable faults =
        () -> {
          try (Buffer out = device.buffer(Scalar.INT, 8192)) {
            assertThatExceptionOfType(KernelException.class)
                .isThrownBy(() -> kernel.launch(range, out, 1).await())
                .withMessageContaining("'out' at index 8192, but it has 8192 elements");
            assertThatExceptionOfType(KernelException.class).isThrownBy(device::finish);
          }
        };
    faults.run();
    launchUntilWarm(kernel, range, _ -> 1, 0);
    faults.run();
  }

  private Kernel kernel(String source) {
    return device.compile(Source.of("test.cl", source)).kernel();
  }

  private void launchUntilWarm(Kernel kernel, Range range, IntUnaryOperator item, int... scalars) {
    int count = (int) (range.global(0) * range.global(1));
    int[] expected = IntStream.range(0, count).map(item).toArray();
    try (Buffer out = device.buffer(Scalar.INT, count)) {
      Object[] arguments =
          scalars.length == 0 ? new Object[] {out} : new Object[] {out, scalars[0]};
      for (int warm = 0; warm < 3; ) {
        Duration cold = device.coldTime();
        out.fill(0);
        kernel.launch(range, arguments);
        assertThat(out.toIntArray()).isEqualTo(expected);
        warm = device.coldTime().equals(cold) ? warm + 1 : 0;
      }
    }
    assertThat(device.coldTime()).isPositive();
  }
}
