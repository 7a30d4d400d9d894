package dev.clove.cpu;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * The threads that help a caller with a launch. They spin for a moment before they sleep, because
 * launches come in bursts and waking a thread takes longer than a small one.
 */
final class Workers implements AutoCloseable {
  private static final long SPIN_NANOS = 100_000;

  /** An invitation to run {@code work}. The caller waits until each is carried out or withdrawn. */
  private record Job(Runnable work, Thread caller, AtomicInteger open) {}

  private final int threads;
  private final Queue<Job> invitations = new ConcurrentLinkedQueue<>();
  private volatile List<Thread> helpers = List.of();
  private volatile boolean closed;

  /** The caller counts as one of the {@code threads}. */
  Workers(int threads) {
    this.threads = threads;
  }

  int threads() {
    return threads;
  }

  /**
   * Runs {@code work} here, and on up to {@code count - 1} helpers if they get to it in time. Any
   * one run of it must be able to do it all. Even if it throws, no helper is at it afterwards.
   */
  void run(int count, Runnable work) {
    if (count == 1) {
      work.run();
      return;
    }
    Job job = new Job(work, Thread.currentThread(), new AtomicInteger());
    List<Thread> invited = helpers.isEmpty() ? start() : helpers;
    try {
      for (int i = 1; i < count; i++) {
        invitations.add(job);
        job.open().incrementAndGet();
      }
      invited.forEach(LockSupport::unpark);
      work.run();
    } finally {
      while (invitations.remove(job)) {
        job.open().decrementAndGet();
      }
      await(() -> job.open().get() == 0);
    }
  }

  private synchronized List<Thread> start() {
    if (helpers.isEmpty()) {
      List<Thread> started = new ArrayList<>();
      for (int i = 1; i < threads; i++) {
        started.add(Thread.ofPlatform().daemon().name("clove-cpu-" + i).start(this::help));
      }
      helpers = started;
    }
    return helpers;
  }

  private void help() {
    while (!closed) {
      await(() -> Thread.interrupted() || closed || !invitations.isEmpty());
      Job job = invitations.poll();
      if (job != null) {
        try {
          job.work().run();
        } finally {
          if (job.open().decrementAndGet() == 0) {
            LockSupport.unpark(job.caller());
          }
        }
      }
    }
  }

  /**
   * Waits through an interrupt, since helpers may still be using the caller's buffers, and leaves
   * it set for the queue to see.
   */
  private static void await(BooleanSupplier condition) {
    long deadline = System.nanoTime() + SPIN_NANOS;
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - deadline < 0) {
        Thread.onSpinWait();
      } else {
        LockSupport.park();
      }
    }
  }

  @Override
  public void close() {
    closed = true;
    helpers.forEach(LockSupport::unpark);
  }
}
