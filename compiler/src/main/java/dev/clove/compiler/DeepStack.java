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
  }

  /** Runs a phase on such a thread, and waits for it through interrupts. */
  public static <T> T call(Supplier<T> phase) {
    if (Thread.currentThread() instanceof DeepStack) {
      return phase.get();
    }
    try {
      return CompletableFuture.supplyAsync(phase, task -> new DeepStack(task).start()).join();
    } catch (CompletionException wrapper) {
      if (wrapper.getCause() instanceof Error error) {
        throw error;
      }
      throw wrapper.getCause() instanceof RuntimeException cause ? cause : wrapper;
    }
  }
}
