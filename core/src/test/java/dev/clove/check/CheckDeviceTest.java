package dev.clove.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.clove.Buffer;
import dev.clove.CancelledException;
import dev.clove.CheckException;
import dev.clove.Device;
import dev.clove.DeviceChoice;
import dev.clove.DeviceException;
import dev.clove.Event;
import dev.clove.Finding;
import dev.clove.Kernel;
import dev.clove.Range;
import dev.clove.Scalar;
import dev.clove.Source;
import dev.clove.TestDevices.Target;
import java.lang.foreign.Arena;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class CheckDeviceTest {
  private final Device device = Target.CHECK.shared();

  private static Kernel kernel(Device device, String text) {
    return device.compile(Source.of("k.cl", text)).kernel();
  }

  private static CheckException failure(Kernel kernel, Range range, Object... arguments) {
    kernel.launch(range, arguments);
    return catchThrowableOfType(CheckException.class, kernel.device()::finish);
  }

  @Test
  void aRaceNamesBothAccesses() {
    Kernel kernel =
        kernel(
            device,
            """
            kernel void shift(global int *data) {
              int i = get_global_id(0);
              int next = data[i + 1];
              data[i] = next;
            }
            """);
    CheckException found = failure(kernel, Range.of(4), device.buffer(Scalar.INT, 5));
    assertThat(found)
        .hasMessage(
            """
            k.cl:4:3: error: data race: work-item (1) writes 'data' at index 1 [3 times]
              data[i] = next;
              ^
            k.cl:3:14: note: work-item (0) reads it here, with no barrier(CLK_GLOBAL_MEM_FENCE) in between
              int next = data[i + 1];
                         ^
            1 finding in kernel 'shift'\
            """);
    assertThat(found.line()).isEqualTo(4);
    assertThat(found.findings().getFirst().workItem()).containsExactly(1L);
  }

  @Test
  void findingsAndResultsDoNotDependOnTheThreads() {
    String text =
        """
        kernel void k(global int *data, global int *last) {
          int i = get_global_id(0);
          data[i] += i;
          if (i % 1000 == 999) *last = i;
        }
        """;
    List<Finding> expected = null;
    for (int threads : new int[] {1, 2, 7}) {
      try (Device other = Device.open(DeviceChoice.named("check").withThreads(threads))) {
        Buffer data = other.buffer(Scalar.INT, 8190);
        List<Finding> found =
            failure(
                    kernel(other, text),
                    Range.of(8192).withLocal(32),
                    data,
                    other.buffer(Scalar.INT, 1))
                .findings();
        expected = expected == null ? found : expected;
        assertThat(found).isEqualTo(expected).extracting(Finding::count).containsExactly(7L, 4L);
        assertThat(data.toIntArray()).containsExactly(IntStream.range(0, 8190).toArray());
      }
    }
  }

  @Test
  void overlappingArgumentsRaceAndSlicesHaveTheirOwnBounds() {
    Kernel copy =
        kernel(
            device,
            "kernel void k(global int *to, global const int *from) { to[get_global_id(0)] = from[get_global_id(0)]; }");
    Buffer whole = device.buffer(new int[] {1, 2, 3, 4, 5, 6, 7, 8});
    assertThat(failure(copy, Range.of(4), whole, whole)).isNull();
    assertThat(failure(copy, Range.of(4), whole.slice(4, 4), whole)).isNull();
    assertThat(whole.toIntArray()).containsExactly(1, 2, 3, 4, 1, 2, 3, 4);
    assertThat(failure(copy, Range.of(4), whole.slice(1, 4), whole).findings())
        .extracting(Finding::kind)
        .containsExactly(Finding.Kind.DATA_RACE);
    assertThat(failure(copy, Range.of(4), whole.slice(0, 3), whole.slice(4, 4)))
        .hasMessageContaining("writes 'to' at index 3, but it has 3 elements");
  }

  @Test
  void aSliceKeepsItsAlignment() {
    Kernel wide = kernel(device, "kernel void k(global int *p) { *(global int4 *)p = 0; }");
    Buffer whole = device.buffer(Scalar.INT, 8);
    assertThat(failure(wide, Range.of(1), whole.slice(4, 4))).isNull();
    assertThat(failure(wide, Range.of(1), whole.slice(1, 4)))
        .hasMessageContaining("4 past a multiple of 16");
  }

  @Test
  void aVariableEndsWithItsFunction() {
    Kernel late =
        kernel(
            device,
            """
            int *place(int *other) { int own = 1; int *p = &own; return other ? other : p; }
            kernel void k(int dangles) { int mine; *place(dangles ? 0 : &mine) = 2; }
            """);
    assertThat(failure(late, Range.of(4), 0)).isNull();
    assertThat(failure(late, Range.of(4), 1))
        .hasMessageContaining("writes 'own', whose function has returned [4 times]");
  }

  @Test
  void aLoopThatItsFaultKeepsGoingEnds() {
    Kernel search =
        kernel(device, "kernel void k(global int *p) { long i = 0; while (p[i] != 7) i++; }");
    assertThat(failure(search, Range.of(64), device.buffer(Scalar.INT, 4)))
        .hasMessageContaining("the launch was stopped here");
  }

  @Test
  void anEndlessLoopStopsWhenItIsCancelledAndTheDeviceGoesOn() {
    Kernel spin = kernel(device, "kernel void k(int on) { while (on) {} }");
    Event event = spin.launch(Range.of(4096), 1);
    assertThat(event.await(Duration.ofMillis(200))).isFalse();
    event.cancel();
    assertThat(catchThrowableOfType(CancelledException.class, event::await)).isNotNull();
    assertThat(failure(spin, Range.of(4096), 0)).isNull();
  }

  @Test
  void saysWhenWrappedMemoryIsFreedUnderALaunch() {
    Arena arena = Arena.ofShared();
    try (Device closing =
        Device.open(DeviceChoice.named("check").withPrinter(_ -> arena.close()))) {
      kernel(closing, "kernel void k(global int *p) { printf(\"!\"); *p = 1; }")
          .launch(Range.of(1), closing.wrap(Scalar.INT, arena.allocate(4, 4)));
      assertThat(catchThrowableOfType(DeviceException.class, closing::finish))
          .hasMessage("kernel 'k' uses wrapped memory that was freed");
    }
  }

  @Test
  void aConstantPastTheBudgetIsRefusedAsOnCpu() {
    kernel(device, "constant char a[1L << 46] = {1}; kernel void k(int n) { char c = a[n]; }")
        .launch(Range.of(1), 0);
    assertThat(catchThrowableOfType(DeviceException.class, device::finish))
        .hasMessageStartingWith("cpu is out of memory");
  }

  @Test
  void printsInTheOrderOfTheWorkItems() {
    var text = new StringBuilder();
    try (Device printing = Device.open(DeviceChoice.named("check").withPrinter(text::append))) {
      kernel(
              printing,
              "kernel void k() { printf(\"%lu %v2hhd %.1f;\", get_global_id(0), (char2)(-1, 2), 0.5f); }")
          .launch(Range.of(3));
    }
    assertThat(text).hasToString("0 -1,2 0.5;1 -1,2 0.5;2 -1,2 0.5;");
  }

  @Test
  void choosesTheLocalSizeThatCpuDoes() {
    String text =
        "kernel void k(global int *p) { for (int d = 0; d < 3; d++) p[d] = get_local_size(d); }";
    for (Range range : List.of(Range.of(1000), Range.of(30, 64), Range.of(20, 6, 8))) {
      List<int[]> sizes =
          Stream.of(device, Target.CPU_TIERED.shared())
              .map(
                  each -> {
                    Buffer out = each.buffer(Scalar.INT, 3);
                    kernel(each, text).launch(range, out);
                    return out.toIntArray();
                  })
              .toList();
      assertThat(sizes.getFirst()).isEqualTo(sizes.getLast());
    }
  }
}
