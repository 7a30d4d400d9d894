package dev.clove.cli;

import dev.clove.fdfd.Settings;
import java.util.Locale;
import java.util.function.LongSupplier;

/** Notes a long solve's residual, with a bar for the digits that it has gained of those needed. */
final class ResidualBar implements Settings.Listener {
  private static final double FIRST_NOTE_SECONDS = 2;
  private static final int LENGTH = 20;

  private final String name;
  private final double tolerance;
  private final Report report;
  private final LongSupplier nanoseconds;
  private final long start;
  private double nextNote = FIRST_NOTE_SECONDS;
  private double lowest = 1;

  ResidualBar(String name, double tolerance, Report report) {
    this(name, tolerance, report, System::nanoTime);
  }

  ResidualBar(String name, double tolerance, Report report, LongSupplier nanoseconds) {
    this.name = name;
    this.tolerance = tolerance;
    this.report = report;
    this.nanoseconds = nanoseconds;
    start = nanoseconds.getAsLong();
  }

  @Override
  public boolean proceed(int iteration, double residual) {
    lowest = Math.min(lowest, residual);
    double seconds = (nanoseconds.getAsLong() - start) / 1e9;
    if (seconds >= nextNote) {
      nextNote = seconds + Math.max(FIRST_NOTE_SECONDS, seconds / 10);
      int filled = (int) (LENGTH * Math.min(1, Math.log(lowest) / Math.log(tolerance)));
      report.note(
          String.format(
              Locale.ROOT,
              "%s [%s%s] residual %.1e after %d iterations",
              name,
              "#".repeat(filled),
              "-".repeat(LENGTH - filled),
              residual,
              iteration));
    }
    return true;
  }
}
