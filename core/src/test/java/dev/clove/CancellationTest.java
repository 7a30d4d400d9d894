package dev.clove;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.clove.TestDevices.Target;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each kernel says that it has started, and then loops for as long as {@code p[0]} is 0. */
@ParameterizedClass
@MethodSource("choices")
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CancellationTest {
  private static final Range RANGE = Range.of(64).withLocal(16);
  private static final String COUNT = "while (!p[0]) p[i + 1]++;";

  private final DeviceChoice choice;
  private final Semaphore started = new Semaphore(0);
  private Device device;
  private Buffer data;

  CancellationTest(DeviceChoice choice) {
    this.choice = choice;
  }

  static List<DeviceChoice> choices() {
    return Stream.concat(TestDevices.cpu().stream(), Stream.of(Target.CHECK))
        .map(Target::choice)
        .toList();
  }

  @BeforeEach
  void open() {
    device = Device.open(choice.withThreads(2).withPrinter(_ -> started.release()));
    data = device.buffer(Scalar.INT, 65);
  }

  @AfterEach
  void close() {
    device.cancel();
    device.close();
  }

  private Kernel kernel(String loop) {
    String text =
        "kernel void spin(global int *p) { int i = get_global_id(0); if (!i) printf(\"!\"); %s }"
            .formatted(loop);
    return device.compile(Source.of(text)).kernel();
  }

  private Event start(CommandQueue queue, Kernel kernel) {
    Event event = queue.launch(kernel, RANGE, data);
    started.acquireUninterruptibly();
    return event;
  }

  private static void assertCancelled(Executable action) {
    assertThatExceptionOfType(CancelledException.class)
        .isThrownBy(action::execute)
        .withMessageContaining("was cancelled");
  }

  private static CompletableFuture<Void> elsewhere(Runnable task) {
    return CompletableFuture.runAsync(task, each -> new Thread(each).start());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        COUNT,
        "if (!p[0]) for (;;);",
        "if (!p[0]) for (uint k = i; k != i + 1; k += 2) if (k % 3) p[i + 1] = k;",
        "while (!p[0]) { p[i + 1]++; barrier(CLK_GLOBAL_MEM_FENCE); }",
        "if (i & 1) goto b; a: p[i + 1]++; b: if (!p[0]) goto a;",
        "if (i == 63) while (!atomic_or(p, 0));"
      })
  void stopsAnEndlessLoopAndLeavesTheKernelUsable(String loop) {
    Kernel kernel = kernel(loop);
    Event event = start(device.queue(), kernel);
    assertThat(event.await(Duration.ofMillis(20))).isFalse();
    assertThat(event.cancel()).isTrue();
    Event later = data.fill(1);
    assertCancelled(event::await);
    assertThat(event.cancel()).isFalse();
    later.await();
    kernel.launch(RANGE, data).await();
    assertThat(data.slice(0, 1).toIntArray()).containsExactly(1);
  }

  @Test
  void stopsALaunchOfEndlesslyManyItems() {
    Event event = kernel("if (p[0]) p[1] = i;").launch(Range.of(1L << 45), data);
    assertThat(event.await(Duration.ofMillis(100))).isFalse();
    event.cancel();
    assertCancelled(event::await);
  }

  @Test
  void cancelsWhatIsBehindButNotWhatIsAhead() {
    Event ahead = start(device.queue(), kernel(COUNT));
    Event chosen = data.fill(5);
    Event behind = data.fill(6);
    assertThat(chosen.cancel()).isTrue();
    assertThat(Stream.of(ahead, chosen, behind)).noneMatch(Event::isDone);
    assertThat(device.queue().cancel()).isTrue();
    Stream.of(ahead, chosen, behind).forEach(event -> assertCancelled(event::await));
    assertThat(data.toIntArray()[0]).isZero();
    assertThat(device.cancel()).isFalse();
  }

  @Test
  void tellsTheThreadWhoseCommandAnotherCancelled() {
    Event event = start(device.queue(), kernel(COUNT));
    elsewhere(event::cancel).join();
    assertCancelled(data::toIntArray);
    assertThat(data.toIntArray()[0]).isZero();
  }

  @Test
  void anInterruptCancelsTheWaitersOwnCommands() {
    Kernel kernel = kernel("if (i == 63) while (!atomic_or(p, 0));");
    Thread waiter = Thread.currentThread();
    CompletableFuture<Void> interrupter =
        elsewhere(
            () -> {
              started.acquireUninterruptibly();
              waiter.interrupt();
            });
    kernel.launch(RANGE, data);
    assertCancelled(data::toIntArray);
    assertThat(Thread.interrupted()).isTrue();
    interrupter.join();
    data.fill(2);
    assertThat(data.toIntArray()).containsOnly(2);
  }

  @Test
  void anInterruptSparesTheCommandsOfOthers() {
    Event event = start(device.queue(), kernel(COUNT));
    elsewhere(
            () -> {
              Thread.currentThread().interrupt();
              assertThat(event.await(Duration.ofMillis(300))).isFalse();
            })
        .join();
  }

  @Test
  void stopsAWaitForAnotherQueueWithoutStoppingThat() {
    Event endless = start(device.newQueue(), kernel(COUNT));
    try (CommandQueue waiting = device.newQueue()) {
      Event fill = waiting.after(endless).fill(data, 3);
      waiting.cancel();
      assertCancelled(fill::await);
    }
    assertThat(endless.isDone()).isFalse();
  }

  /**
   * Optimised code reaches buffers by address, so this is all that keeps it out of freed memory.
   */
  @ParameterizedTest
  @ValueSource(strings = {"buffer", "queue", "device"})
  void closingFreesNothingUntilTheKernelHasStopped(String what) {
    CommandQueue queue = device.newQueue();
    Event endless = queue.launch(kernel(COUNT), RANGE, data.slice(0, 65).as(Scalar.UINT));
    started.acquireUninterruptibly();
    queue.fill(data, 1).cancel();
    Runnable close =
        switch (what) {
          case "buffer" -> data::close;
          case "queue" ->
              () -> {
                queue.shutDown();
                data.close();
              };
          default -> device::close;
        };
    CompletableFuture<Void> closing = elsewhere(close);
    assertThat(endless.await(Duration.ofMillis(100))).isFalse();
    assertThat(closing).isNotDone();
    assertThat(data.allocation().memory().isAlive()).isTrue();
    device.cancel();
    closing.join();
    assertThat(endless.isDone()).isTrue();
    assertThat(data.allocation().memory().isAlive()).isFalse();
  }

  @Test
  void aBufferOutlastsALaunchThatHasOnlyAnImageOfIt() {
    String text =
        """
        kernel void spin(read_only image1d_buffer_t in, global int *out) {
          printf("!");
          while (!read_imagei(in, 0).x) ++*out;
        }
        """;
    var format = new ImageFormat(ImageFormat.Order.R, ImageFormat.Type.SIGNED_INT32);
    Image view = device.image(format, data);
    Event endless =
        device
            .compile(Source.of(text))
            .kernel()
            .launch(Range.of(1), view, device.buffer(Scalar.INT, 1));
    started.acquireUninterruptibly();
    view.close();
    CompletableFuture<Void> closing = elsewhere(data::close);
    assertThat(endless.await(Duration.ofMillis(100))).isFalse();
    assertThat(data.allocation().memory().isAlive()).isTrue();
    endless.cancel();
    closing.join();
    assertThat(endless.isDone()).isTrue();
  }
}
