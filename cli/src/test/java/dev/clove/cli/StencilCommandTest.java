package dev.clove.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.formats.HostArray;
import dev.clove.formats.Npy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StencilCommandTest {
  @TempDir Path folder;

  private Outcome run(String stencil, String words) throws IOException {
    Files.writeString(folder.resolve("s.stencil"), stencil);
    return Outcome.of(folder, "stencil @s.stencil " + words + " --device cpu");
  }

  private HostArray saved(String name) throws IOException {
    return Npy.read(folder.resolve(name));
  }

  @Test
  void savesFollowTheNameThroughSwaps() throws IOException {
    Npy.write(folder.resolve("u.npy"), HostArray.of(new double[] {1, 2, 3, 4}, 2, 2));
    Outcome outcome =
        run(
                "v = h * u\nswap u, v\ne = max(u)",
                "u=@u.npy v=zeros:2,2:double h=0.1 --steps 3 --save u=@out.npy")
            .succeeded();
    assertThat(saved("out.npy")).hasToString("float64[2, 2]");
    assertThat(saved("out.npy").getDouble(0)).isEqualTo(0.1 * 0.1 * 0.1);
    assertThat(outcome.out()).contains("e = " + 4 * 0.1 * 0.1 * 0.1);
  }

  @Test
  void reportsAndSavesEverySoManySteps() throws IOException {
    Outcome outcome =
        run("u += 1\ne = sum(u)", "u=zeros:2 --steps 10 --every 4 --save u=@u.npy --json")
            .succeeded();
    assertThat(outcome.out())
        .contains(
            "\"history\":[{\"step\":4,\"reductions\":{\"e\":8.0}},{\"step\":8,\"reductions\":{\"e\":16.0}}]",
            "\"reductions\":{\"e\":20.0}");
    assertThat(saved("u-04.npy").toFloatArray()).containsExactly(4, 4);
    assertThat(saved("u-08.npy").toFloatArray()).containsExactly(8, 8);
    assertThat(saved("u.npy").toFloatArray()).containsExactly(10, 10);
  }

  @Test
  void timingAndEmittingLeaveTheResultAlone() throws IOException {
    Outcome outcome =
        run("u += 1", "u=1,2 --repeat 2 --emit @c --save u=@u.npy --json").succeeded();
    assertThat(outcome.out()).contains("min_ms", "median_ms");
    assertThat(saved("u.npy").toFloatArray()).containsExactly(2, 3);
    assertThat(folder.resolve("c/kernels.cl")).content().contains("kernel void");
    assertThat(folder.resolve("c/launcher.c")).exists();
  }

  @Test
  void aRunThatBlowsUpNamesTheGridAndSavesNothing() throws IOException {
    Outcome outcome = run("u[i=1:] *= 1e10", "u=random:3 --steps 9 --save u=@u.npy");
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err()).contains("the grid 'u' is not finite at [1]");
    assertThat(folder.resolve("u.npy")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      u=zeros:4 v=zeros:4 h=1                  | s.stencil:2:14: u[i + 1] reads 1 to 4 on axis 0
      u=zeros:5 v=zeros:4                      | s.stencil:2:10: 'h' is not bound
      u=zeros:5 v=zeros:4 h=1 g=2              | the stencil does not use 'g'
      u=zeros:5 v=zeros:4 h=1 h=2              | 'h' is given twice
      u=zeros:5 v=zeros:4 h=one                | 'h': expected a number
      u=zeros:5,1,1,1,1 v=zeros:4 h=1          | 'u': a grid has 1 to 4 axes
      u=@none.npy v=zeros:4 h=1                | no such file
      u=zeros:5 v=zeros:4 h=1 --save h=@h.npy  | no grid has that name
      u=zeros:5 v=zeros:4 h=1 --save v=@v.png  | a picture needs the shape
      u=zeros:5 v=zeros:4 h=1 --every 0        | --every needs
      u=zeros:5 v=zeros:4 h=1 --schedule fast  | a schedule is
      """)
  void refuses(String words, String message) throws IOException {
    run("# shift\nv[i=:] = h * u[i+1]", words).refused(message);
  }
}
