package dev.clove.host;

import dev.clove.backend.Command;
import dev.clove.backend.Failure;
import dev.clove.backend.Failures;
import dev.clove.backend.Submitter;
import dev.clove.backend.Work;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An in-order queue whose next command is run by whoever comes first: a caller that waits, or the
 * queue's worker thread.
 *
 * <p>Waking a thread costs more than a small kernel. So while commands keep coming the worker only
 * dozes, and looks for work by itself: a launch that is awaited at once then makes no system call.
 *
 * <p>A cancelled command still ends in its turn, so one that is done vouches for all before it.
 */
final class HostQueue implements Submitter {
  private static final long DOZE_NANOSECONDS = 250_000;

  /** How often the worker looks whether a caller that runs a command has been interrupted. */
  private static final long WATCH_NANOSECONDS = 50_000_000;

  private final Failures failures = new Failures();
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition progress = lock.newCondition();
  private final ArrayDeque<HostCommand> pending = new ArrayDeque<>();
  private @Nullable Thread worker;
  private @Nullable HostCommand running;
  private @Nullable Thread runner;
  private boolean recentlyUsed;
  private boolean asleep;
  private boolean closed;

  @Override
  public Command submit(Work work) {
    var command = new HostCommand(this, work);
    lock.lock();
    try {
      Failure blocking = failures.blocking();
      if (blocking != null) {
        drop(command, blocking);
      } else {
        wakeWorker(); // If this throws, the command must not run.
        pending.addLast(command);
        recentlyUsed = true;
      }
    } finally {
      lock.unlock();
    }
    return command;
  }

  private void wakeWorker() {
    if (worker == null) {
      worker = Thread.ofPlatform().name("clove-queue").daemon().start(this::work);
    } else if (asleep) {
      asleep = false;
      LockSupport.unpark(worker);
    }
  }

  private void work() {
    lock.lock();
    try {
      while (!closed) {
        if (running == null && !pending.isEmpty()) {
          runNext();
        } else {
          heedInterrupt(runner);
          rest();
        }
      }
    } finally {
      lock.unlock();
    }
  }

  private void rest() {
    boolean doze = recentlyUsed;
    boolean watch = running != null;
    recentlyUsed = false;
    asleep = !doze;
    lock.unlock();
    try {
      // Only closing stops this thread, and an interrupt that stayed set would make it spin.
      Thread.interrupted();
      if (doze || watch) {
        LockSupport.parkNanos(doze ? DOZE_NANOSECONDS : WATCH_NANOSECONDS);
      } else {
        LockSupport.park();
      }
    } finally {
      lock.lock();
    }
  }

  /** Runs commands, or waits for whoever is running them, until this one is done. */
  void runUntil(HostCommand command) {
    lock.lock();
    try {
      while (!command.isDone()) {
        heedInterrupt(Thread.currentThread());
        if (running != null) {
          awaitProgress(Long.MAX_VALUE);
        } else {
          runNext();
        }
      }
      if (running == null && !pending.isEmpty()) {
        wakeWorker();
      }
    } finally {
      lock.unlock();
    }
  }

  /** Waits for a while, and leaves the running to others, since a kernel may take longer. */
  boolean watch(HostCommand command, long nanoseconds) {
    long start = System.nanoTime();
    lock.lock();
    try {
      for (long left = nanoseconds;
          !command.isDone() && left > 0;
          left = nanoseconds - (System.nanoTime() - start)) {
        heedInterrupt(Thread.currentThread());
        awaitProgress(left);
      }
      return command.isDone();
    } finally {
      lock.unlock();
    }
  }

  /** Ends early at a new interrupt. An interrupt is set afterwards if it was before. */
  @SuppressWarnings("WaitNotInLoop") // Its callers loop.
  private void awaitProgress(long nanoseconds) {
    boolean interrupted = Thread.interrupted();
    try {
      var _ = progress.awaitNanos(nanoseconds);
    } catch (InterruptedException _) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void heedInterrupt(@Nullable Thread waiter) {
    if (waiter != null && waiter.isInterrupted()) {
      cancelFrom(command -> command.submitter() == waiter, " by an interrupt", null);
    }
  }

  @Override
  public boolean cancel() {
    return cancelFrom(_ -> true, "", Thread.currentThread());
  }

  boolean cancel(HostCommand first) {
    return cancelFrom(command -> command == first, "", Thread.currentThread());
  }

  /** Cancels the first such command and all behind it. The thread that knows need not be told. */
  private boolean cancelFrom(Predicate<HostCommand> first, String why, @Nullable Thread knowing) {
    lock.lock();
    try {
      List<HostCommand> doomed =
          Stream.concat(Stream.ofNullable(running), pending.stream())
              .dropWhile(first.negate())
              .toList();
      // The earliest comes last, so that it is the one to be reported.
      for (HostCommand command : doomed.reversed()) {
        Failure failure = command.abandon(why);
        if (failure != null && command.submitter() != knowing) {
          failures.cancelled(failure, command.submitter(), knowing);
        }
      }
      return !doomed.isEmpty();
    } finally {
      lock.unlock();
    }
  }

  /** Holds the lock before and after the command, but not during it. */
  private void runNext() {
    HostCommand command = pending.removeFirst();
    running = command;
    runner = Thread.currentThread();
    Failure failure;
    lock.unlock();
    try {
      failure = command.execute();
    } finally {
      lock.lock();
      running = null;
      runner = null;
    }
    if (failure != null) {
      failures.failed(failure, command.submitter());
    }
    command.complete(failure);
    while (failure != null && !pending.isEmpty()) {
      drop(pending.removeFirst(), failure);
    }
    progress.signalAll();
  }

  private void drop(HostCommand command, Failure cause) {
    failures.dropped(cause, command.submitter());
    command.drop(cause);
  }

  @Override
  public Failures failures() {
    return failures;
  }

  @Override
  public void close() {
    lock.lock();
    try {
      closed = true;
      if (worker != null) {
        LockSupport.unpark(worker);
      }
    } finally {
      lock.unlock();
    }
  }
}
