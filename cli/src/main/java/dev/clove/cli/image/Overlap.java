package dev.clove.cli.image;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Works on several items at once, and follows each to its end, in order, on the caller's thread.
 * Once work throws, no more begins. What has begun is still followed, and then that is thrown.
 */
final class Overlap {
  /** How far each thread may get beyond an item that is slow. */
  private static final int ITEMS_AHEAD = 2;

  private static final int WAIT_MILLISECONDS = 100;

  interface Work<T> {
    void on(T item) throws IOException;
  }

  /** What the caller's thread hears of the earliest item that it has not seen end. */
  interface Follower<T> {
    /** Several times a second. */
    void waiting(T item);

    void ended(T item);
  }

  private static final class Task<T> {
    final T item;
    final CountDownLatch over = new CountDownLatch(1);
    boolean begun;

    Task(T item) {
      this.item = item;
    }

    void run(Work<T> work, AtomicReference<@Nullable Throwable> failure) {
      try {
        if (failure.get() == null) {
          begun = true;
          work.on(item);
        }
      } catch (IOException | RuntimeException | Error thrown) {
        failure.compareAndSet(null, thrown);
      } finally {
        over.countDown();
      }
    }

    void follow(Follower<T> follower) throws InterruptedIOException {
      try {
        while (!over.await(WAIT_MILLISECONDS, TimeUnit.MILLISECONDS)) {
          follower.waiting(item);
        }
      } catch (InterruptedException _) {
        // Closing the pool then interrupts the work too.
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("interrupted");
      }
      if (begun) {
        follower.ended(item);
      }
    }
  }

  private Overlap() {}

  static <T> void run(int threads, List<T> items, Work<T> work, Follower<T> follower)
      throws IOException {
    var failure = new AtomicReference<@Nullable Throwable>();
    Deque<Task<T>> pending = new ArrayDeque<>();
    try (ExecutorService pool =
        Executors.newFixedThreadPool(threads, Thread.ofPlatform().name("clove-work").factory())) {
      for (Iterator<T> next = items.iterator(); next.hasNext() && failure.get() == null; ) {
        var task = new Task<>(next.next());
        pending.add(task);
        pool.execute(() -> task.run(work, failure));
        if (pending.size() == ITEMS_AHEAD * threads) {
          pending.remove().follow(follower);
        }
      }
      for (Task<T> task : pending) {
        task.follow(follower);
      }
    }
    switch (failure.get()) {
      case null -> {}
      case IOException thrown -> throw thrown;
      case RuntimeException thrown -> throw thrown;
      case Throwable thrown -> throw (Error) thrown;
    }
  }
}
