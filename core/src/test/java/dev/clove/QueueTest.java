package dev.clove;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.clove.TestDevices.Target;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource(TestDevices.ALL)
@EnumSource(names = "CHECK")
class QueueTest {
  private static final Range ONE = Range.of(1);
  private static final int LONG_RUN = 5_000_000;

  private final Target target;
  private Device device;
  private Kernel advance;

  QueueTest(Target target) {
    this.target = target;
  }

  @BeforeEach
  void open() {
    device = target.open();
    String text =
        """
        kernel void advance(global uint *state, int steps) {
          uint x = *state;
          for (int i = 0; i < steps; i++) x = (x ^ x >> 7) * 69069 + 1;
          *state = x;
        }
        """;
    advance = device.compile(Source.of(text)).kernel();
  }

  @AfterEach
  void close() {
    if (device != null) {
      device.close();
    }
  }

  private static int advanced(int state, int steps) {
    int x = state;
    for (int step = 0; step < steps; step++) {
      x = (x ^ (x >>> 7)) * 69069 + 1;
    }
    return x;
  }

  @Test
  void runsThousandsOfLaunchesInOrder() {
    Buffer state = device.buffer(Scalar.UINT, 1);
    for (int launch = 0; launch < 5000; launch++) {
      advance.launch(ONE, state, 2);
    }
    assertThat(state.toIntArray()).containsExactly(advanced(0, 10_000));
  }

  @Test
  void runsWithoutAnyoneWaitingForIt() {
    Event event = advance.launch(ONE, device.buffer(Scalar.UINT, 1), 1);
    assertThat(event.await(Duration.ofMinutes(1))).isTrue();
    assertThat(event.isDone()).isTrue();
  }

  @Test
  void timesCommandsInTheirOrder() {
    Buffer state = device.buffer(Scalar.UINT, 1);
    Event first = advance.launch(ONE, state, LONG_RUN);
    Event second = advance.launch(ONE, state, 1);
    Event.Timing timing = first.timing();
    assertThat(timing.started()).isBetween(timing.queued(), timing.ended());
    assertThat(second.timing().started()).isGreaterThanOrEqualTo(timing.ended());
    assertThat(first.duration()).isPositive();
    device.close();
    assertThat(first.timing()).isEqualTo(timing);
  }

  @Test
  void waitsForEventsOfAnotherQueue() {
    Buffer state = device.buffer(Scalar.UINT, 1);
    Buffer copy = device.buffer(Scalar.UINT, 1);
    try (var producer = device.newQueue();
        var consumer = device.newQueue()) {
      Event produced = producer.launch(advance, ONE, state, LONG_RUN);
      consumer.after(produced).copy(state, copy);
      consumer.after(produced).after().launch(advance, ONE, copy, 1);
      assertThat(copy.toIntArray()).containsExactly(advanced(0, LONG_RUN + 1));
    }
  }

  @Test
  void writesOnlyAfterEarlierLaunches() {
    Buffer state = device.buffer(Scalar.UINT, 1);
    device.newQueue().launch(advance, ONE, state, LONG_RUN);
    state.write(new int[] {5});
    device.finish();
    assertThat(state.toIntArray()).containsExactly(5);
  }

  @Test
  void keepsAnInterruptWhileWaitingForAnotherThreadsCommand() {
    Buffer state = device.buffer(Scalar.UINT, 1);
    List<Event> events =
        CompletableFuture.supplyAsync(
                () ->
                    List.of(
                        advance.launch(ONE, state, LONG_RUN), advance.launch(ONE, state, LONG_RUN)),
                task -> new Thread(task).start())
            .join();
    Thread.currentThread().interrupt();
    boolean done = events.getFirst().await(Duration.ofMinutes(1));
    events.getLast().await();
    assertThat(Thread.interrupted()).isTrue();
    assertThat(done).isTrue();
  }

  @Test
  void servesSixteenThreadsWithOneKernel() throws InterruptedException, ExecutionException {
    var results = new ArrayList<Future<Integer>>();
    try (var threads = Executors.newFixedThreadPool(16)) {
      for (int thread = 0; thread < 16; thread++) {
        int seed = thread;
        results.add(threads.submit(() -> advanceAlone(seed)));
      }
    }
    for (int seed = 0; seed < 16; seed++) {
      assertThat(results.get(seed).get()).isEqualTo(advanced(seed, 50 * seed));
    }
  }

  private int advanceAlone(int seed) {
    try (var queue = seed % 2 == 0 ? device.queue() : device.newQueue();
        var state = device.buffer(new int[] {seed})) {
      for (int round = 0; round < 50; round++) {
        Event event = queue.launch(advance, ONE, state, seed);
        if (round % 7 == 0) {
          event.await();
        }
      }
      return state.toIntArray()[0];
    }
  }

  @Test
  void closingWaitsForALaunch() {
    Buffer state = device.buffer(Scalar.UINT, 1);
    Buffer copy = device.buffer(Scalar.UINT, 1);
    advance.launch(ONE, state, LONG_RUN);
    state.copyTo(copy);
    state.close();
    assertThat(copy.toIntArray()).containsExactly(advanced(0, LONG_RUN));
    Event last = advance.launch(ONE, copy, LONG_RUN);
    device.close();
    assertThat(last.isDone()).isTrue();
  }

  @Test
  void closingUnderAnotherThreadGivesItAClearError() throws InterruptedException {
    Buffer state = device.buffer(Scalar.UINT, 1);
    advance.launch(ONE, state, 1).await();
    Future<?> launcher;
    try (var threads = Executors.newSingleThreadExecutor()) {
      launcher =
          threads.submit(
              () -> {
                while (true) {
                  advance.launch(ONE, state, 100);
                  state.read(new int[1]);
                }
              });
      Thread.sleep(20);
      device.close();
    }
    assertThat(launcher.exceptionNow())
        .isInstanceOf(IllegalStateException.class)
        .hasMessageEndingWith("is closed");
  }

  @Test
  void refusesWhatIsClosed() {
    Buffer state = device.buffer(Scalar.UINT, 2);
    Buffer slice = state.slice(0, 1);
    slice.close();
    assertThat(state.toIntArray()).hasSize(2);
    state.close();
    state.close();
    assertThatIllegalStateException()
        .isThrownBy(() -> advance.launch(ONE, slice, 1))
        .withMessageContainingAll("parameter 'state'", "the buffer is closed");
    assertThatIllegalStateException().isThrownBy(state::toIntArray);
    assertThatIllegalStateException().isThrownBy(() -> state.fill(0));

    Buffer other = device.buffer(Scalar.UINT, 1);
    CommandQueue queue = device.newQueue();
    queue.close();
    assertThatIllegalStateException()
        .isThrownBy(() -> queue.fill(other, 0))
        .withMessage("the queue is closed");

    device.close();
    assertThatIllegalStateException()
        .isThrownBy(() -> advance.launch(ONE, other, 1))
        .withMessage("the device is closed");
    assertThatIllegalStateException().isThrownBy(other::toIntArray);
    assertThatIllegalStateException().isThrownBy(() -> device.buffer(Scalar.INT, 1));
    assertThatIllegalStateException().isThrownBy(() -> device.compile(Source.of("")));
    other.close();
  }

  @Test
  void refusesWhatBelongsToAnotherDevice() {
    try (var other = target.open()) {
      Buffer foreign = other.buffer(Scalar.UINT, 1);
      assertThatIllegalArgumentException()
          .isThrownBy(() -> advance.launch(ONE, foreign, 1))
          .withMessageContainingAll("parameter 'state'", "belongs to another device");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> other.queue().launch(advance, ONE, foreign, 1))
          .withMessageContaining("compiled for another device");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> device.buffer(Scalar.UINT, 1).copyTo(foreign));
      assertThatIllegalArgumentException().isThrownBy(() -> device.queue().after(foreign.fill(1)));
    }
  }
}
