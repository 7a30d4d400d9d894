package dev.clove.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.Buffer;
import dev.clove.Device;
import dev.clove.Kernel;
import dev.clove.Range;
import dev.clove.Scalar;
import dev.clove.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** However the JIT is set up, launches are right and stop counting as cold. */
@Tag("slow")
class JvmOptionsTest {
  /** Launches until three in a row are warm, and prints how many elements are wrong. */
  static final class Warmer {
    private static final int ITEMS = 20_000;

    private Warmer() {}

    public static void main(String[] arguments) throws InterruptedException {
      String source =
          "kernel void f(global int *out, int n) { int i = get_global_id(0); if (i < n) out[i]++; }";
      try (Device device = Device.open("cpu");
          Buffer out = device.buffer(Scalar.INT, ITEMS - 3)) {
        Kernel kernel = device.compile(Source.of(source)).kernel();
        int launches = 0;
        for (int warm = 0; warm < 3; launches++) {
          Duration cold = device.coldTime();
          kernel.launch(Range.of(ITEMS), out, ITEMS - 3).await();
          warm = device.coldTime().equals(cold) ? warm + 1 : 0;
          Thread.sleep(launches > 10_000 ? 5 : 0);
        }
        int all = launches;
        System.out.println(
            Arrays.stream(out.toIntArray()).filter(n -> n != all).count() + " wrong");
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "-Xint, -Xint",
    "-XX:TieredStopAtLevel=3, does not take it",
    "-XX:-TieredCompilation,",
    "-Xbatch,",
    "-XX:ActiveProcessorCount=1,"
  })
  void launchesSettle(String option, String warning, @TempDir Path folder)
      throws IOException, InterruptedException {
    Path log = folder.resolve("log");
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                option,
                "--add-modules=jdk.incubator.vector",
                "-cp",
                System.getProperty("java.class.path"),
                Warmer.class.getName())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      assertThat(child.waitFor(Duration.ofMinutes(5))).isTrue();
    } finally {
      child.destroyForcibly();
    }
    String output = Files.readString(log);
    assertThat(output.lines()).contains("0 wrong");
    if (warning == null) {
      assertThat(output).doesNotContain("slower");
    } else {
      assertThat(output).contains(warning);
    }
  }
}
