package dev.clove.cli.shell;

import java.io.PrintStream;
import java.time.Duration;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/**
 * Shows how far a job has come, once it has taken two seconds. A terminal gets a bar, which closing
 * takes away. A log gets lines, less and less often.
 */
public final class Progress implements DoubleConsumer, AutoCloseable {
  private static final double FIRST_NOTE_SECONDS = 2;
  private static final int LOGGED_BAR_LENGTH = 20;
  private static final int COLUMNS = 79;
  private static final int LONGEST_NAME = 20;

  private final String name;
  private final Report report;
  private final LongSupplier nanoseconds;
  private final Supplier<Optional<PrintStream>> terminal;
  private final long start;
  private @Nullable ProgressBar bar;
  private double nextNote = FIRST_NOTE_SECONDS;
  private double lastSeconds;
  private double lastFraction;

  public Progress(String name, Report report) {
    this(
        name,
        report,
        System::nanoTime,
        () -> StandardStreams.errorIsTerminal() ? Optional.of(System.err) : Optional.empty());
  }

  /** With a clock and a terminal of the caller's. */
  public Progress(
      String name,
      Report report,
      LongSupplier nanoseconds,
      Supplier<Optional<PrintStream>> terminal) {
    this.name = name;
    this.report = report;
    this.nanoseconds = nanoseconds;
    this.terminal = terminal;
    start = nanoseconds.getAsLong();
  }

  @Override
  public void accept(double fraction) {
    update(fraction, "");
  }

  /**
   * Tells how far the job has come.
   *
   * @param done the fraction that is done, which may also fall
   * @param status up to about 20 characters, such as a residual
   */
  public void update(double done, String status) {
    double fraction = done > 0 ? Math.min(done, 1) : 0;
    double seconds = (nanoseconds.getAsLong() - start) / 1e9;
    if (bar == null && seconds >= nextNote && fraction < 1) {
      bar = terminal.get().map(stream -> openBar(stream, fraction, seconds)).orElse(null);
      if (bar == null) {
        note(fraction, seconds, status);
      }
    }
    if (bar != null) {
      bar.stepTo((long) (100 * fraction)).setExtraMessage(status);
    }
  }

  /** With a width of its own, since asking JLine for the terminal's would take over Ctrl-C. */
  private ProgressBar openBar(PrintStream stream, double fraction, double seconds) {
    return ProgressBar.builder()
        .setTaskName(
            name.length() > LONGEST_NAME
                ? "..." + name.substring(name.length() - LONGEST_NAME + 3)
                : name)
        .setInitialMax(100)
        .startsFrom((long) (100 * fraction), Duration.ofMillis((long) (1000 * seconds)))
        .setStyle(ProgressBarStyle.ASCII)
        .setUpdateIntervalMillis(250)
        .continuousUpdate()
        .setConsumer(
            new ConsoleProgressBarConsumer(stream, COLUMNS) {
              @Override
              public void close() {
                // The bar is wiped instead of being given a line of its own.
              }
            })
        .build();
  }

  private void note(double fraction, double seconds, String status) {
    nextNote = seconds + Math.max(FIRST_NOTE_SECONDS, seconds / 10);
    int filled = (int) (fraction * LOGGED_BAR_LENGTH);
    // The first stretch includes compiling, and says nothing of the rest.
    String left =
        lastFraction == 0 || fraction <= lastFraction
            ? ""
            : ", %s s left"
                .formatted(
                    Math.round(
                        (1 - fraction) * (seconds - lastSeconds) / (fraction - lastFraction)));
    report.note(
        "%s [%s%s] %s%%%s%s"
            .formatted(
                name,
                "#".repeat(filled),
                "-".repeat(LOGGED_BAR_LENGTH - filled),
                (int) (100 * fraction),
                left,
                status.isEmpty() ? "" : ", " + status));
    lastFraction = fraction;
    lastSeconds = seconds;
  }

  @Override
  public void close() {
    wipe();
  }

  /** Takes the bar away until the next update, so that a line can be printed. */
  public void wipe() {
    if (bar != null) {
      bar.close();
      bar = null;
      // Not in the consumer, which a bar that ends before it is first drawn never closes.
      terminal.get().ifPresent(stream -> stream.append('\r' + " ".repeat(COLUMNS) + '\r').flush());
    }
  }
}
