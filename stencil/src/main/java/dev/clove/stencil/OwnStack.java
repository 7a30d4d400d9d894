package dev.clove.stencil;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/** Runs work that recurses over formulas on a stack that has room, whatever the caller's has. */
final class OwnStack {
  private static final long BYTES = 32L << 20;

  private OwnStack() {}

  /** It waits through an interrupt, which it passes on to the work and leaves set. */
  static <T> T call(Supplier<T> work) {
    var task = new FutureTask<T>(work::get);
    Thread thread = Thread.ofPlatform().name("clove-stencil").daemon().stackSize(BYTES).start(task);
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return task.get();
        } catch (InterruptedException _) {
          interrupted = true;
          thread.interrupt();
        }
      }
    } catch (ExecutionException failed) {
      switch (failed.getCause()) {
        case RuntimeException exception -> throw exception;
        case Error error -> throw error;
        case null, default -> throw new IllegalStateException(failed);
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
