package dev.clove.cpu;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.clove.cpu.jvm.Machine;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
final class SlowGenerationTest {
  private static final int ITEMS = 8192;

  /** Generation asks for the machine, which cancels the launch and answers only once it is over. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCancelledLaunchDoesNotWaitForItsCode(boolean tiered) {
    var cancellation = new Cancellation();
    var answer = new CompletableFuture<Machine>();
    Supplier<Machine> slow =
        () -> {
          cancellation.request();
          return answer.join();
        };
    String text = "kernel void k(global int *p) { p[get_global_id(0)]++; }";
    try (var engine = new CpuEngine(2, slow, "the test asks for it", tiered)) {
      CpuKernel kernel = engine.load(Engines.compile(text));
      MemorySegment data = Engines.ints(ITEMS, _ -> 0);
      List<Argument> arguments = List.of(new Argument.Memory(data, true));
      assertThatExceptionOfType(CancellationException.class)
          .isThrownBy(() -> kernel.run(arguments, Engines.line(ITEMS), _ -> {}, cancellation));
      answer.complete(Machine.SCALAR);
      Engines.run(kernel, Engines.line(ITEMS), data);
      assertThat(data.toArray(JAVA_INT)).containsOnly(1);
    }
  }
}
