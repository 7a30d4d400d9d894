package dev.clove.cli.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clove.cli.Outcome;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkProcessTest {
  @TempDir Path folder;

  private ProcessBuilder describe(String home, String master) {
    var builder = new ProcessBuilder();
    builder.environment().clear();
    builder.environment().put("SPARK_HOME", home);
    SparkProcess.describe(
        builder, folder, Map.of("spark.master", master), List.of("fdfd", "a b.toml"), false);
    return builder;
  }

  @Test
  void sparksProcessesGetOptionsThatTheLaunchersGive() throws IOException {
    assertThat(Files.readAllLines(Outcome.PROJECT.resolve("scripts/jvm.options")))
        .containsAll(SparkOptions.JVM);
  }

  @Test
  void itTakesSparkHomeOrElseItsOwnJarsOrSaysWhatIsMissing() throws IOException {
    assertThatThrownBy(() -> describe("", "local")).hasMessageContaining("has no spark module");
    Path jar = Files.createFile(folder.resolve("clove-spark.jar"));
    assertThatThrownBy(() -> describe("", "local"))
        .hasMessageContainingAll("Spark is not installed", "SPARK_HOME");

    Files.createDirectory(folder.resolve("jars"));
    ProcessBuilder own = describe("", "local[*]");
    assertThat(own.command()).endsWith("dev.clove.spark.cli.SparkMain", "fdfd", "a b.toml");
    assertThat(own.environment()).containsEntry("SPARK_LOCAL_IP", "127.0.0.1");

    Path bin = Files.createDirectories(folder.resolve("my spark/bin"));
    String home = String.valueOf(bin.getParent());
    assertThatThrownBy(() -> describe(home, "yarn")).hasMessageContaining("not a Spark install");
    Files.createFile(bin.resolve("spark-submit"));
    Files.createFile(bin.resolve("spark-submit.cmd"));
    ProcessBuilder submit = describe(home, "yarn");
    assertThat(submit.command())
        .endsWith("--conf", "spark.master=yarn", jar.toString(), "fdfd", "a b.toml");
    assertThat(submit.environment()).doesNotContainKey("SPARK_LOCAL_IP");
  }

  @Test
  void theDriversMemoryIsReadAsSparkReadsIt() {
    assertThat(Stream.of("512", "2g", "2GB", "99b").map(SparkProcess::inJavasUnits))
        .containsExactly("512m", "2g", "2G", "99");
  }

  @Test
  void aCallThatCannotStartSparkIsRefusedAsAnyOther() {
    Outcome.of(folder, "spark --master local").refused("name a command");
    Outcome outcome = Outcome.of(folder, "spark --master local image -o x.png --json -- invert");
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.out()).contains("\"error\":\"this copy of Clove has no spark module");
  }

  @Test
  void onlyTheJvmsNoticesAreDropped() {
    String kept = "WARNING: of the user's\n\rfdfd 10%";
    String said = "WARNING: Using incubator modules: a\nWARNING: package sun.security.action b\n";
    var out = new ByteArrayOutputStream();
    SparkProcess.pump(
        new ByteArrayInputStream((said + kept).getBytes(UTF_8)), new PrintStream(out, true, UTF_8));
    assertThat(out.toString(UTF_8)).isEqualTo(kept);
  }
}
