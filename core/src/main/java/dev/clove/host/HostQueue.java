package dev.clove.host;

import dev.clove.backend.Command;
import dev.clove.backend.Failure;
import dev.clove.backend.Failures;
import dev.clove.backend.Submitter;
import dev.clove.backend.Work;
import java.util.ArrayDeque;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * An in-order queue whose next command is run by whoever comes first: a caller that waits, or the
 * queue's worker thread.
 *
 * <p>Waking a thread costs more than a small kernel. So while commands keep coming the worker only
 * dozes, and looks for work by itself: a launch that is awaited at once then makes no system call.
 */
final class HostQueue implements Submitter {
  private static final long DOZE_NANOSECONDS = 250_000;

  private final Failures failures = new Failures();
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition progress = lock.newCondition();
  private final ArrayDeque<HostCommand> pending = new ArrayDeque<>();
  private @Nullable Thread worker;
  private boolean running;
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
        pending.addLast(command);
        recentlyUsed = true;
        wakeWorker();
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
        if (!running && !pending.isEmpty()) {
          runNext();
        } else {
          rest();
        }
      }
    } finally {
      lock.unlock();
    }
  }

  private void rest() {
    boolean doze = recentlyUsed;
    recentlyUsed = false;
    asleep = !doze;
    lock.unlock();
    try {
      // Only closing stops this thread, and an interrupt that stayed set would make it spin.
      Thread.interrupted();
      if (doze) {
        LockSupport.parkNanos(DOZE_NANOSECONDS);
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
        if (running) {
          progress.awaitUninterruptibly();
        } else {
          runNext();
        }
      }
      if (!running && !pending.isEmpty()) {
        wakeWorker();
      }
    } finally {
      lock.unlock();
    }
  }

  /** Waits for a while, and leaves the running to others, since a kernel may take longer. */
  boolean watch(HostCommand command, long nanoseconds) {
    boolean interrupted = false;
    long start = System.nanoTime();
    lock.lock();
    try {
      long left = nanoseconds;
      while (!command.isDone() && left > 0) {
        try {
          left = progress.awaitNanos(left);
        } catch (InterruptedException interrupt) {
          interrupted = true;
          left = nanoseconds - (System.nanoTime() - start);
        }
      }
      return command.isDone();
    } finally {
      lock.unlock();
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Holds the lock before and after the command, but not during it. */
  private void runNext() {
    HostCommand command = pending.removeFirst();
    running = true;
    Failure failure;
    lock.unlock();
    try {
      failure = command.execute();
    } finally {
      lock.lock();
      running = false;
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
