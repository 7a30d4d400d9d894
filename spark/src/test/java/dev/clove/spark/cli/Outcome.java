package dev.clove.spark.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.cli.Main;
import dev.clove.cli.shell.Shell;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.spark.sql.SparkSession;

/** How a command ended. A line is words with spaces between, and {@code @} is the folder. */
public record Outcome(int status, String out, String err) {
  /** Drops the lines of progress, which come and go with the machine's speed. */
  public Outcome {
    err = err.replaceAll("(?m)^.* \\[[#-]{20}] \\d+%.*\\R", "");
  }

  /** {@code clove LINE}. */
  public static Outcome local(Path folder, String line) {
    return of(new Main(), folder, line);
  }

  /** {@code clove spark LINE} on a running session. */
  public static Outcome on(SparkSession spark, Path folder, String line) {
    return of(new SparkMain(spark), folder, line);
  }

  static Outcome of(Shell shell, Path folder, String line) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    String[] words =
        Arrays.stream(line.split(" "))
            .map(word -> word.replace("@", folder + "/"))
            .toArray(String[]::new);
    int status =
        shell.call(new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8), words);
    return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  public Outcome succeeded() {
    assertThat(status).as(out + err).isZero();
    return this;
  }

  /** It exited 2 with one line that has these words, and no result. */
  public void refused(String... words) {
    assertThat(err).contains(words).hasLineCount(1);
    assertThat(status).isEqualTo(2);
    assertThat(out).isEmpty();
  }
}
