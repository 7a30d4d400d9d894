package dev.clove.formats;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Path;

/**
 * Picture files as arrays of height × width × 4: red, green, blue and straight alpha, turned
 * upright by their EXIF orientation. PNG, JPEG, TIFF, BMP and GIF are read, whatever their name;
 * all but GIF are written, chosen by the extension.
 */
public final class Pictures {
  /** How samples are stored: integers with the sRGB curve, or floats as linear light. */
  public enum Depth {
    EIGHT_BIT,
    SIXTEEN_BIT,
    FLOAT
  }

  private Pictures() {}

  /**
   * Reads {@code float32} linear light with sRGB's primaries. An embedded profile is applied, and
   * colours outside sRGB come out below 0 or above 1. Without a profile, integer samples are taken
   * as sRGB and floats as linear.
   */
  public static HostArray readLinear(Path file) throws IOException {
    return readLinear(file, Arena.ofAuto());
  }

  /** As {@link #readLinear(Path)}, into memory that lives as long as {@code arena}. */
  public static HostArray readLinear(Path file, Arena arena) throws IOException {
    return ImageIoReader.read(file).toLinear(arena);
  }

  /**
   * Reads the stored samples as {@code uint8}, with no curve or profile applied. Deeper integers
   * are rounded to 8 bits; CMYK and floats, which have no such bytes, are converted to sRGB.
   */
  public static HostArray readBytes(Path file) throws IOException {
    return readBytes(file, Arena.ofAuto());
  }

  /** As {@link #readBytes(Path)}, into memory that lives as long as {@code arena}. */
  public static HostArray readBytes(Path file, Arena arena) throws IOException {
    return ImageIoReader.read(file).toBytes(arena);
  }

  /** Whether the extension is that of a format which {@link #write} knows. */
  public static boolean canWrite(Path file) {
    return PictureFormat.of(file).isPresent();
  }

  /** Throws now if an array of this type and shape could not be written to {@code file}. */
  public static void check(Path file, ElementType type, long... shape) throws IOException {
    format(file);
    boolean channels = shape.length == 2 || (shape.length == 3 && shape[2] >= 1 && shape[2] <= 4);
    if (!channels || shape[0] < 1 || shape[1] < 1) {
      throw new FormatException(
          file,
          "a picture needs the shape height,width with up to 4 channels, not "
              + HostArray.describe(shape));
    }
    if (type.isComplex()
        || (type.isInteger() && type != ElementType.UINT8 && type != ElementType.UINT16)) {
      throw new FormatException(file, "a picture needs floats, uint8 or uint16, not " + type);
    }
    if (HostArray.bytes(ElementType.UINT8, shape) >= Integer.MAX_VALUE) {
      throw new FormatException(file, "a picture holds fewer than 2^31 samples");
    }
    OutputFile.check(file);
  }

  /**
   * Writes a picture, whole or not at all. {@code uint16} keeps its depth in PNG and TIFF, and
   * floats keep theirs in TIFF; everything else is stored in 8 bits.
   *
   * @param pixels height × width for grey, or with a last axis of grey, grey and alpha, RGB or
   *     RGBA. Floats are linear light; {@code uint8} and {@code uint16} are sRGB. Formats without
   *     alpha are flattened on white.
   */
  public static void write(Path file, HostArray pixels) throws IOException {
    Depth own =
        switch (pixels.type()) {
          case UINT8 -> Depth.EIGHT_BIT;
          case UINT16 -> Depth.SIXTEEN_BIT;
          default -> Depth.FLOAT;
        };
    write(file, pixels, format(file).holds(own) ? own : Depth.EIGHT_BIT);
  }

  /** As {@link #write(Path, HostArray)}, at a given depth. */
  public static void write(Path file, HostArray pixels, Depth depth) throws IOException {
    check(file, pixels.type(), pixels.shape());
    PictureFormat format = format(file);
    if (!format.holds(depth)) {
      throw new FormatException(file, format + " cannot store the depth " + depth);
    }
    OutputFile.write(file, out -> ImageIoWriter.write(pixels, format, depth, 90, out));
  }

  private static PictureFormat format(Path file) throws FormatException {
    return PictureFormat.of(file)
        .orElseThrow(
            () -> new FormatException(file, "a picture's name ends in .png, .jpg, .tif or .bmp"));
  }
}
