package dev.clove.driver;

import dev.clove.Event;
import dev.clove.backend.Command;
import dev.clove.backend.Failure;
import dev.clove.backend.Work;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Work in a {@link DriverQueue}. It keeps its outcome after the driver's events are released. */
final class DriverCommand implements Command {
  private static final long LONGEST_POLL_NANOSECONDS = 1_000_000;

  /**
   * What is known until the command is retired. It also keeps a kernel from being released.
   *
   * @param events one for each step, in order
   */
  record Pending(Work work, Thread submitter, List<MemorySegment> events) {}

  private final DriverQueue queue;
  private volatile @Nullable Pending pending;
  private @Nullable Failure failure;
  private Event.@Nullable Timing timing;

  DriverCommand(DriverQueue queue, Work work, List<MemorySegment> events) {
    this.queue = queue;
    this.pending = new Pending(work, Thread.currentThread(), events);
  }

  DriverQueue queue() {
    return queue;
  }

  boolean isRetired() {
    return pending == null;
  }

  Pending pending() {
    return Objects.requireNonNull(pending);
  }

  void retire(@Nullable Failure outcome, Event.@Nullable Timing times) {
    failure = outcome;
    timing = times;
    pending = null;
  }

  @Override
  public boolean isDone() {
    return isRetired() || queue.poll(this);
  }

  @Override
  public void await() {
    if (!isRetired()) {
      queue.await(this);
    }
  }

  /** OpenCL has no wait with a limit, so this asks again and again, ever less often. */
  @Override
  public boolean await(long nanoseconds) {
    long start = System.nanoTime();
    boolean interrupted = false;
    boolean done = isDone();
    for (long waited = 0; !done && waited < nanoseconds; waited = System.nanoTime() - start) {
      interrupted |= Thread.interrupted();
      LockSupport.parkNanos(
          Math.min(nanoseconds - waited, Math.min(waited / 8 + 1, LONGEST_POLL_NANOSECONDS)));
      done = isDone();
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return done;
  }

  @Override
  public @Nullable Failure failure() {
    return failure;
  }

  @Override
  public Event.Timing timing() {
    return Objects.requireNonNull(timing);
  }
}
