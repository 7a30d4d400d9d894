package dev.clove.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
  @TempDir Path folder;

  /** A machine whose only JDKs are under {@code my jdks}. */
  private Outcome withJdks(List<String> versions, String... command) throws Exception {
    for (String version : versions) {
      Path bin = Files.createDirectories(folder.resolve("my jdks/" + version + "/bin"));
      Files.writeString(
          bin.resolveSibling("release"), "A=\"b\"\nJAVA_VERSION=\"" + version + "\"\n");
      assertThat(Files.createFile(bin.resolve("javac")).toFile().setExecutable(true)).isTrue();
    }
    Path first = folder.resolve("my jdks/" + versions.getFirst());
    var process = new ProcessBuilder(command);
    process.environment().put("JAVA_HOME", first.toString());
    process.environment().put("PATH", first + "/bin:" + System.getenv("PATH"));
    process.environment().put("CLOVE_JDK_DIRS", "/nowhere:" + first.getParent());
    return Outcome.of(folder, process);
  }

  @ParameterizedTest
  @ValueSource(strings = {"clove", "mvnw"})
  void withoutAJdkItSaysHowToGetOne(String script) throws Exception {
    Path link = Files.createSymbolicLink(folder.resolve("a link"), Outcome.PROJECT.resolve(script));
    Outcome outcome = withJdks(List.of("17.0.15", "1.8.0_402"), link.toString());
    Files.delete(link);
    assertThat(outcome.err()).contains("needs a JDK 25", "JAVA_HOME", "adoptium");
    assertThat(outcome.status()).isEqualTo(2);
  }

  @Test
  void aJdk25IsFoundBesideOthers() throws Exception {
    String script = Outcome.PROJECT.resolve("scripts/jdk.sh").toString();
    Outcome outcome =
        withJdks(
            List.of("17.0.15", "21", "25.0.3", "26-ea"),
            "sh",
            "-euc",
            ". \"$0\"; require_jdk; echo \"$JAVA_HOME\"",
            script);
    assertThat(outcome.succeeded().out()).endsWith("my jdks/25.0.3\n");
  }

  @Test
  void completionKnowsEveryCommandsOptions() {
    assertThat(Outcome.of(folder, "completion").succeeded().out())
        .contains("--global", "--steps", "--skip-existing", "--omega");
  }

  @Test
  void aResultThatCannotBeWrittenIsAFailure() throws Exception {
    assumeTrue(Files.exists(Path.of("/dev/full")), "this system has no /dev/full");
    ProcessBuilder java = Outcome.java(Main.class.getName(), "--version", "--json");
    java.command().addAll(0, List.of("sh", "-c", "exec \"$@\" >/dev/full", "sh"));
    Outcome outcome = Outcome.of(folder, java);
    assertThat(outcome.err()).contains("cannot write to standard output");
    assertThat(outcome.status()).isEqualTo(1);
  }

  @Test
  void standardErrorComesBackWithoutTheJvmsNotice() throws Exception {
    ProcessBuilder java =
        Outcome.java("-Dclove.stderr=9", Main.class.getName(), "build", "none.cl");
    java.command().addAll(0, List.of("sh", "-c", "exec \"$@\" 9>&2 2>/dev/null", "sh"));
    Outcome.of(folder, java).refused("none.cl: no such file");
  }
}
