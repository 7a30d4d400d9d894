package dev.clove.imaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import javax.imageio.ImageIO;

/** Chains that cover every operation, and the pictures of noise that they load. */
final class SampleChains {
  private final Path folder;

  SampleChains(Path folder) throws IOException {
    this.folder = folder;
    noise("A", 37, 29, 8);
    noise("B", 23, 34, 8);
    noise("DEEP", 21, 17, 16);
    noise("OPAQUE", 31, 19, 8);
  }

  static List<String> chains() throws IOException {
    try (InputStream in = SampleChains.class.getResourceAsStream("gegl-chains.txt")) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("#"))
          .toList();
    }
  }

  static double premultiplied(float[] rgba, int index) {
    return index % 4 == 3 ? rgba[index] : rgba[index] * rgba[index | 3];
  }

  Stream<String> words(String chain) {
    return Stream.of(chain.split(" ", -1))
        .flatMap(
            word ->
                switch (word) {
                  case "A", "B", "DEEP", "OPAQUE" ->
                      Stream.of("load", "path=" + folder.resolve(word + ".png"));
                  case "WIDE" -> words("A levels out-low=-0.5 out-high=1.5");
                  case "ROOMY" ->
                      words("A over aux=[ rectangle x=75 y=65 width=1 height=1 color=none ]");
                  default -> Stream.of(word);
                });
  }

  private void noise(String name, int width, int height, int bits) throws IOException {
    var model =
        new ComponentColorModel(
            ColorSpace.getInstance(ColorSpace.CS_sRGB),
            true,
            false,
            Transparency.TRANSLUCENT,
            bits == 8 ? DataBuffer.TYPE_BYTE : DataBuffer.TYPE_USHORT);
    var random = new Random(width);
    int top = (1 << bits) - 1;
    int[] samples = random.ints(4L * width * height, 0, top + 1).toArray();
    for (int i = 3; i < samples.length; i += 4) {
      // A quarter of the pixels are transparent, and a quarter opaque.
      samples[i] = name.equals("OPAQUE") ? top : Math.clamp(2L * samples[i] - top / 2, 0, top);
    }
    var raster = model.createCompatibleWritableRaster(width, height);
    raster.setPixels(0, 0, width, height, samples);
    ImageIO.write(
        new BufferedImage(model, raster, false, null),
        "png",
        folder.resolve(name + ".png").toFile());
  }
}
