package dev.clove.cpu;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The thread that generates optimised code and sees it through C2, while launches go on in quick
 * code. It serves first the kernels that have lost the most time.
 */
final class Promoter implements AutoCloseable {
  /** How many kernels, and routines of each, it has waiting for C2's threads at once. */
  static final int WIDTH = Math.max(2, Runtime.getRuntime().availableProcessors() / 2);

  private static final long PAUSE_NANOS = 2_000_000;

  /** A kernel that goes this long without a launch waits for its next. */
  private static final long IDLE_NANOS = 2_000_000_000;

  private record Claim(Tiers tiers, long urgency) {}

  private final Set<Tiers> waiting = ConcurrentHashMap.newKeySet();
  private @Nullable Thread thread;
  private volatile boolean closed;

  void enlist(Tiers tiers) {
    if (!waiting.contains(tiers) && waiting.add(tiers)) {
      wake();
    }
  }

  private synchronized void wake() {
    if (thread == null) {
      thread = Thread.ofPlatform().daemon().name("clove-promoter").start(this::work);
    }
    LockSupport.unpark(thread);
  }

  private void work() {
    while (!closed) {
      mostUrgent().forEach(Promoter::advance);
      // Only closing stops this thread, and an interrupt that stayed set would make it spin.
      Thread.interrupted();
      if (waiting.isEmpty()) {
        LockSupport.park();
      } else {
        LockSupport.parkNanos(PAUSE_NANOS);
      }
    }
  }

  private List<Tiers> mostUrgent() {
    long now = System.nanoTime();
    waiting.removeIf(tiers -> !tiers.isUnderWay() || now - tiers.lastUsed() > IDLE_NANOS);
    return waiting.stream()
        .map(tiers -> new Claim(tiers, tiers.urgency()))
        .sorted(Comparator.comparingLong(Claim::urgency).reversed())
        .limit(WIDTH)
        .map(Claim::tiers)
        .toList();
  }

  private static void advance(Tiers tiers) {
    try {
      if (!tiers.advance()) {
        giveUp(tiers, "the JVM's optimising compiler does not take it");
      }
    } catch (RuntimeException | Error failure) {
      giveUp(tiers, failure.toString());
    }
  }

  private static void giveUp(Tiers tiers, String reason) {
    String kernel = tiers.current().kernel.signature().name();
    System.getLogger("dev.clove")
        .log(
            System.Logger.Level.WARNING,
            "Kernel '%s' may run many times slower than it should: %s".formatted(kernel, reason));
    tiers.giveUp();
  }

  @Override
  public synchronized void close() {
    closed = true;
    waiting.clear();
    if (thread != null) {
      LockSupport.unpark(thread);
    }
  }
}
