package dev.clove.imaging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.clove.Device;
import dev.clove.DeviceChoice;
import dev.clove.Source;
import dev.clove.formats.Pictures.Depth;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Those of GEGL's reference compositions that use only our operations and formats, judged by its
 * own program. {@code GEGL_CHECKOUT} names a checkout of GEGL's repository.
 */
@Tag("slow")
class GeglCompositionsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "affine-with-negative.png", "checkerboard.png", "colors.png", "composite-transform.png",
        "convolve1.png", "convolve2.png", "gamma.png", "hdr-color.little-endian.gegl",
        "posterize.png", "rectangles.png", "rgb-params.little-endian.gegl", "rotate.png",
        "simple-scale.png", "stretch-contrast.png", "tiff-load.png", "transform.png"
      })
  void matches(String reference, @TempDir Path folder) throws Exception {
    String checkout = System.getenv("GEGL_CHECKOUT");
    assumeTrue(checkout != null, "GEGL_CHECKOUT does not name a checkout of GEGL");
    assumeTrue(Gegl.isInstalled(), "the gegl program is not installed");
    Path compositions = Path.of(checkout, "tests", "compositions").toAbsolutePath();
    Graph graph = Graph.read(compositions.resolve(reference.replaceFirst("\\..*", ".xml")));
    boolean floats = reference.endsWith(".gegl");
    Path ours = folder.resolve(floats ? "ours.tif" : "ours.png");
    try (Device device = Device.open(DeviceChoice.named("cpu"))) {
      // GEGL takes the floats of a TIFF as sRGB, and those references are brighter than white.
      Filter encode =
          Filter.of(
              Source.of(
                  """
                  float4 f(PASS, int x, int y) {
                    float4 c = READ(x, y);
                    float4 srgb = c > 0.0031308f ? 1.055f * pow(c, 1 / 2.4f) - 0.055f : 12.92f * c;
                    return (float4)(srgb.xyz, c.w);
                  }"""),
              "f",
              0);
      Renderer.on(device)
          .save(
              floats ? graph.apply(encode) : graph,
              ours,
              kept -> floats ? kept.withDepth(Depth.FLOAT) : kept);
    }
    Process judge =
        new ProcessBuilder(
                "gegl-imgcmp",
                compositions.resolve("reference/" + reference).toString(),
                ours.toString())
            .redirectErrorStream(true)
            .start();
    String verdict = new String(judge.getInputStream().readAllBytes(), UTF_8);
    assertThat(judge.waitFor()).as(verdict).isZero();
  }
}
