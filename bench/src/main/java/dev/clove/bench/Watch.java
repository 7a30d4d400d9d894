package dev.clove.bench;

import dev.clove.fdfd.Settings;
import java.time.Duration;

/** Cancels a solve once the later half of its iterations has run at a steady rate. */
final class Watch implements Settings.Listener {
  /** A stretch counts as progress if it beats the best one by this factor. */
  private static final double PROGRESS = 0.9;

  private final Duration patience;
  private double best = Double.POSITIVE_INFINITY;
  private long lastTime = System.nanoTime();
  private int lastIteration;
  private long improvedTime;
  private int improvedIteration;

  /** The latest residual of the recurrence. */
  double residual;

  Watch(Duration patience) {
    this.patience = patience;
  }

  @Override
  public boolean proceed(int iteration, double latest) {
    long now = System.nanoTime();
    double nanos = (double) (now - lastTime) / (iteration - lastIteration);
    if (nanos < PROGRESS * best) {
      best = nanos;
      improvedTime = now;
      improvedIteration = iteration;
    }
    lastTime = now;
    lastIteration = iteration;
    residual = latest;
    return now - improvedTime < patience.toNanos() || iteration < 2 * improvedIteration;
  }
}
