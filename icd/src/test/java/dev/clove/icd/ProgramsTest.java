package dev.clove.icd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.clove.formats.Npy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jocl.CL;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Programs and libraries that were written for other platforms. */
@Tag("slow")
class ProgramsTest {
  private static Hosts hosts;

  @BeforeAll
  static void install(@TempDir Path folder) throws Exception {
    hosts = Hosts.in(folder);
  }

  @Test
  void theLaplaceLauncherGivesTheRightResult() throws Exception {
    Path kernels =
        Path.of(System.getProperty("clove.shared", "../../shared"), "kernels").toAbsolutePath();
    assumeTrue(Files.exists(kernels.resolve("laplace7_control.c")), "there is no " + kernels);
    hosts.compile(
        "laplace",
        "-O2",
        hosts.copy("laplace7_main.c"),
        kernels.resolve("laplace7_control.c").toString());
    Hosts.Run run = hosts.run("./laplace", Files.readString(kernels.resolve("laplace7.cl")));
    assertThat(run.succeeded().out()).startsWith("0 of");
  }

  @Test
  void clinfoPrintsNoError() throws Exception {
    assumeTrue(hosts.run("sh", "-c", "command -v clinfo").status() == 0, "there is no clinfo");
    Hosts.Run run = hosts.run("clinfo").succeeded();
    assertThat(run.out()).contains("Clove CPU").doesNotContain("error", "<");
    assertThat(run.err()).isEmpty();
  }

  @Test
  void pyOpenClAgreesWithNumPy() throws Exception {
    assumeTrue(
        hosts.run("sh", "-c", "/usr/bin/python3 -c 'import pyopencl'").status() == 0,
        "there is no PyOpenCL");
    Hosts.Run run =
        hosts.run(
            Map.of("XDG_CACHE_HOME", hosts.folder().toString()),
            "/usr/bin/python3",
            hosts.copy("arrays.py"));
    assertThat(run.succeeded().out()).isEqualTo("agrees\n");
  }

  @Test
  void joclComputesInItsOwnJvmWhileThatCollectsGarbage() throws Exception {
    Path jocl = Path.of(CL.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    Hosts.Run run =
        hosts.run(
            Hosts.JAVA,
            "-XX:+UseG1GC",
            "-Xmx64m",
            "-Djava.io.tmpdir=" + hosts.folder(),
            "-cp",
            jocl.toString(),
            hosts.copy("JoclHost.java"));
    assertThat(run.succeeded().out()).isEqualTo("[190, 191, 192, 193]\n");
    assertThat(run.err()).doesNotContain("-XX:+UseG1GC");
  }

  /**
   * Falling back to C is silent, so the listing has to show the operation's kernel. With tiers it
   * shows only kernels that have run for long enough.
   */
  @ParameterizedTest
  @CsvSource({
    "box-blur, kernel_blur_hor",
    "brightness-contrast contrast=1.5, gegl_brightness_contrast",
    "vignette, vignette_cl"
  })
  void geglsKernelsMatchItsCPath(String operation, String kernel) throws Exception {
    assumeTrue(hosts.run("sh", "-c", "command -v gegl").status() == 0, "there is no gegl");
    Rendering inC = gegl(operation, "no", false);
    Rendering optimised = gegl(operation, "cpu", false);
    assertThat(inC.listed()).isEmpty();
    assertThat(optimised.listed()).contains("kernel " + kernel);
    assertThat(optimised.pixels()).isNotEmpty().containsExactly(inC.pixels(), within(1e-5f));
    assertThat(gegl(operation, "cpu", true).pixels()).containsExactly(optimised.pixels());
  }

  private record Rendering(float[] pixels, List<String> listed) {}

  private static Rendering gegl(String operation, String device, boolean tiered) throws Exception {
    String picture = Path.of("../examples/julia.png").toAbsolutePath().toString();
    Map<String, String> variables =
        Map.of(
            "GEGL_USE_OPENCL",
            device,
            "CLOVE_TIERED",
            String.valueOf(tiered),
            "CLOVE_JAVA_OPTS",
            "-Dclove.listing=true");
    Path result = hosts.folder().resolve("out.npy");
    Files.deleteIfExists(result);
    Hosts.Run run =
        hosts
            .run(variables, "sh", "-c", "gegl \"$0\" -o out.npy -- $1", picture, operation)
            .succeeded();
    return new Rendering(
        Npy.read(result).toFloatArray(),
        run.err().lines().filter(line -> line.startsWith("kernel ")).toList());
  }
}
