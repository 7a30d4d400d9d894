package dev.clove.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code --device check}. */
class CheckTest {
  private static final String FAULTS = "../core/src/test/faults/";

  @TempDir Path folder;

  @Test
  void findingsExitOneAndSaveNothing() {
    Outcome outcome =
        Outcome.of(
            folder,
            "run "
                + FAULTS
                + "write_past_the_end.cl --global 8 out=zeros:6 --save out=@out.npy --device check --json");
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err())
        .startsWith(FAULTS + "write_past_the_end.cl:9:3: error: out of bounds");
    assertThat(outcome.out())
        .contains(
            "\"findings\":[{\"kind\":\"out_of_bounds\"",
            "\"line\":9,\"column\":3",
            "\"variable\":\"out\",\"work_item\":[6],\"count\":2");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aKernelTestFailsWithItsFindings() {
    Outcome outcome =
        Outcome.of(folder, "test " + FAULTS + "race_in_place.cl --device check --json");
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.out())
        .contains("\"findings\":[{\"kind\":\"data_race\"", "\"notes\":[{\"file\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"run @k.cl --global 1 p=zeros:1", "test @k.cl"})
  void aTimeoutKeepsWhatWasFound(String line) throws IOException {
    Files.writeString(
        folder.resolve("k.cl"),
        """
        /*!
        [test]
        arg_in: 0 buffer int[1] 0
        !*/
        kernel void k(global int *p) { p[1] = 1; while (!p[0]); }
        """);
    Outcome outcome = Outcome.of(folder, line + " --timeout 2 --device check --json");
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.out()).contains("\"findings\":[{\"kind\":\"out_of_bounds\"");
    assertThat(outcome.err() + outcome.out()).contains("timed out after 2.0 s");
  }

  @Test
  void isListedAndChosen() {
    assertThat(Outcome.of(folder, "devices --device check").succeeded().out()).contains("* check ");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "test ../examples",
        "run ../examples/julia.cl --global 32,24 out=zeros:24,32 c=-0.8,0.156",
        "run ../examples/blur.cl --global 16,12 in=random:12,16 out=zeros:12,16 sigma=2",
        "stencil ../examples/heat.stencil u=zeros:26,34 v=zeros:26,34 rate=0.2 --steps 3",
        "stencil ../examples/wave.stencil u=zeros:26,34 old=zeros:26,34 open=zeros:26,34 c=0.5 --steps 3"
      })
  void findsNothingInTheExamples(String line) {
    assertThat(Outcome.of(folder, line + " --device check --json").succeeded().out())
        .contains("\"findings\":[]");
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(strings = {"slab", "waveguide", "splitter"})
  void findsNothingInTheFirstStepOfACoarseScene(String scene) throws IOException {
    Files.writeString(
        folder.resolve("scene.toml"),
        Files.readString(Outcome.PROJECT.resolve("examples/" + scene + ".toml"))
            .replaceFirst("(?m)^step = .*", "step = \"80 nm\"")
            .replaceFirst("(?m)^wavelengths = .*", "wavelengths = \"1550 nm\""));
    Outcome outcome =
        Outcome.of(folder, "fdfd @scene.toml -o @out --max-iterations 1 --device check --json");
    assertThat(outcome.out()).as(outcome.err()).contains("\"findings\":[]", "\"iterations\":1");
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(strings = {"Saxpy.java", "NasMg.java S", "Conduction.java"})
  void findsNothingInTheJavaExamples(String line) throws IOException, InterruptedException {
    List<String> words = List.of(line.split(" "));
    ProcessBuilder java =
        Outcome.java(Outcome.PROJECT.resolve("examples").resolve(words.getFirst()).toString());
    java.command().addAll(words.subList(1, words.size()));
    java.environment().put("CLOVE_DEVICE", "check");
    assertThat(Outcome.of(folder, java).succeeded().out()).isNotEmpty();
  }
}
