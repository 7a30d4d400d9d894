package dev.clove.cpu;

import dev.clove.compiler.DeepStack;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A request to end one launch, which may come before it, during it or after it. */
public final class Cancellation {
  private final CompletableFuture<Boolean> requested = new CompletableFuture<>();
  private volatile @Nullable Launch launch;

  public boolean isRequested() {
    return requested.isDone();
  }

  /** Returns at once. */
  public void request() {
    requested.complete(true);
    Launch running = launch;
    if (running != null) {
      running.cancel();
    }
  }

  /**
   * Generates code on another thread, so that a request need not wait for it. The code is finished
   * all the same, for a later launch.
   *
   * @throws java.util.concurrent.CancellationException if the request comes first
   */
  <T> T unlessRequested(Supplier<T> generator) {
    return DeepStack.call(generator, requested);
  }

  /** Passes a request on to this launch, or to none. */
  void reach(@Nullable Launch running) {
    launch = running;
    if (running != null && isRequested()) {
      running.cancel();
    }
  }
}
