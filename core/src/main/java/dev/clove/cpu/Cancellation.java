package dev.clove.cpu;

import org.jspecify.annotations.Nullable;

/** A request to end one launch, which may come before it, during it or after it. */
public final class Cancellation {
  private volatile boolean requested;
  private volatile @Nullable Launch launch;

  public boolean isRequested() {
    return requested;
  }

  /** Returns at once. */
  public void request() {
    requested = true;
    Launch running = launch;
    if (running != null) {
      running.cancel();
    }
  }

  /** Passes a request on to this launch, or to none. */
  void reach(@Nullable Launch running) {
    launch = running;
    if (running != null && requested) {
      running.cancel();
    }
  }
}
