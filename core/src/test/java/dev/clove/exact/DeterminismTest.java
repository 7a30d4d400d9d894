package dev.clove.exact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.clove.Device;
import dev.clove.Kernel;
import dev.clove.Range;
import dev.clove.Scalar;
import dev.clove.Source;
import dev.clove.TestDevices;
import dev.clove.TestDevices.Target;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordingStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A launch gives the same bits whatever the JIT has done and however many threads share it. */
class DeterminismTest {
  private static final int ITEMS = 13 * 48;
  private static final int RESULTS = 4;
  private static final int OPTIMISING_TIER = 4;
  private static final Source SOURCE =
      Source.of(
          """
          kernel void mixture(global const double *in, global double *out) {
            local float tile[48];
            size_t item = get_global_id(0), items = get_global_size(0), member = get_local_id(0);
            double x = in[item];
            float y = x;
            out[item] = sin(y) * exp(y / 16) + log(fabs(y)) + native_cos(y) * rsqrt(fabs(y));
            out[items + item] = cos(x) + pow(fabs(x), 0.37) * x + x;
            float z = 0;
            for (int step = 0; step < 20 && fabs(z) < 2; step++) z = z * z + y / 32;
            out[2 * items + item] = z;
            tile[member] = y * z;
            for (int reach = 32; reach > 0; reach /= 2) {
              barrier(CLK_LOCAL_MEM_FENCE);
              if (member < reach && member + reach < 48) tile[member] += tile[member + reach];
            }
            barrier(CLK_LOCAL_MEM_FENCE);
            out[3 * items + item] = tile[0] / y;
          }
          """);

  @ParameterizedTest
  @MethodSource(TestDevices.CPU)
  void threadCountsAgree(Target target) {
    long[] expected = run(Target.CPU_SCALAR.shared().compile(SOURCE).kernel());
    assertThat(Arrays.stream(expected).distinct().count()).isGreaterThan(3L * ITEMS);
    for (int threads : new int[] {1, 2, 7}) {
      try (Device device = Device.open(target.choice().withThreads(threads))) {
        assertThat(run(device.compile(SOURCE).kernel()))
            .as("%d threads", threads)
            .isEqualTo(expected);
      }
    }
  }

  @ParameterizedTest
  @MethodSource(TestDevices.CPU)
  void compiledCodeAgreesWithInterpreted(Target target) {
    var compiled = new AtomicBoolean();
    try (Device device = target.open();
        var events = new RecordingStream()) {
      events.enable("jdk.Compilation").withThreshold(Duration.ZERO);
      events.onEvent(
          event -> {
            RecordedMethod method = event.getValue("method");
            if (event.getInt("compileLevel") == OPTIMISING_TIER
                && event.getBoolean("succeded")
                && method.getType().getName().startsWith("dev.clove.cpu.jvm.Kernel")) {
              compiled.set(true);
            }
          });
      events.startAsync();
      Kernel kernel = device.compile(SOURCE).kernel();
      long[] cold = run(kernel);
      Instant deadline = Instant.now().plusSeconds(60);
      // The last launches follow the compilation.
      for (int left = 50;
          left > 0 && Instant.now().isBefore(deadline);
          left -= compiled.get() ? 1 : 0) {
        assertThat(run(kernel)).isEqualTo(cold);
      }
    }
    assumeTrue(compiled.get(), "this JVM's optimising compiler did not reach the kernel");
  }

  private static long[] run(Kernel kernel) {
    Device device = kernel.device();
    try (var in = device.buffer(new SplittableRandom(7).doubles(ITEMS, -40, 40).toArray());
        var out = device.buffer(Scalar.DOUBLE, RESULTS * ITEMS)) {
      kernel.launch(Range.of(ITEMS).withLocal(48), in, out);
      return Arrays.stream(out.toDoubleArray()).mapToLong(Double::doubleToLongBits).toArray();
    }
  }
}
