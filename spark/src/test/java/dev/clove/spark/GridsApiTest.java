package dev.clove.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clove.Scalar;
import dev.clove.formats.Npy;
import dev.clove.imaging.Graph;
import dev.clove.stencil.Stencil;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GridsApiTest {
  @TempDir Path folder;

  @Test
  void aStencilGoesOnWithAnotherScalar() throws IOException {
    Stencil stencil = Stencil.parse("u[i=1:] = u[i-1] + h; total += sum(u)");
    var bindings = Map.of("u", GridSource.zeros(Scalar.DOUBLE, 5), "h", 1, "total", 100);
    Path file = folder.resolve("u.npy");
    DistributedStencil run =
        SparkStencils.on(Sessions.local()).withBlocks(2).start(stencil, bindings);
    try (run) {
      run.step(2);
      run.set("h", 10);
      run.step(1);
      run.save("u", file.toString());
      assertThat(run.results()).containsExactly(Map.entry("total", 100.0 + 4 + 7 + 45));
      assertThat(run.traffic().rounds()).isEqualTo(2);
    }
    assertThat(Npy.read(file).toDoubleArray()).containsExactly(0, 10, 11, 12, 12);
    assertThatThrownBy(() -> run.step(1)).isInstanceOf(IllegalStateException.class);
  }

  @Test
  void outcomesComeInTheOrderOfTheirJobs() throws IOException {
    Graph pixel = Graph.of(1, 1, new float[] {0.5f, 0.25f, 0, 1});
    List<SparkImages.Outcome> outcomes =
        SparkImages.on(Sessions.local())
            .saveAll(
                List.of(
                    new SparkImages.Job(SparkImages.load(folder + "/none.png"), folder + "/a.npy"),
                    new SparkImages.Job(pixel, folder + "/b.npy")));
    assertThat(outcomes.getFirst())
        .isEqualTo(new SparkImages.Failed(0, folder + "/none.png: no such file"));
    assertThat(outcomes.getLast()).isInstanceOf(SparkImages.Written.class);
    assertThat(folder.toFile().list()).containsExactly("b.npy");
    assertThat(Npy.read(folder.resolve("b.npy")).toFloatArray()).containsExactly(0.5f, 0.25f, 0, 1);
  }

  @Test
  void aJobWhoseFolderCannotBeWrittenFailsAlone() throws IOException {
    Graph pixel = Graph.of(1, 1, new float[] {0.5f, 0.25f, 0, 1});
    Path file = Files.createFile(folder.resolve("file"));
    List<SparkImages.Outcome> outcomes =
        SparkImages.on(Sessions.local())
            .saveAll(
                List.of(
                    new SparkImages.Job(pixel, file + "/a.npy"),
                    new SparkImages.Job(pixel, folder + "/b.npy")));
    assertThat(outcomes).extracting(SparkImages.Outcome::index).containsExactly(0, 1);
    assertThat(outcomes.getFirst())
        .isInstanceOfSatisfying(
            SparkImages.Failed.class,
            failed ->
                assertThat(failed.message())
                    .startsWith(file + "/a.npy: ")
                    .doesNotContain(".clove-"));
    assertThat(outcomes.getLast()).isInstanceOf(SparkImages.Written.class);
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("file", "b.npy");
  }
}
