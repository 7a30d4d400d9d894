package dev.clove;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.clove.TestDevices.Target;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Only {@code cpu} can be made to fail without harm. */
@ParameterizedClass
@MethodSource(TestDevices.CPU)
class FailureTest {
  private static final Range ONE = Range.of(1);

  private final Target target;
  private Device device;
  private Kernel store;
  private Buffer out;

  FailureTest(Target target) {
    this.target = target;
  }

  @BeforeEach
  void open() {
    device = target.open();
    String text = "kernel void store(global int *out, int at) {\n  out[at] = 1;\n}";
    store = device.compile(Source.of("store.cl", text)).kernel();
    out = device.buffer(Scalar.INT, 2);
  }

  @AfterEach
  void close() {
    device.close();
  }

  private static void assertFaults(Executable action) {
    assertThatExceptionOfType(KernelException.class)
        .isThrownBy(action::execute)
        .withMessageContainingAll("store.cl:2", "'store'", "'out'", "77")
        .satisfies(
            fault -> {
              assertThat(fault.kernel()).isEqualTo("store");
              assertThat(fault.file()).isEqualTo("store.cl");
              assertThat(fault.line()).isEqualTo(2);
            });
  }

  @Test
  void throwsFromTheEventAndOnceFromTheNextRead() {
    Event event = store.launch(ONE, out, 77);
    assertFaults(event::await);
    assertFaults(out::toIntArray);
    assertThat(out.toIntArray()).containsExactly(0, 0);
    assertFaults(event::duration);
  }

  @Test
  void dropsWhatIsQueuedBehindUntilItIsReported() {
    store.launch(ONE, out, 77);
    Event behind = store.launch(ONE, out, 0);
    assertFaults(device::finish);
    assertThatExceptionOfType(DeviceException.class)
        .isThrownBy(behind::await)
        .withMessageStartingWith("kernel 'store' was dropped")
        .withCauseInstanceOf(KernelException.class);
    store.launch(ONE, out, 1);
    assertThat(out.toIntArray()).containsExactly(0, 1);
  }

  @Test
  void dropsWhatIsQueuedAfterItHasFailedUnseen() {
    store.launch(ONE, out, 77);
    out.write(new int[] {5, 5});
    out.fill(9);
    assertFaults(out::toIntArray);
    assertThat(out.toIntArray()).containsExactly(5, 5);
  }

  @Test
  void reportsAPrinterThatThrowsAndGoesOn() {
    Consumer<String> broken =
        text -> {
          throw new IllegalStateException("cannot print " + text);
        };
    try (var printing = Device.open(target.choice().withPrinter(broken))) {
      printing
          .compile(Source.of("kernel void f(int n) { printf(\"%d\", n); }"))
          .kernel()
          .launch(ONE, 5);
      assertThatExceptionOfType(DeviceException.class)
          .isThrownBy(printing::finish)
          .withMessageContainingAll("kernel 'f'", "cannot print 5");
      assertThat(printing.buffer(new int[] {3}).toIntArray()).containsExactly(3);
    }
  }

  @Test
  void throwsFromAReadOfAnyBuffer() {
    store.launch(ONE, out, 77);
    assertFaults(device.buffer(Scalar.INT, 1)::toIntArray);
  }

  @Test
  void throwsFromCloseAfterFreeingTheDevice() {
    store.launch(ONE, out, 77);
    assertFaults(device::close);
    assertThatExceptionOfType(IllegalStateException.class).isThrownBy(out::toIntArray);
  }

  @Test
  void leavesATryBlockAsItself() {
    assertFaults(
        () -> {
          try (var queue = device.newQueue()) {
            queue.launch(store, ONE, out, 77).await();
          }
        });
  }

  @Test
  void spreadsToQueuesThatWaitForItAndToNoOthers() {
    Buffer other = device.buffer(Scalar.INT, 2);
    try (var failing = device.newQueue();
        var waiting = device.newQueue()) {
      waiting.after(failing.launch(store, ONE, out, 77)).launch(store, ONE, other, 0);
      store.launch(ONE, other, 1).await();
      assertFaults(waiting::finish);
      assertThat(other.toIntArray()).containsExactly(0, 1);
      assertFaults(out::toIntArray);
    }
  }

  @Test
  void reachesItsOwnThreadWhenAnotherTookItFirst() {
    store.launch(ONE, out, 77);
    CompletableFuture.runAsync(() -> assertFaults(device::finish), task -> new Thread(task).start())
        .join();
    assertFaults(out::toIntArray);
  }
}
