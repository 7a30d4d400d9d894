package dev.clove.cli.fdfd;

import dev.clove.cli.shell.Progress;
import dev.clove.fdfd.Settings;
import java.util.Locale;

/** Shows the residual of some solves in a row, with a bar for the digits gained of those needed. */
final class ResidualBar implements Settings.Listener {
  private final Progress progress;
  private final double tolerance;
  private final int solves;
  private int finished;
  private int lastIteration;
  private double lowest = 1;

  ResidualBar(Progress progress, double tolerance, int solves) {
    this.progress = progress;
    this.tolerance = tolerance;
    this.solves = solves;
  }

  @Override
  public boolean proceed(int iteration, double residual) {
    if (iteration <= lastIteration) {
      finished++;
      lowest = 1;
    }
    lastIteration = iteration;
    // The residual jumps about, so the bar follows its record.
    lowest = Math.min(lowest, residual);
    progress.update(
        (finished + Math.min(1, Math.log(lowest) / Math.log(tolerance))) / solves,
        String.format(Locale.ROOT, "residual %.1e", residual));
    return true;
  }
}
