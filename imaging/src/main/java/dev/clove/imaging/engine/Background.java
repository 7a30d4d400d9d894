package dev.clove.imaging.engine;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Reads or writes a file on another thread, one piece of work at a time, while tiles are computed.
 */
final class Background implements AutoCloseable {
  interface Work {
    void run() throws IOException;
  }

  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().name("clove-files").daemon().factory());
  private @Nullable Future<?> pending;

  /** Waits for the last piece, then starts this one. */
  void start(Work work) throws IOException {
    await();
    pending =
        thread.submit(
            () -> {
              work.run();
              return true;
            });
  }

  /** Waits for the last piece, and throws what it threw. */
  void await() throws IOException {
    try {
      if (pending != null) {
        pending.get();
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    } catch (ExecutionException failed) {
      switch (failed.getCause()) {
        case IOException cause -> throw cause;
        case RuntimeException cause -> throw cause;
        case Error cause -> throw cause;
        case null, default -> throw new IllegalStateException(failed);
      }
    }
  }

  @Override
  public void close() {
    thread.close();
  }
}
