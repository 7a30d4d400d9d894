package dev.clove.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.clove.formats.Npy;
import dev.clove.formats.Plot;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SceneCommandTest {
  private static final String RUN = "fdfd @scene.toml -o @out --device cpu";
  private static final String SCENE =
      """
      unit = "nm"
      wavelengths = [1550, 1312.5]
      [grid]
      step = 20
      x = [-300, 500]
      [materials.film]
      file = "film.csv"
      [[shape]]
      type = "box"
      material = "film"
      x = [0, 220]
      [[port]]
      name = "=in, 1"
      direction = "+x"
      x = -200
      excite = true
      [[port]]
      name = "sortie é"
      direction = "-x"
      x = 400
      excite = true
      """;

  @TempDir Path folder;

  @BeforeEach
  void writeScene() throws IOException {
    write(SCENE);
    Files.writeString(folder.resolve("film.csv"), "wavelength_nm,n\n1200,3.476\n1600,3.476\n");
  }

  private void write(String scene) throws IOException {
    Files.writeString(folder.resolve("scene.toml"), scene);
  }

  private Path out(String name) {
    return folder.resolve("out").resolve(name);
  }

  @Test
  void aSweepWritesItsFilesAndResumesOnlyWhatIsUnchanged() throws IOException {
    assertThat(Outcome.of(folder, RUN + " --json").succeeded().out())
        .contains(
            "\"wavelengths\":[{\"wavelength_nm\":1312.5,\"converged\":true,\"iterations\":",
            "\"residual\":",
            "\"ms_per_iteration\":");
    List<String> csv = Files.readAllLines(out("spectrum.csv"));
    assertThat(csv.getFirst())
        .isEqualTo(
            "wavelength_nm,converged,\"'=in, 1 from =in, 1\",\"sortie é from =in, 1\",\"'=in, 1 from sortie é\",sortie é from sortie é");
    assertThat(csv.getLast()).startsWith("1550,true,0.002").contains(",0.997");
    List<String> touchstone = Files.readAllLines(out("sparams.s2p"), StandardCharsets.US_ASCII);
    assertThat(touchstone).hasSize(6).contains("! Port[1] = =in, 1", "# GHz S RI R 50");
    double[] first =
        Stream.of(touchstone.get(4).split(" +")).mapToDouble(Double::parseDouble).toArray();
    assertThat(first[0]).isCloseTo(193414.489, within(1e-3));
    assertThat(first[3] * first[3] + first[4] * first[4]).isCloseTo(0.9975, within(2e-4));
    assertThat(Npy.read(out("fields/1312.5/port2/E.npy")).shape()).containsExactly(3, 60, 1, 1);
    if (Plot.obstacle().isEmpty()) {
      Stream.of("geometry.png", "spectrum.png", "convergence.png", "fields/1550/port1/field.png")
          .forEach(name -> assertThat(out(name)).isNotEmptyFile());
    }

    // As if interrupted during the second wavelength. A comment is no change.
    Files.delete(out("state/1550.toml"));
    Files.delete(out("fields/1312.5/port1/H.npy"));
    write("# note\n" + SCENE);
    assertThat(Outcome.of(folder, RUN).succeeded().err()).contains("1 of 2 wavelengths are done");
    assertThat(out("fields/1312.5/port1/H.npy")).doesNotExist();
    assertThat(Files.readAllLines(out("spectrum.csv"))).isEqualTo(csv);

    Outcome.of(folder, RUN + " --tolerance 1e-7").refused("--restart", "tolerance");
    Files.writeString(folder.resolve("film.csv"), "wavelength_nm,n\n1200,3.5\n1600,3.476\n");
    Outcome.of(folder, RUN).refused("--restart", "material tables");
    Files.writeString(out("state/settings.toml"), "format =");
    Outcome.of(folder, RUN).refused("--restart", "damaged");
    assertThat(Files.readAllLines(out("spectrum.csv"))).isEqualTo(csv);

    Files.writeString(out("fields/1550/notes.txt"), "mine");
    write(SCENE.replace("[1550, 1312.5]", "1400").replaceFirst("excite = true", ""));
    Outcome.of(folder, RUN + " --restart").succeeded();
    assertThat(out("fields/1550/notes.txt")).hasContent("mine");
    assertThat(out("fields/1400/E.npy")).exists();
    assertThat(List.of(out("fields/1312.5"), out("sparams.s2p"))).noneMatch(Files::exists);
  }

  @Test
  void extendingSolvesOnlyTheNewWavelengths() throws IOException {
    Outcome.of(folder, RUN).succeeded();
    Files.delete(out("fields/1550/port1/H.npy"));
    write(SCENE.replace("1312.5]", "1312.5, { from = 1400, to = 1550, count = 4 }]"));

    Outcome.of(folder, RUN).refused("other wavelengths", "--extend", "--restart");
    Outcome.of(folder, RUN + " --extend --restart").refused("give one of them");
    assertThat(Outcome.of(folder, RUN + " --extend").succeeded().err())
        .contains("2 of 5 wavelengths are done");
    assertThat(out("fields/1550/port1/H.npy")).doesNotExist();
    List<String> extended = Files.readAllLines(out("spectrum.csv"));
    Outcome.of(folder, RUN + " --restart --no-fields").succeeded();
    assertThat(out("fields")).doesNotExist();
    assertThat(extended).hasSize(6).isEqualTo(Files.readAllLines(out("spectrum.csv")));
  }

  @Test
  void aWavelengthThatFailsLeavesThoseBeforeItStored() throws IOException {
    Files.createDirectories(out("fields/1550/port2/E.npy"));

    Outcome outcome = Outcome.of(folder, RUN);
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).contains("E.npy: is a folder");
    assertThat(Files.readAllLines(out("spectrum.csv")).getLast()).startsWith("1312.5,true,");
  }

  @Test
  void shapesOutsideTheGridGetOneWarning() throws IOException {
    write(SCENE.replace("x = [0, 220]", "x = [0, 20]\nrepeat = { count = 5, x = 300 }"));

    assertThat(Outcome.of(folder, RUN + " --dry-run").succeeded().err())
        .containsOnlyOnce("outside the grid")
        .contains("the shape at x = 600 nm to 620 nm", "nor have 2 more");
  }

  @Test
  void anUnconvergedWavelengthIsFlaggedAndRetried() throws IOException {
    for (int attempt = 0; attempt < 2; attempt++) {
      Outcome outcome = Outcome.of(folder, RUN + " --max-iterations 3 --json");
      assertThat(outcome.status()).isEqualTo(1);
      assertThat(outcome.out())
          .contains(
              "\"converged\":false,\"iterations\":6",
              "\"error\":\"the solve did not converge at 1312.5 nm, 1550 nm");
      assertThat(outcome.err().contains("0 of 2 wavelengths are done")).isEqualTo(attempt == 1);
    }
    assertThat(Files.readAllLines(out("spectrum.csv")).getLast()).startsWith("1550,false,");
    assertThat(out("fields/1550/port1/NOT_CONVERGED.txt")).exists();
    assertThat(out("sparams.s2p")).doesNotExist();
  }

  @Test
  void aDryRunSolvesNothing() throws IOException {
    write(SCENE.replace("step = 20", "step = 50"));
    Outcome outcome = Outcome.of(folder, RUN + " --dry-run").succeeded();
    assertThat(outcome.out()).contains("36 x 1 x 1 cells need", "MiB", "effective index 1.00000");
    assertThat(outcome.err()).contains("warning: the grid is too coarse");
    assertThat(List.of(out("spectrum.csv"), out("fields"), out("state"))).noneMatch(Files::exists);
  }

  @Test
  void faultsAreRefusedBeforeAnythingIsWritten() throws IOException {
    write(SCENE.replace("x = 400", "x = 495"));
    Outcome.of(folder, RUN)
        .refused("scene.toml:17: port 'sortie é' must lie at least 2 cells inside");
    write(SCENE + "mode = 2\n");
    Outcome.of(folder, RUN).refused("scene.toml:17: ", "no guided mode 2");
    write(
        SCENE.replace("[materials.film]", "[materials]\nbackground = \"film\"\n[materials.film]"));
    Outcome.of(folder, RUN).refused("scene.toml:7: 'background' belongs at the top");
    write(SCENE.replace("excite = true", ""));
    Outcome.of(folder, RUN).refused("nothing lights the scene");
    write(SCENE.replace("[materials", "y = [0, 1e5]\nz = [0, 1e5]\n[materials"));
    Outcome.of(folder, RUN).refused("60 x 5020 x 5020", "GiB");
    write(SCENE.replace("[materials", "y = [0, 1e6]\nz = [0, 1e6]\n[materials"));
    Outcome.of(folder, RUN).refused("GiB");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  @Tag("slow")
  void theExamplesGiveTheirFigures() throws IOException {
    assertThat(example("slab")).anyMatch(row -> row.startsWith("1550,true,0.995"));
    assertThat(example("splitter"))
        .anyMatch(row -> row.matches("1500,true,.*,(0\\.48\\d)\\d*,\\1\\d*"));
    assertThat(example("bragg")).anyMatch(row -> row.startsWith("1550,true,0.23"));
    String[] row = example("waveguide").getLast().split(",", -1);
    assertThat(Double.parseDouble(row[3])).isCloseTo(1, within(1e-3));
  }

  private List<String> example(String name) throws IOException {
    Outcome.of(folder, "fdfd ../examples/" + name + ".toml -o @out --restart --device cpu")
        .succeeded();
    return Files.readAllLines(out("spectrum.csv"));
  }
}
