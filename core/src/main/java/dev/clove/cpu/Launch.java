package dev.clove.cpu;

import dev.clove.cpu.Grid.Triple;
import dev.clove.cpu.ObjectTable.Binding;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Spreads one launch over threads. Its units are work-groups, or batches if the kernel has no use
 * for groups. Each thread works through a stretch of its own, then helps with the others'.
 *
 * <p>A thread takes as many units at a time as last fitted into a time slice. While the code is
 * cold that is very few, and the many short calls bring the JIT in early.
 */
final class Launch {
  static final long SMALLEST_SLICE = 2;
  private static final long SLICE_NANOS = 25_000;

  /** How long threads get to stop by themselves, which keeps the compiled code. */
  private static final long GRACE_NANOS = 100_000_000;

  /** A thread first takes no more than this fraction of its work, whatever the last launch did. */
  private static final long FIRST_SHARE = 32;

  /** A cursor has a cache line or two to itself. */
  private static final int SPACING = 16;

  private final Variant variant;
  private final Binding binding;
  private final Consumer<String> printer;

  /** The size of the grid in work-groups if they are the units, and else in work-items. */
  private final Triple extent;

  private final long units;
  private final AtomicInteger working = new AtomicInteger();
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  /** The units that the caller ran by itself, before any other thread was asked. */
  private long done;

  Launch(Variant variant, Binding binding, Grid grid, Consumer<String> printer) {
    this.variant = variant;
    this.binding = binding;
    this.printer = printer;
    Triple global = grid.global();
    if (variant.kernel.cooperates()) {
      Triple local = variant.target.assumptions().local();
      extent = new Triple(global.x() / local.x(), global.y() / local.y(), global.z() / local.z());
      units = extent.product();
    } else {
      long row = global.get(variant.target.dimension());
      extent = global;
      units = global.product() / row * Math.ceilDiv(row, variant.target.batch().lanes());
    }
  }

  void run(Workers workers) {
    long hint = variant.unitsPerSlice;
    boolean looksShort = hint > SMALLEST_SLICE && units < 2 * hint;
    if (looksShort) {
      attempt(this::runWhileShort);
    }
    if (done < units && !hasFailed()) {
      int threads = (int) Math.min(workers.threads(), units - done);
      AtomicLongArray cursors = new AtomicLongArray(threads * SPACING);
      AtomicInteger arrivals = new AtomicInteger();
      workers.run(
          threads,
          () -> attempt(workspace -> share(workspace, arrivals.getAndIncrement(), cursors)));
    }
    switch (failure.get()) {
      case null -> {}
      case Error error -> throw error;
      case Throwable exception -> throw (RuntimeException) exception;
    }
  }

  synchronized void print(String text) {
    printer.accept(text);
  }

  boolean hasFailed() {
    return failure.get() != null;
  }

  private void attempt(Consumer<Workspace> work) {
    boolean failedFirst = false;
    working.incrementAndGet();
    try {
      Workspace workspace = variant.borrow();
      workspace.begin(binding, this);
      work.accept(workspace);
      workspace.end();
      variant.giveBack(workspace);
    } catch (RuntimeException | Error e) {
      failedFirst = failure.compareAndSet(null, e);
    }
    working.decrementAndGet();
    if (failedFirst) {
      stopTheOthers();
    }
  }

  /** They stop after their slice. One that waits for the failed work-item has to be made to. */
  private void stopTheOthers() {
    if (!othersStopWithin(GRACE_NANOS)) {
      variant.alarm.raise();
      try {
        othersStopWithin(Long.MAX_VALUE);
      } finally {
        variant.alarm.lower();
      }
    }
  }

  private boolean othersStopWithin(long nanos) {
    long start = System.nanoTime();
    while (working.get() > 0 && System.nanoTime() - start < nanos) {
      LockSupport.parkNanos(SLICE_NANOS);
    }
    return working.get() == 0;
  }

  /**
   * Spares a short launch the other threads. It goes in growing pieces, since the last launch's
   * speed says little where the work depends on the arguments.
   */
  private void runWhileShort(Workspace workspace) {
    long start = System.nanoTime();
    long fitting;
    do {
      long count = Math.min(Math.max(units / FIRST_SHARE, SMALLEST_SLICE) + 4 * done, units - done);
      run(workspace, done, count);
      done += count;
      fitting = fitting(done, System.nanoTime() - start);
    } while (done < units && 2 * fitting > done);
    variant.unitsPerSlice = fitting;
  }

  /** Works through stretch number {@code own} of the units that are left, then the others. */
  private void share(Workspace workspace, int own, AtomicLongArray cursors) {
    int threads = cursors.length() / SPACING;
    long left = units - done;
    long slice = Math.clamp(left / threads / FIRST_SHARE, SMALLEST_SLICE, variant.unitsPerSlice);
    long before = System.nanoTime();
    for (int i = 0; i < threads; i++) {
      int stretch = (own + i) % threads;
      long start = done + stretch * (left / threads) + Math.min(stretch, left % threads);
      long length = left / threads + (stretch < left % threads ? 1 : 0);
      long at;
      while (!hasFailed() && (at = cursors.getAndAdd(stretch * SPACING, slice)) < length) {
        long count = Math.min(slice, length - at);
        run(workspace, start + at, count);
        long now = System.nanoTime();
        slice = Math.min(fitting(count, now - before), 4 * slice);
        before = now;
      }
    }
    if (own == 0) {
      variant.unitsPerSlice = slice;
    }
  }

  private static long fitting(long count, long nanos) {
    return Math.max(count * SLICE_NANOS / (nanos + 1), SMALLEST_SLICE);
  }

  private void run(Workspace workspace, long first, long count) {
    if (variant.kernel.cooperates()) {
      workspace.runGroups(first, first + count, extent);
    } else {
      workspace.runBatches(first, first + count, extent);
    }
  }
}
