package dev.clove.formats;

import dev.clove.formats.Pictures.Depth;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The formats that can be written. JPEG and BMP are also ImageIO's names. */
enum PictureFormat {
  PNG(Depth.SIXTEEN_BIT, ".png"),
  JPEG(Depth.EIGHT_BIT, ".jpg", ".jpeg"),
  TIFF(Depth.FLOAT, ".tif", ".tiff"),
  BMP(Depth.EIGHT_BIT, ".bmp"),
  NPY(Depth.FLOAT, ".npy");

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
    return this != NPY && holds(depth) ? depth : deepest;
  }

  Channels nearest(Channels channels) {
    boolean alpha = channels.hasAlpha() && (this == PNG || this == TIFF);
    return this == NPY ? Channels.RGBA : Channels.of(Math.min(3, channels.colors()), alpha);
  }

  boolean hasMetadata() {
    return this != BMP && this != NPY;
  }
}
