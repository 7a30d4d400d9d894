package dev.clove.spark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.fdfd.Settings;
import dev.clove.fdfd.scene.SceneFile;
import dev.clove.formats.HostArray;
import dev.clove.formats.Npy;
import dev.clove.spark.RemoteFileSystem;
import dev.clove.spark.Sessions;
import dev.clove.spark.SparkSweeps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkFdfdTest {
  private final SparkSession spark = Sessions.local();

  @TempDir Path folder;

  @BeforeEach
  void writeScene() throws IOException {
    SweepFiles.writeScene(folder, "[1550, 1312.5]");
  }

  /** Runs a line both ways, into the folders {@code one} and {@code many}. */
  private Outcome both(String line, String many) throws IOException {
    Outcome local = Outcome.local(folder, line + " --device cpu -o @one");
    Outcome spread = Outcome.on(spark, folder, line + " -o " + many);
    assertThat(spread.status()).as(spread.err()).isEqualTo(local.status());
    assertThat(timeless(spread.out())).as(spread.err()).isEqualTo(timeless(local.out()));
    SweepFiles.assertSame(folder.resolve("many"), folder.resolve("one"));
    return spread;
  }

  private static String timeless(String report) {
    return report.replaceAll("\"ms_per_iteration\":[^,}]*|; .* an iteration|\"error\":.*", "");
  }

  @Test
  void aSweepGivesTheLocalFilesAndResumesAsItDoes() throws IOException {
    assertThat(both("fdfd @scene.toml --json", "@many").succeeded().out())
        .contains("\"device\":\"cpu\"", "\"converged\":true");
    Files.delete(folder.resolve("one/state/1312.5.toml"));
    Files.delete(folder.resolve("many/state/1312.5.toml"));
    assertThat(both("fdfd @scene.toml", "@many").err()).contains("1 of 2 wavelengths are done");
    Outcome.on(spark, folder, "fdfd @scene.toml -o @many --tolerance 1e-7").refused("--restart");

    var scene = SceneFile.read(folder.resolve("scene.toml")).scene();
    SparkSweeps sweeps = SparkSweeps.on(spark);
    assertThat(sweeps.solve(scene, Settings.standard()).responses().getLast().s("out", "in"))
        .isEqualTo(
            sweeps
                .resume(scene, Settings.standard(), folder.resolve("one").toString())
                .responses()
                .getLast()
                .s("out", "in"));

    var finer = scene.withWavelengths(List.of(1312.5, 1400.0, 1550.0));
    assertThat(
            sweeps
                .extend(finer, Settings.standard(), folder.resolve("one").toString())
                .wavelengths())
        .containsExactly(1312.5, 1400, 1550);
  }

  @Test
  void unconvergedFieldsAreMarkedAndContinuedOnAnyFileSystem() throws IOException {
    String url = RemoteFileSystem.url(spark, folder.resolve("many"));
    Path mark = folder.resolve("many/fields/1550/port1/NOT_CONVERGED.txt");
    assertThat(both("fdfd @scene.toml --max-iterations 3", url).status()).isEqualTo(1);
    assertThat(both("fdfd @scene.toml --max-iterations 3", url).err())
        .contains("did not converge at 1312.5 nm, 1550 nm");
    assertThat(mark).exists();
    SweepFiles.writeScene(folder, "1400");
    both("fdfd @scene.toml --restart", url).succeeded();
    assertThat(mark.getParent().getParent()).doesNotExist();

    SweepFiles.writeScene(folder, "[1400, 1450]");
    both("fdfd @scene.toml --extend --no-fields", url).succeeded();
    assertThat(folder.resolve("many/spectrum.csv")).content().contains("1400,true", "1450,true");
    assertThat(folder.resolve("many/fields/1450")).doesNotExist();
  }

  @Test
  void arraysAreSolvedOnAnExecutor() throws IOException {
    Path arrays = Files.createDirectory(folder.resolve("arrays"));
    for (String name : new String[] {"e_x", "h_x", "e_y", "h_y", "e_z", "h_z"}) {
      int cells = name.endsWith("x") ? 12 : 1;
      Npy.write(arrays.resolve("dx_" + name + ".npy"), HostArray.of(filled(cells, 0.5), cells));
    }
    double[] current = new double[36];
    current[17] = 1;
    Npy.write(arrays.resolve("epsilon.npy"), HostArray.of(filled(36, 2), 3, 12, 1, 1));
    Npy.write(arrays.resolve("J.npy"), HostArray.of(current, 3, 12, 1, 1));
    String line = "fdfd @arrays --omega 1,-0.1";
    assertThat(both(line + " --max-iterations 1", "@many").status()).isEqualTo(1);
    Files.copy(folder.resolve("many/E.npy"), folder.resolve("guess.npy"));
    both(line + " --guess @guess.npy", "@many").succeeded();
    assertThat(folder.resolve("many/NOT_CONVERGED.txt")).doesNotExist();
    Files.delete(arrays.resolve("J.npy"));
    Outcome.on(spark, folder, line + " -o @many").refused("J.npy: no such file");
  }

  private static double[] filled(int length, double value) {
    double[] values = new double[length];
    Arrays.fill(values, value);
    return values;
  }

  @Test
  void faultsAreRefusedBeforeAnythingIsWritten() throws IOException {
    String line = "fdfd @scene.toml -o @many";
    Outcome.on(spark, folder, line + " --device gpu:99").refused("there is no device 'gpu:99'");
    Outcome.on(spark, folder, line + " --device abacus").refused("unknown device 'abacus'");
    Path scene = folder.resolve("scene.toml");
    Files.writeString(scene, Files.readString(scene) + "grid.y = [0, 1e5]\ngrid.z = [0, 1e5]\n");
    Outcome.on(spark, folder, line).refused("60 x 5020 x 5020", "GiB");
    assertThat(folder.resolve("many")).doesNotExist();
  }
}
