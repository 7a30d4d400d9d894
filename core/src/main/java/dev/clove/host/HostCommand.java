package dev.clove.host;

import dev.clove.CancelledException;
import dev.clove.DeviceException;
import dev.clove.Event;
import dev.clove.backend.Command;
import dev.clove.backend.Failure;
import dev.clove.backend.Work;
import dev.clove.cpu.Cancellation;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Work in a {@link HostQueue}. Its volatile {@code work} is null once it is done. */
final class HostCommand implements Command {
  /** How often a wait for other commands looks whether it has been cancelled. */
  private static final long WAIT_NANOSECONDS = 50_000_000;

  private final HostQueue queue;
  private final Cancellation cancellation = new Cancellation();
  private final Thread submitter = Thread.currentThread();
  private final long queued = System.nanoTime();
  private long started = queued;
  private long ended = queued;
  private @Nullable Failure failure;
  private @Nullable Failure cancelled;
  private volatile @Nullable Work work;

  HostCommand(HostQueue queue, Work work) {
    this.queue = queue;
    this.work = work;
  }

  Thread submitter() {
    return submitter;
  }

  /** Does the work on this thread, and gives its failure if any. */
  @Nullable Failure execute() {
    Work pending = Objects.requireNonNull(work);
    started = System.nanoTime();
    try {
      return cancellation.isRequested() ? null : perform(pending);
    } catch (RuntimeException | Error unexpected) {
      // Whichever thread this is, the failure belongs to the command, and its waiters must wake.
      return new Failure(
          () -> new DeviceException(pending.noun() + " failed: " + unexpected, unexpected));
    } finally {
      ended = System.nanoTime();
    }
  }

  private @Nullable Failure perform(Work work) {
    return switch (work) {
      case Work.Launch launch ->
          ((HostKernel) launch.kernel()).run(launch.range(), launch.arguments(), cancellation);
      case Work.Copy copy -> {
        HostMemory.segmentOf(copy.target()).copyFrom(HostMemory.segmentOf(copy.source()));
        yield null;
      }
      case Work.Fill fill -> {
        HostMemory.fill(HostMemory.segmentOf(fill.target()), fill.pattern());
        yield null;
      }
      case Work.Wait wait -> awaitAll(wait.commands());
    };
  }

  private @Nullable Failure awaitAll(List<Command> commands) {
    for (Command command : commands) {
      while (!command.await(WAIT_NANOSECONDS)) {
        if (cancellation.isRequested()) {
          return null;
        }
      }
      Failure failure = command.failure();
      if (failure != null) {
        return cancellation.isRequested() ? null : failure.inherited();
      }
    }
    return null;
  }

  /** Under the queue's lock, asks it to end. Gives its failure, unless it had been asked before. */
  @Nullable Failure abandon(String why) {
    if (cancelled != null) {
      return null;
    }
    String message = Objects.requireNonNull(work).noun() + " was cancelled" + why;
    cancelled = new Failure(() -> new CancelledException(message));
    cancellation.request();
    return cancelled;
  }

  /** A fault counts for more than a cancellation. */
  void complete(@Nullable Failure outcome) {
    failure = outcome != null ? outcome : cancelled;
    work = null;
  }

  void drop(Failure cause) {
    complete(cause.dropping(Objects.requireNonNull(work).noun()));
  }

  @Override
  public boolean isDone() {
    return work == null;
  }

  @Override
  public void await() {
    if (!isDone()) {
      queue.runUntil(this);
    }
  }

  @Override
  public boolean await(long nanoseconds) {
    return isDone() || queue.watch(this, nanoseconds);
  }

  @Override
  public boolean cancel() {
    return !isDone() && queue.cancel(this);
  }

  @Override
  public @Nullable Failure failure() {
    return failure;
  }

  @Override
  public Event.Timing timing() {
    return new Event.Timing(queued, started, ended);
  }
}
