package dev.clove.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** How a command ended. */
public record Outcome(int status, String out, String err) {
  public static final Path PROJECT = Path.of("").toAbsolutePath().getParent();

  /** Drops the lines of progress, which come and go with the machine's speed. */
  public Outcome {
    err = err.replaceAll("(?m)^.* \\[[#-]{20}] \\d+%.*\\R", "");
  }

  /** Runs words with spaces between in this JVM, with {@code @} standing for the folder. */
  public static Outcome of(Path folder, String line) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    String[] words =
        line.isEmpty()
            ? new String[0]
            : List.of(line.split(" ")).stream()
                .map(word -> word.replace("@", folder + "/"))
                .toArray(String[]::new);
    int status =
        Main.run(new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8), words);
    return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  static Outcome of(Path folder, ProcessBuilder command) throws IOException, InterruptedException {
    Path out = folder.resolve("stdout");
    Path err = folder.resolve("stderr");
    command.directory(folder.toFile()).redirectOutput(out.toFile()).redirectError(err.toFile());
    return new Outcome(command.start().waitFor(), Files.readString(out), Files.readString(err));
  }

  /** A JVM of its own, with this one's class path. */
  static ProcessBuilder java(String... arguments) {
    List<String> words = new ArrayList<>();
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    words.addAll(
        List.of("--add-modules", "jdk.incubator.vector", "--enable-native-access=ALL-UNNAMED"));
    words.addAll(List.of("-cp", System.getProperty("java.class.path")));
    words.addAll(List.of(arguments));
    return new ProcessBuilder(words);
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
