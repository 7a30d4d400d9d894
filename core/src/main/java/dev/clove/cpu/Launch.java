package dev.clove.cpu;

import dev.clove.cpu.Grid.Triple;
import dev.clove.cpu.ObjectTable.Binding;
import dev.clove.cpu.jvm.Alarm;
import dev.clove.cpu.prepare.PreparedKernel;
import dev.clove.cpu.prepare.Specialisation;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Spreads one launch over threads, each a {@link Hand}. Its units are work-groups, or batches if
 * the kernel has no use for groups.
 */
final class Launch {
  /** How long threads get to stop by themselves, which keeps the compiled code. */
  private static final long GRACE_NANOS = 100_000_000;

  /** Samples come from this many places. It is prime, so that they fall in different columns. */
  private static final int SAMPLED_STRETCHES = 17;

  /** Threads beyond a few for each processor only take turns, and starve the JIT compiler. */
  private static final int CROWD = 4 * Runtime.getRuntime().availableProcessors();

  final PreparedKernel kernel;
  final Tiers tiers;
  final Binding binding;
  final Cancellation cancellation;

  /** The size of the grid in work-groups if they are the units, and else in work-items. */
  final Triple extent;

  final long units;

  private final Alarm alarm;
  private final Consumer<String> printer;
  private final AtomicInteger working = new AtomicInteger();
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  /** The units that the caller ran by itself, before any other thread was asked. */
  private long done;

  /** The time of the threads that met code that may be replaced. */
  private final AtomicLong coldNanos = new AtomicLong();

  Launch(
      Tiers tiers,
      Binding binding,
      Grid grid,
      Alarm alarm,
      Consumer<String> printer,
      Cancellation cancellation) {
    this.kernel = tiers.current().kernel;
    this.tiers = tiers;
    this.binding = binding;
    this.alarm = alarm;
    this.printer = printer;
    this.cancellation = cancellation;
    Triple global = grid.global();
    Specialisation target = tiers.current().target;
    if (kernel.cooperates()) {
      Triple local = target.assumptions().local();
      extent = new Triple(global.x() / local.x(), global.y() / local.y(), global.z() / local.z());
      units = extent.product();
    } else {
      long row = global.get(target.dimension());
      extent = global;
      units = global.product() / row * Math.ceilDiv(row, tiers.lanes);
    }
  }

  /** Runs every unit, and tells how long they ran in code that may be replaced. */
  long run(Workers workers) {
    long hint = tiers.current().unitsPerSlice;
    if (units < 2 * hint && !tiers.needsSamples()) {
      attempt(hand -> done = hand.runWhileShort());
    }
    if (done < units && !hasFailed()) {
      int threads = (int) Math.min(usefulThreads(workers), units - done);
      boolean samples = !tiers.isSettled() && !kernel.communicates() && units - done > 2;
      Stretches stretches =
          samples
              ? Stretches.withEnds(done, units, Math.max(SAMPLED_STRETCHES, threads))
              : Stretches.equal(done, units, threads);
      AtomicInteger arrivals = new AtomicInteger();
      workers.run(
          threads,
          () -> attempt(hand -> hand.share(stretches, arrivals.getAndIncrement(), threads)));
    }
    return switch (failure.get()) {
      case null -> coldNanos.get();
      case Error error -> throw error;
      case RuntimeException exception -> throw exception;
      case Throwable checked -> throw new UndeclaredThrowableException(checked);
    };
  }

  /** Work-items that may wait for others need every thread that they were promised. */
  private int usefulThreads(Workers workers) {
    return kernel.communicates() ? workers.threads() : Math.min(workers.threads(), CROWD);
  }

  synchronized void print(String text) {
    printer.accept(text);
  }

  boolean hasFailed() {
    return failure.get() != null;
  }

  /** Makes {@link #run} throw {@link CancellationException}, unless it has failed or ended. */
  void cancel() {
    if (failure.compareAndSet(null, new CancellationException()) && working.get() > 0) {
      Thread.ofPlatform().daemon().name("clove-cancel").start(this::stopTheOthers);
    }
  }

  private void attempt(Consumer<Hand> work) {
    boolean failedFirst = false;
    working.incrementAndGet();
    try {
      if (!hasFailed()) {
        Hand hand = new Hand(this);
        work.accept(hand);
        coldNanos.addAndGet(hand.finish());
      }
    } catch (Throwable e) {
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
      alarm.raise();
      try {
        othersStopWithin(Long.MAX_VALUE);
      } finally {
        alarm.lower();
      }
    }
  }

  private boolean othersStopWithin(long nanos) {
    long start = System.nanoTime();
    while (working.get() > 0 && System.nanoTime() - start < nanos) {
      LockSupport.parkNanos(Hand.SLICE_NANOS);
    }
    return working.get() == 0;
  }
}
