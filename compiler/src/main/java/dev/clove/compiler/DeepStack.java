package dev.clove.compiler;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/**
 * A thread for phases that recurse over a program. Its stack holds the deepest program that the
 * limits allow, whatever stack the caller has.
 */
public final class DeepStack extends Thread {
  /** Only the pages that are used take memory. */
  private static final long BYTES = 256L << 20;

  private DeepStack(Runnable task) {
    super(null, task, "clove-compiler", BYTES);
    setDaemon(true);
  }

  /** Runs a phase on such a thread, and waits for it through interrupts. */
  public static <T> T call(Supplier<T> phase) {
    if (Thread.currentThread() instanceof DeepStack) {
      return phase.get();
    }
    return call(phase, new CompletableFuture<>());
  }

  /**
   * Runs a phase on such a thread, and waits for it or for {@code abandoned}. A phase that is
   * abandoned runs on to its end.
   *
   * @throws java.util.concurrent.CancellationException if it was abandoned
   */
  public static <T> T call(Supplier<T> phase, CompletableFuture<?> abandoned) {
    CompletableFuture<T> result =
        CompletableFuture.supplyAsync(phase, task -> new DeepStack(task).start());
    var _ = abandoned.thenRun(() -> result.cancel(false));
    try {
      return result.join();
    } catch (CompletionException wrapper) {
      if (wrapper.getCause() instanceof Error error) {
        throw error;
      }
      throw wrapper.getCause() instanceof RuntimeException cause ? cause : wrapper;
    }
  }
}
