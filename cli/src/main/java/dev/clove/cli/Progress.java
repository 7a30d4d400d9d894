package dev.clove.cli;

import java.util.function.DoubleConsumer;
import java.util.function.LongSupplier;

/** Notes how far a long job has come: first after two seconds, and then less and less often. */
final class Progress implements DoubleConsumer {
  private static final double FIRST_NOTE_SECONDS = 2;
  private static final int BAR_LENGTH = 20;

  private final String name;
  private final Report report;
  private final LongSupplier nanoseconds;
  private final long start;
  private double nextNote = FIRST_NOTE_SECONDS;
  private double lastSeconds;
  private double lastFraction;

  Progress(String name, Report report, LongSupplier nanoseconds) {
    this.name = name;
    this.report = report;
    this.nanoseconds = nanoseconds;
    start = nanoseconds.getAsLong();
  }

  @Override
  public void accept(double fraction) {
    double seconds = (nanoseconds.getAsLong() - start) / 1e9;
    if (seconds < nextNote || fraction >= 1) {
      return;
    }
    nextNote = seconds + Math.max(FIRST_NOTE_SECONDS, seconds / 10);
    int filled = (int) (fraction * BAR_LENGTH);
    // The first stretch includes compiling, and says nothing of the rest.
    String left =
        lastFraction == 0
            ? ""
            : ", %s s left"
                .formatted(
                    Math.round(
                        (1 - fraction) * (seconds - lastSeconds) / (fraction - lastFraction)));
    report.note(
        "%s [%s%s] %s%%%s"
            .formatted(
                name,
                "#".repeat(filled),
                "-".repeat(BAR_LENGTH - filled),
                (int) (100 * fraction),
                left));
    lastFraction = fraction;
    lastSeconds = seconds;
  }
}
