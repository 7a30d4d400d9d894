package dev.clove.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandsTest {
  private static final String KERNEL = "kernel void seven(global int *x) { *x = 7; }\n";

  @TempDir Path folder;

  private Outcome clove(String line) {
    return Outcome.of(folder, line);
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }

  @Test
  void devicesMarksTheChosenOne() {
    assertThat(clove("devices --device cpu").succeeded().out()).startsWith("* cpu ");
    assertThat(clove("devices --json").succeeded().out()).contains("\"devices\":[{\"id\":\"cpu\"");
  }

  @Test
  void buildTakesDefinesAndIncludes() throws IOException {
    write("my headers/value.h", "#define VALUE (N + ONE)\n");
    write(
        "k.cl",
        "#include <value.h>\nkernel void k(global int *x) { x[get_global_id(0)] = VALUE; }");
    Outcome outcome =
        Outcome.of(
            folder.resolve("my headers"),
            "build @../k.cl -DN=2 -D ONE -I @ --explain --device cpu");
    assertThat(outcome.succeeded().out()).contains("built k", "  k: vectorised");
  }

  @Test
  void buildGoesOnAfterAnError() throws IOException {
    write("bad.cl", "kernel void k() {\n  nope = 1;\n}\n");
    write("good.cl", KERNEL);
    Outcome outcome = clove("build @bad.cl @good.cl --device cpu");
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err())
        .contains("bad.cl:2:3: error:", "1 of 2 files")
        .doesNotContain("\tat ");
    assertThat(outcome.out()).contains("good.cl: built seven");
    assertThat(clove("build @bad.cl --device cpu --verbose").err()).contains("\tat dev.clove");
  }

  @Test
  void buildGoesOnAfterAMalformedHeader() throws IOException {
    write("bad.cl.h", "int noString;\n");
    write("good.cl", KERNEL);
    Outcome outcome = clove("build @bad.cl.h @good.cl --device cpu");
    assertThat(outcome.err()).contains("1 of 2 files");
    assertThat(outcome.out()).contains("good.cl: built seven");
  }

  @Test
  void anEmbeddedSourceIsTheSameSource() throws IOException {
    String text = "// \"naïve\" \\ ??/ x\n" + KERNEL;
    write("2-d.cl", text);
    clove("embed @2-d.cl -o @k.cl.h").succeeded();
    assertThat(folder.resolve("k.cl.h")).content().contains(" _2_d_cl_source ");
    assertThat(Source.file(folder.resolve("k.cl.h")).text()).isEqualTo(text);
    assertThat(clove("build @k.cl.h --device cpu").succeeded().out()).contains("built seven");
    clove("embed @2-d.cl -o @2-d.cl").refused("its own source");
    assertThat(folder.resolve("2-d.cl")).hasContent(text);
  }

  @Test
  void testEndsWithTheCounts() throws IOException {
    write(
        "a/b/one.cl",
        "/*!\n[test]\narg_out: 0 buffer int[1] 7\n[test]\nname: eight\narg_out: 0 buffer int[1] 8\n!*/"
            + KERNEL);
    write("a/two.cl", "/*!\n[config]\nclc_version_min: 20\n!*/");
    write("a/plain.cl", KERNEL);
    Outcome outcome = clove("test @a --device cpu");
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.out())
        .contains("one.cl:4: eight", "x[0] is 7, expected 8", "needs OpenCL C 2.0")
        .endsWith("\n1 passed, 1 failed, 1 skipped\n");

    write("wrong.txt", "b/one.cl :: eight :: seven is right\n");
    assertThat(clove("test @a --known-wrong @wrong.txt --device cpu --json").succeeded().out())
        .contains("\"passed\":1,\"failed\":0,\"skipped\":2", "seven is right");
    assertThat(clove("test @a/two.cl --device cpu").status()).isEqualTo(1);
    assertThat(clove("test @a/plain.cl --device cpu").status()).isEqualTo(2);
  }

  @Test
  void runningNoTestFails() {
    Outcome outcome = clove("test @ --device cpu");
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.out()).isEqualTo("0 passed, 0 failed, 0 skipped\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          frobnicate; there is no command
          build; FILE
          build @none.cl; none.cl: no such file
          build @; is a folder
          build @k.cl --fast; --fast
          build @k.cl -D 1=2; not a name for a macro
          build @k.cl --device abacus; unknown device
          build @k.cl --device gpu:99; there is no device
          embed @k.cl; --output
          embed @k.cl -o @no/k.cl.h; there is no folder
          embed @k.cl -o @k.cl.h --name a-b; not a C identifier
          icd -o @k.cl; is not a folder
          test @none; none: no such file
          """)
  void aWrongCallGetsOneMessage(String line, String cause) throws IOException {
    write("k.cl", KERNEL);
    clove(line).refused(cause);
  }

  @Test
  void evenACallThatDoesNotParseAnswersInJson() {
    Outcome outcome = clove("run --json");
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.out()).startsWith("{\"device\":null,\"error\":\"");
  }

  @Test
  void helpNeedsNoArguments() {
    assertThat(clove("--help").succeeded().out())
        .contains("devices", "build", "run", "test", "embed");
    assertThat(clove("run --help").succeeded().out()).contains("--global", "zeros:");
    assertThat(clove("").status()).isEqualTo(2);
  }
}
