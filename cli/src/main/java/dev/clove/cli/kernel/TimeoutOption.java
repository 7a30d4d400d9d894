package dev.clove.cli.kernel;

import dev.clove.cli.shell.Exit;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --timeout}. */
final class TimeoutOption {
  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "Stop a launch that takes longer, and fail.")
  @Nullable Double seconds;

  @Nullable Duration duration() {
    if (seconds != null && (seconds <= 0 || seconds.isNaN())) {
      throw Exit.wrong("--timeout needs a positive number of seconds, not " + seconds);
    }
    return seconds == null ? null : Duration.ofNanos((long) Math.ceil(seconds * 1e9));
  }
}
