package dev.clove.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.clove.formats.Npy;
import dev.clove.formats.Pictures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the examples as their own comments and the README say to. */
class ExamplesTest {
  private static final Path EXAMPLES = Outcome.PROJECT.resolve("examples");

  @TempDir Path folder;

  private void runAsWrittenIn(Path file, String more) throws IOException {
    String line =
        Files.readString(file)
            .replace("\\\n", "")
            .lines()
            .filter(text -> text.contains("./clove run"))
            .findFirst()
            .orElseThrow();
    String words =
        line.replaceFirst(".*\\./clove ", "")
            .replaceAll(" +", " ")
            .replace("examples/", "../examples/")
            .replace("--save out=", "--save out=@");
    Outcome.of(folder, words + " --device cpu" + more).succeeded();
  }

  @Test
  void theReadmesFirstCommandBlursThePicture() throws IOException {
    runAsWrittenIn(Outcome.PROJECT.resolve("README.md"), " --save out=@out.npy");
    assertThat(Pictures.readBytes(folder.resolve("blurred.png")).shape())
        .containsExactly(240, 320, 4);
    float[] in = Pictures.readLinear(EXAMPLES.resolve("julia.png")).toFloatArray();
    float[] out = Npy.read(folder.resolve("out.npy")).toFloatArray();
    for (int i = 0; i < out.length; i += 101) {
      double sum = 0;
      double total = 0;
      for (int dy = -6; dy <= 6; dy++) {
        for (int dx = -6; dx <= 6; dx++) {
          int pixel =
              Math.clamp(i / 4 / 320 + dy, 0, 239) * 320 + Math.clamp(i / 4 % 320 + dx, 0, 319);
          double weight = Math.exp(-(dx * dx + dy * dy) / 8.0);
          sum += weight * in[4 * pixel + i % 4];
          total += weight;
        }
      }
      assertThat((double) out[i]).isCloseTo(sum / total, within(1e-5));
    }
  }

  @Test
  void juliaDrawsThePicture() throws IOException {
    runAsWrittenIn(EXAMPLES.resolve("julia.cl"), "");
    float[] drawn = Pictures.readBytes(folder.resolve("julia.png")).toFloatArray();
    float[] kept = Pictures.readBytes(EXAMPLES.resolve("julia.png")).toFloatArray();
    // Near the set, the last bit of a product decides the colour.
    assertThat(
            IntStream.range(0, kept.length).filter(i -> Math.abs(drawn[i] - kept[i]) > 1).count())
        .isLessThan(kept.length / 20);
  }

  @Test
  void theKernelTestsPass() {
    assertThat(Outcome.of(EXAMPLES, "test @ --device cpu").succeeded().out())
        .isEqualTo("3 passed, 0 failed, 0 skipped\n");
  }

  @Test
  void theJavaProgramRuns() throws Exception {
    Outcome outcome = Outcome.of(folder, Outcome.java(EXAMPLES.resolve("Saxpy.java").toString()));
    assertThat(outcome.succeeded().out()).isEqualToIgnoringNewLines("[12.0, 24.0, 36.0]");
  }
}
