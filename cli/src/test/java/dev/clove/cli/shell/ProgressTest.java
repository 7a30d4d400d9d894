package dev.clove.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ProgressTest {
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private final PrintStream stream = new PrintStream(err, true, UTF_8);
  private long seconds;

  private Progress progress(Optional<PrintStream> terminal) {
    return new Progress(
        "out.tif",
        new Report(stream, stream, false),
        () -> seconds * 1_000_000_000L,
        () -> terminal);
  }

  @Test
  void aLogGetsLinesOnlyFromALongJob() {
    try (var progress = progress(Optional.empty())) {
      progress.accept(0.1);
      seconds = 3;
      progress.accept(0.25);
      progress.accept(0.3);
      seconds = 6;
      progress.accept(0.5);
      seconds = 9;
      progress.update(Double.NaN, "residual 2e-3");
    }
    assertThat(err.toString(UTF_8).lines())
        .containsExactly(
            "out.tif [#####---------------] 25%",
            "out.tif [##########----------] 50%, 6 s left",
            "out.tif [--------------------] 0%, residual 2e-3");
  }

  @Test
  void aTerminalGetsABarThatLeavesNothingBehind() {
    try (var progress = progress(Optional.of(stream))) {
      progress.accept(0.1);
      assertThat(err.size()).isZero();
      seconds = 3;
      progress.update(0.25, "residual 2e-3");
    }
    assertThat(err.toString(UTF_8))
        .contains("\rout.tif  25% [=", "residual 2e-3")
        .doesNotContain("\n")
        .endsWith(" \r");
  }
}
