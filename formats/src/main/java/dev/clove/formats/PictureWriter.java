package dev.clove.formats;

import dev.clove.formats.Pictures.Depth;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;

/**
 * A picture being written from the top down, in bands of rows. The file appears at {@link
 * #finish()}; closing the writer before that leaves nothing behind.
 */
public final class PictureWriter implements Closeable {
  /** How a picture is stored. Each {@code with} method returns a changed copy. */
  public static final class Options {
    /** 8-bit sRGB RGBA without metadata, and a JPEG quality of 90. */
    public static final Options DEFAULT =
        new Options(Depth.EIGHT_BIT, Channels.RGBA, 90, PictureMetadata.NONE);

    private final Depth depth;
    private final Channels channels;
    private final int quality;
    private final PictureMetadata metadata;

    private Options(Depth depth, Channels channels, int quality, PictureMetadata metadata) {
      this.depth = depth;
      this.channels = channels;
      this.quality = quality;
      this.metadata = metadata;
    }

    /** This depth, or the nearest that the format has. */
    public Options withDepth(Depth depth) {
      return new Options(depth, channels, quality, metadata);
    }

    /**
     * These channels, or the nearest that the format has; CMYK becomes RGB. Without alpha, pixels
     * are flattened on white. Grey is their luminance.
     */
    public Options withChannels(Channels channels) {
      return new Options(depth, channels, quality, metadata);
    }

    /** JPEG's quality, from 1 to 100. */
    public Options withQuality(int quality) {
      if (quality < 1 || quality > 100) {
        throw new IllegalArgumentException("the quality is from 1 to 100, not " + quality);
      }
      return new Options(depth, channels, quality, metadata);
    }

    /** Keeps another picture's colour profile, and its EXIF data with the orientation reset. */
    public Options withMetadata(PictureMetadata metadata) {
      return new Options(depth, channels, quality, metadata);
    }
  }

  private final Path file;
  private final Options options;
  private final Depth depth;
  private final HostArray pixels;
  private long written;

  private PictureWriter(Path file, int width, int height, Options options) {
    this.file = file;
    this.options = options;
    depth = PictureFormat.of(file).map(format -> format.nearest(options.depth)).orElse(Depth.FLOAT);
    pixels = HostArray.zeros(rowType(), height, width, 4);
  }

  /** Starts a .png, .jpg, .tif, .bmp or .npy file. */
  public static PictureWriter create(Path file, int width, int height, Options options)
      throws IOException {
    if (!file.toString().endsWith(".npy")) {
      Pictures.check(file, ElementType.UINT8, height, width, 4);
    }
    OutputFile.check(file);
    return new PictureWriter(file, width, height, options);
  }

  /**
   * The type of row that loses nothing and costs least: {@code UINT8} or {@code UINT16} (sRGB)
   * where the file will hold that, and otherwise {@code FLOAT32} (linear light).
   */
  public ElementType rowType() {
    return switch (depth) {
      case EIGHT_BIT -> ElementType.UINT8;
      case SIXTEEN_BIT -> ElementType.UINT16;
      case FLOAT -> ElementType.FLOAT32;
    };
  }

  /**
   * Appends rows.
   *
   * @param rows count × width × 4 with straight alpha, of {@link #rowType()}
   */
  public void write(HostArray rows) throws IOException {
    pixels.data().asSlice(written).copyFrom(rows.data());
    written += rows.data().byteSize();
  }

  /** Completes the file and puts it in place, once every row is written. */
  public void finish() throws IOException {
    var format = PictureFormat.of(file);
    if (format.isEmpty()) {
      Npy.write(file, pixels);
    } else {
      OutputFile.write(
          file, out -> ImageIoWriter.write(pixels, format.get(), depth, options.quality, out));
    }
  }

  @Override
  public void close() throws IOException {}
}
