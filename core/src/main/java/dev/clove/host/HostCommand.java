package dev.clove.host;

import dev.clove.DeviceException;
import dev.clove.Event;
import dev.clove.backend.Command;
import dev.clove.backend.Failure;
import dev.clove.backend.Work;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Work in a {@link HostQueue}. Its volatile {@code work} is null once it is done. */
final class HostCommand implements Command {
  private final HostQueue queue;
  private final Thread submitter = Thread.currentThread();
  private final long queued = System.nanoTime();
  private long started = queued;
  private long ended = queued;
  private @Nullable Failure failure;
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
      return perform(pending);
    } catch (RuntimeException | Error unexpected) {
      // Whichever thread this is, the failure belongs to the command, and its waiters must wake.
      return new Failure(
          () -> new DeviceException(pending.noun() + " failed: " + unexpected, unexpected));
    } finally {
      ended = System.nanoTime();
    }
  }

  private static @Nullable Failure perform(Work work) {
    return switch (work) {
      case Work.Launch launch ->
          ((HostKernel) launch.kernel()).run(launch.range(), launch.arguments());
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

  private static @Nullable Failure awaitAll(List<Command> commands) {
    for (Command command : commands) {
      command.await();
      Failure failure = command.failure();
      if (failure != null) {
        return failure.inherited();
      }
    }
    return null;
  }

  void complete(@Nullable Failure outcome) {
    failure = outcome;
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
  public @Nullable Failure failure() {
    return failure;
  }

  @Override
  public Event.Timing timing() {
    return new Event.Timing(queued, started, ended);
  }
}
