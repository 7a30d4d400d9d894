package dev.clove.imaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.Raster;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;

/** The {@code gegl} program, which is the reference for the operations. */
final class Gegl {
  /** GEGL encodes a TIFF as sRGB, unless it is told that the linear values are sRGB already. */
  private static final List<String> AS_FLOATS =
      List.of(
          "convert-format",
          "format=RGBA float",
          "cast-format",
          "input-format=RGBA float",
          "output-format=R'G'B'A float");

  private Gegl() {}

  static boolean isInstalled() {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
        .anyMatch(folder -> Files.isExecutable(Path.of(folder, "gegl")));
  }

  /** Linear light and straight alpha. */
  static Raster run(List<String> chain, Path folder) throws IOException, InterruptedException {
    Path picture = Files.createTempFile(folder, "result", ".tif");
    Path log = Files.createTempFile(folder, "log", ".txt");
    List<String> command = new ArrayList<>(List.of("gegl", "-o", picture.toString(), "--"));
    command.addAll(chain);
    command.addAll(AS_FLOATS);
    var builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder.environment().put("BABL_TOLERANCE", "0");
    builder.environment().put("GEGL_THREADS", "1");
    builder.environment().put("GEGL_SWAP", "RAM");
    // Its edge-sobel is wrong along the edges of the pieces that it renders.
    builder.environment().put("GEGL_CHUNK_SIZE", "16000000");
    assertThat(builder.start().waitFor()).isZero();
    assertThat(Files.readString(log)).doesNotContainPattern("(?i)error|no such|suggest|parsing");
    // Other readers than the JDK's clip floats to [0, 1].
    ImageReader reader =
        Stream.generate(ImageIO.getImageReadersByFormatName("tiff")::next)
            .filter(each -> each.getClass().getModule().equals(ImageIO.class.getModule()))
            .findFirst()
            .orElseThrow();
    try (var in = ImageIO.createImageInputStream(picture.toFile())) {
      reader.setInput(in);
      return reader.read(0).getRaster();
    }
  }
}
