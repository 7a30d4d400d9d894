package dev.clove.spark.cli;

import dev.clove.formats.ElementType;
import dev.clove.formats.HostArray;
import dev.clove.formats.Pictures;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** Files for the image and stencil commands, and a way to compare what they write. */
final class Samples {
  static final String HEAT =
      """
      boundary u = periodic
      init:
      u[i=:, j=:] += exp(-((i - 30)**2 + (j - 20)**2) / 80)
      step:
      u[i=1:-1, j=1:-1] += h * (u[i-1,j] + u[i+1,j] + u[i,j-1] + u[i,j+1] - 4*u[i,j]) + 1e-4 * t
      peak = max(u)
      """;

  private Samples() {}

  /** A picture of 8-bit noise that keeps away from black and white. */
  static void noise(Path file, int width, int height, int channels) throws IOException {
    var bytes = new byte[width * height * channels];
    var random = new Random(file.getFileName().toString().hashCode());
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) (40 + random.nextInt(100) + 100L * i / bytes.length);
    }
    Files.createDirectories(file.getParent());
    Pictures.write(
        file,
        HostArray.of(ElementType.UINT8, MemorySegment.ofArray(bytes), height, width, channels));
  }

  /** All that is in a folder, hidden or not, with each file's length and checksum. */
  static Map<String, String> contents(Path folder) throws IOException {
    Map<String, String> contents = new TreeMap<>();
    List<Path> files;
    try (Stream<Path> all = Files.list(folder)) {
      files = all.toList();
    }
    for (Path file : files) {
      var sum = new CRC32();
      sum.update(Files.isDirectory(file) ? new byte[0] : Files.readAllBytes(file));
      contents.put(
          file.getFileName().toString(),
          Files.size(file) + " " + HexFormat.of().toHexDigits(sum.getValue()));
    }
    return contents;
  }
}
