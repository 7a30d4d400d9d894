package dev.clove.cli;

import dev.clove.fdfd.Settings;
import java.util.Locale;

/** Shows a long solve's residual, with a bar for the digits that it has gained of those needed. */
final class ResidualBar implements Settings.Listener, AutoCloseable {
  private final Progress progress;
  private final double tolerance;
  private double lowest = 1;

  ResidualBar(String name, double tolerance, Report report) {
    this(new Progress(name, report), tolerance);
  }

  ResidualBar(Progress progress, double tolerance) {
    this.progress = progress;
    this.tolerance = tolerance;
  }

  @Override
  public boolean proceed(int iteration, double residual) {
    lowest = Math.min(lowest, residual);
    progress.update(
        Math.log(lowest) / Math.log(tolerance),
        String.format(Locale.ROOT, "residual %.1e", residual));
    return true;
  }

  @Override
  public void close() {
    progress.close();
  }
}
