package dev.clove.formats;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Path;

/**
 * Picture files as arrays of height × width × 4: red, green, blue and straight alpha, turned
 * upright by their EXIF orientation. PNG, JPEG, TIFF, BMP and GIF are read, whatever their name;
 * all but GIF are written, chosen by the extension. {@link PictureReader} and {@link PictureWriter}
 * do the same in bands of rows.
 */
public final class Pictures {
  /** How samples are stored: integers with the sRGB curve, or floats as linear light. */
  public enum Depth {
    /** Integers up to 255. */
    EIGHT_BIT(ElementType.UINT8),
    /** Integers up to 65,535. */
    SIXTEEN_BIT(ElementType.UINT16),
    /** 32-bit floats, where 1 is full scale. */
    FLOAT(ElementType.FLOAT32);

    private final ElementType type;

    Depth(ElementType type) {
      this.type = type;
    }

    static Depth holding(int bits) {
      return bits <= 8 ? EIGHT_BIT : bits <= 16 ? SIXTEEN_BIT : FLOAT;
    }

    ElementType type() {
      return type;
    }

    int bytes() {
      return type.bytes();
    }

    boolean isWide() {
      return this == SIXTEEN_BIT;
    }

    int maxLevel() {
      return isWide() ? 65535 : 255;
    }
  }

  /** The most pixels that are read into one array. */
  private static final long MAX_WHOLE_PIXELS = 1L << 29;

  private Pictures() {}

  /** The greatest width or height of a picture. Larger ones are refused from their header. */
  public static int maxSide() {
    return 1 << 20;
  }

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
    try (var reader = PictureReader.open(file)) {
      HostArray pixels = allocate(file, reader, arena, ElementType.FLOAT32);
      reader.read(0, pixels);
      return pixels;
    }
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
    try (var reader = PictureReader.open(file)) {
      HostArray pixels = allocate(file, reader, arena, ElementType.UINT8);
      reader.readStored(0, pixels);
      return pixels;
    }
  }

  private static HostArray allocate(Path file, PictureReader reader, Arena arena, ElementType type)
      throws FormatException {
    if ((long) reader.width() * reader.height() > MAX_WHOLE_PIXELS) {
      throw new FormatException(
          file,
          "is %s x %s pixels; at most 2^29 are read whole"
              .formatted(reader.width(), reader.height()));
    }
    return HostArray.zeros(arena, type, reader.height(), reader.width(), 4);
  }

  /** Whether the extension is that of a format which {@link #write} knows. */
  public static boolean canWrite(Path file) {
    return PictureFormat.of(file).filter(format -> format != PictureFormat.NPY).isPresent();
  }

  /** Throws now if an array of this type and shape could not be written to {@code file}. */
  public static void check(Path file, ElementType type, long... shape) throws IOException {
    format(file);
    format(file, type, shape);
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
    Layout layout = ArrayRows.of(pixels).layout();
    var options =
        PictureWriter.Options.standard().withDepth(depth).withChannels(layout.format().channels());
    try (var writer = PictureWriter.create(file, layout.width(), layout.height(), options)) {
      writer.write(pixels);
      writer.finish();
    }
  }

  /** The format of an array's pixels, if it is a picture. */
  static PixelFormat format(Path file, ElementType type, long[] shape) throws FormatException {
    try {
      PixelFormat format = ArrayRows.format(type, shape);
      Layout.checkSize(file, shape[1], shape[0]);
      return format;
    } catch (IllegalArgumentException e) {
      throw new FormatException(file, String.valueOf(e.getMessage()), e);
    }
  }

  private static PictureFormat format(Path file) throws FormatException {
    return PictureFormat.of(file)
        .filter(format -> format != PictureFormat.NPY)
        .orElseThrow(
            () -> new FormatException(file, "a picture's name ends in .png, .jpg, .tif or .bmp"));
  }
}
