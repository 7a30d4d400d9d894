package dev.clove.cli.fdfd;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.cli.shell.Progress;
import dev.clove.cli.shell.Report;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ResidualBarTest {
  private long seconds;

  @Test
  void theBarNeverFallsOverSeveralSolves() {
    var err = new ByteArrayOutputStream();
    var stream = new PrintStream(err, true, UTF_8);
    var progress =
        new Progress(
            "1550 nm",
            new Report(stream, stream, false),
            () -> (seconds += 3) * 1_000_000_000L,
            Optional::empty);
    try (progress) {
      var bar = new ResidualBar(progress, 1e-6, 2);
      bar.proceed(10, 9e-4);
      bar.proceed(20, 5);
      bar.proceed(5, 9e-4);
    }
    assertThat(err.toString(UTF_8).lines())
        .containsExactly(
            "1550 nm [#####---------------] 25%, residual 9.0e-04",
            "1550 nm [#####---------------] 25%, residual 5.0e+00",
            "1550 nm [###############-----] 75%, 1 s left, residual 9.0e-04");
  }
}
