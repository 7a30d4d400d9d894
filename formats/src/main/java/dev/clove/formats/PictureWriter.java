package dev.clove.formats;

import com.twelvemonkeys.imageio.metadata.jpeg.JPEG;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import dev.clove.formats.Pictures.Depth;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A picture being written from the top down, in bands of rows. The file appears at {@link
 * #finish()}; closing the writer before that leaves nothing behind.
 */
public final class PictureWriter implements Closeable {
  /** How a picture is stored. Each {@code with} method returns a changed copy. */
  public static final class Options {
    private final Depth depth;
    private final Channels channels;
    private final int quality;
    private final boolean compressed;
    private final PictureMetadata metadata;

    private Options(
        Depth depth, Channels channels, int quality, boolean compressed, PictureMetadata metadata) {
      this.depth = depth;
      this.channels = channels;
      this.quality = quality;
      this.compressed = compressed;
      this.metadata = metadata;
    }

    /** 8-bit sRGB RGBA without metadata or compression, and a JPEG quality of 90. */
    public static Options standard() {
      return new Options(Depth.EIGHT_BIT, Channels.RGBA, 90, false, PictureMetadata.NONE);
    }

    /** This depth, or the nearest that the format has. */
    public Options withDepth(Depth depth) {
      return new Options(depth, channels, quality, compressed, metadata);
    }

    /**
     * These channels, or the nearest that the format has; CMYK becomes RGB. Without alpha, pixels
     * are flattened on white. Grey is their luminance.
     */
    public Options withChannels(Channels channels) {
      return new Options(depth, channels, quality, compressed, metadata);
    }

    /** JPEG's quality, from 1 to 100. Below 90, colour has half the resolution. */
    public Options withQuality(int quality) {
      if (quality < 1 || quality > 100) {
        throw new IllegalArgumentException("the quality is from 1 to 100, not " + quality);
      }
      return new Options(depth, channels, quality, compressed, metadata);
    }

    /** The channels that a file of this name gets. */
    public Channels channelsIn(Path file) {
      return PictureFormat.of(file).map(format -> format.nearest(channels)).orElse(channels);
    }

    /** Whether a TIFF is compressed, without loss, by Deflate. */
    public Options withCompression(boolean compressed) {
      return new Options(depth, channels, quality, compressed, metadata);
    }

    /**
     * Keeps another picture's EXIF data, with the orientation reset and without its thumbnail, and
     * converts the pixels to its colour profile. A profile that is for other channels, or is made
     * of lookup tables, is left out.
     */
    public Options withMetadata(PictureMetadata metadata) {
      return new Options(depth, channels, quality, compressed, metadata);
    }
  }

  private final Path file;
  private final Layout layout;
  private final OutputFile.Pending output;
  private final RowSink sink;
  private @Nullable RowConverter converter;
  private byte[] row = new byte[0];
  private int written;
  private boolean closed;

  private PictureWriter(Path file, Layout layout, OutputFile.Pending output, RowSink sink) {
    this.file = file;
    this.layout = layout;
    this.output = output;
    this.sink = sink;
  }

  /**
   * Starts a {@code .png}, {@code .jpg}, {@code .tif}, {@code .bmp} or {@code .npy} file. JPEG and
   * BMP are held in memory until {@link #finish()}; the others are not.
   *
   * @throws FormatException if the file cannot be created, or its format cannot have this size
   */
  public static PictureWriter create(Path file, int width, int height, Options options)
      throws IOException {
    PictureFormat format =
        PictureFormat.of(file)
            .orElseThrow(
                () ->
                    new FormatException(
                        file, "a picture's name ends in .png, .jpg, .tif, .bmp or .npy"));
    Layout.checkSize(file, width, height);
    Layout layout = layout(format, width, height, options);
    OutputFile.Pending output = OutputFile.begin(file);
    try {
      OutputStream out = output.stream();
      RowSink sink =
          switch (format) {
            case PNG -> new PngSink(layout, out);
            case TIFF ->
                options.compressed
                    ? new DeflatedTiffSink(layout, output)
                    : TiffSink.open(layout, out);
            case NPY -> NpyRows.sink(layout, out);
            case JPEG, BMP -> new ImageIoSink(file, format, layout, options.quality, out);
          };
      return new PictureWriter(file, layout, output, sink);
    } catch (IOException e) {
      output.close();
      throw output.explain(e);
    } catch (RuntimeException | Error e) {
      output.close();
      throw e;
    }
  }

  private static Layout layout(PictureFormat format, int width, int height, Options options) {
    PixelFormat pixels =
        PixelFormat.standard(format.nearest(options.depth), format.nearest(options.channels));
    PictureMetadata metadata = format.hasMetadata() ? options.metadata : PictureMetadata.NONE;
    byte[] profile = Profiles.ifFor(pixels.channels().colors(), metadata.profile().orElse(null));
    Optional<ColorEncoding> curves = Optional.ofNullable(profile).flatMap(Profiles::invertible);
    byte[] exif = metadata.exif().flatMap(block -> Exif.updated(block, width, height)).orElse(null);
    return new Layout(
        width,
        height,
        curves.map(pixels::with).orElse(pixels),
        1,
        new PictureMetadata(curves.isPresent() ? profile : null, exif));
  }

  /**
   * The type of row that loses nothing and costs least: {@code UINT8} or {@code UINT16} (sRGB)
   * where the file will hold that, and otherwise {@code FLOAT32} (linear light).
   */
  public ElementType rowType() {
    return layout.format().rowDepth().type();
  }

  /**
   * Appends rows. If that fails, the writer is closed.
   *
   * @param rows count × width × 4 with straight alpha, or with fewer channels as for {@link
   *     Pictures#write}: {@code uint8} or {@code uint16} for sRGB, or floats for linear light
   * @throws IllegalArgumentException if the rows have another width, or are more than are left
   * @throws IllegalStateException if the writer is closed
   */
  public synchronized void write(HostArray rows) throws IOException {
    checkOpen();
    ArrayRows source = ArrayRows.of(rows);
    Layout band = source.layout();
    if (band.width() != layout.width() || band.height() > layout.height() - written) {
      throw new IllegalArgumentException(
          "%s takes %s more rows of %s pixels, not %s"
              .formatted(file, layout.height() - written, layout.width(), rows));
    }
    if (converter == null || !converter.converts(band.format(), layout.format())) {
      converter = new RowConverter(band.format(), layout.format(), layout.width());
      row = new byte[band.rowBytes()];
    }
    try {
      for (int y = 0; y < band.height(); y++, written++) {
        source.read(y, row);
        sink.write(converter.convert(row));
      }
    } catch (IOException e) {
      close();
      throw output.explain(e);
    }
  }

  /**
   * Completes the file, puts it in place and closes the writer.
   *
   * @throws IllegalStateException if a row is yet to be written, or the writer is closed
   */
  public synchronized void finish() throws IOException {
    checkOpen();
    if (written < layout.height()) {
      throw new IllegalStateException(
          "%s has only %s of its %s rows".formatted(file, written, layout.height()));
    }
    try {
      sink.finish();
      output.commit();
    } catch (IOException e) {
      throw output.explain(e);
    } finally {
      close();
    }
  }

  private void checkOpen() {
    if (closed) {
      throw new IllegalStateException(file + " is closed");
    }
  }

  /** Discards the picture, unless it is finished. */
  @Override
  public synchronized void close() throws IOException {
    if (!closed) {
      closed = true;
      try (output) {
        sink.close();
      }
    }
  }
}
