package dev.clove.cpu;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * The threads that help a caller with a launch. They spin for a moment before they sleep, because
 * launches come in bursts and waking a thread takes longer than a small one.
 *
 * <p>A helper is started or woken only for a launch that has work for it. The caller does that for
 * as many as there are processors. Each helper that arrives while the launch lasts fetches one
 * more.
 */
final class Workers implements AutoCloseable {
  private static final long SPIN_NANOS = 100_000;

  private static final int PROCESSORS = Runtime.getRuntime().availableProcessors();

  /**
   * An invitation to run {@code work}. The caller waits until each is carried out or withdrawn.
   *
   * @param unfetched how many helpers the caller has left to others to fetch
   */
  private record Job(Runnable work, Thread caller, AtomicInteger open, AtomicInteger unfetched) {}

  /** Whoever clears {@code idle} wakes the thread. */
  private record Helper(Thread thread, AtomicBoolean idle) {}

  private final int threads;
  private final Queue<Job> invitations = new ConcurrentLinkedQueue<>();
  private final List<Helper> helpers = new CopyOnWriteArrayList<>();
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
    int first = Math.min(count - 1, PROCESSORS);
    Job job =
        new Job(
            work,
            Thread.currentThread(),
            new AtomicInteger(),
            new AtomicInteger(count - 1 - first));
    try {
      for (int i = 1; i < count; i++) {
        invitations.add(job);
        job.open().incrementAndGet();
      }
      fetch(first);
      work.run();
    } finally {
      while (invitations.remove(job)) {
        job.open().decrementAndGet();
      }
      await(() -> job.open().get() == 0);
    }
  }

  /** Wakes idle helpers, or else starts new ones. A busy one looks for more work by itself. */
  private void fetch(int count) {
    int missing = count;
    for (var each = helpers.iterator(); missing > 0 && each.hasNext(); ) {
      Helper helper = each.next();
      if (helper.idle().compareAndSet(true, false)) {
        LockSupport.unpark(helper.thread());
        missing--;
      }
    }
    if (missing > 0 && helpers.size() < threads - 1) {
      start(missing);
    }
  }

  private synchronized void start(int count) {
    for (int i = 0; i < count && helpers.size() < threads - 1; i++) {
      var idle = new AtomicBoolean();
      String name = "clove-cpu-" + (helpers.size() + 1);
      Thread thread = Thread.ofPlatform().daemon().name(name).unstarted(() -> help(idle));
      helpers.add(new Helper(thread, idle));
      thread.start();
    }
  }

  private void help(AtomicBoolean idle) {
    while (!closed) {
      await(() -> Thread.interrupted() || closed || !idle.get() || !invitations.isEmpty());
      idle.set(false);
      Job job = invitations.poll();
      if (job == null) {
        idle.set(true);
      } else {
        try {
          if (job.unfetched().get() > 0 && job.unfetched().getAndDecrement() > 0) {
            fetch(1);
          }
          job.work().run();
        } finally {
          idle.set(true);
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
    helpers.forEach(helper -> LockSupport.unpark(helper.thread()));
  }
}
