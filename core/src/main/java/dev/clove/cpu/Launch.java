package dev.clove.cpu;

import dev.clove.cpu.Grid.Triple;
import dev.clove.cpu.ObjectTable.Binding;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReference;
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

  /** A cursor has a cache line or two to itself. */
  private static final int SPACING = 16;

  private final Variant variant;
  private final Binding binding;
  private final Consumer<String> printer;

  /** The size of the grid in work-groups if they are the units, and else in work-items. */
  private final Triple extent;

  private final long units;
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  Launch(Variant variant, Binding binding, Grid grid, Consumer<String> printer) {
    this.variant = variant;
    this.binding = binding;
    this.printer =
        text -> {
          synchronized (failure) {
            printer.accept(text);
          }
        };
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
    int threads =
        units < 2 * variant.unitsPerSlice && variant.unitsPerSlice > SMALLEST_SLICE
            ? 1
            : (int) Math.min(workers.threads(), units);
    AtomicLongArray cursors = new AtomicLongArray(threads * SPACING);
    AtomicInteger arrivals = new AtomicInteger();
    workers.run(threads, () -> work(arrivals.getAndIncrement(), threads, cursors));
    switch (failure.get()) {
      case null -> {}
      case Error error -> throw error;
      case Throwable exception -> throw (RuntimeException) exception;
    }
  }

  private void work(int first, int threads, AtomicLongArray cursors) {
    try {
      Workspace workspace = variant.borrow();
      workspace.begin(binding, printer);
      for (int i = 0; i < threads; i++) {
        int stretch = (first + i) % threads;
        long start = stretch * (units / threads) + Math.min(stretch, units % threads);
        long length = units / threads + (stretch < units % threads ? 1 : 0);
        drain(workspace, start, length, cursors, stretch * SPACING);
      }
      workspace.end();
      variant.giveBack(workspace);
    } catch (RuntimeException | Error e) {
      failure.compareAndSet(null, e);
    }
  }

  private void drain(
      Workspace workspace, long start, long length, AtomicLongArray cursors, int cursor) {
    long slice = variant.unitsPerSlice;
    long before = System.nanoTime();
    for (long at; failure.get() == null && (at = cursors.getAndAdd(cursor, slice)) < length; ) {
      long count = Math.min(slice, length - at);
      if (variant.kernel.cooperates()) {
        workspace.runGroups(start + at, start + at + count, extent);
      } else {
        workspace.runBatches(start + at, start + at + count, extent);
      }
      long now = System.nanoTime();
      slice = Math.clamp(count * SLICE_NANOS / (now - before + 1), SMALLEST_SLICE, 2 * slice);
      before = now;
    }
    variant.unitsPerSlice = slice;
  }
}
