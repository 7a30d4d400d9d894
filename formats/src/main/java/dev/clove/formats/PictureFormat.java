package dev.clove.formats;

import dev.clove.formats.Pictures.Depth;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The formats that can be written. Each constant's name is ImageIO's. */
enum PictureFormat {
  PNG(Depth.SIXTEEN_BIT, ".png"),
  JPEG(Depth.EIGHT_BIT, ".jpg", ".jpeg"),
  TIFF(Depth.FLOAT, ".tif", ".tiff"),
  BMP(Depth.EIGHT_BIT, ".bmp");

  private final Depth deepest;
  private final List<String> extensions;

  PictureFormat(Depth deepest, String... extensions) {
    this.deepest = deepest;
    this.extensions = List.of(extensions);
  }

  static Optional<PictureFormat> of(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    return Arrays.stream(values())
        .filter(format -> format.extensions.stream().anyMatch(name::endsWith))
        .findFirst();
  }

  boolean holds(Depth depth) {
    return depth.compareTo(deepest) <= 0;
  }

  Depth nearest(Depth depth) {
    return holds(depth) ? depth : deepest;
  }

  boolean hasAlpha() {
    return this == PNG || this == TIFF;
  }
}
