package dev.clove.formats;

import dev.clove.formats.Pictures.Depth;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An open picture, whose rows are read in bands: upright, as RGBA with straight alpha. Opening
 * decodes no pixels. PNG, TIFF and {@code .npy} are read in bounded memory; JPEG, BMP and GIF are
 * decoded whole when the first row is read. A reader may be shared between threads.
 */
public final class PictureReader implements Closeable {
  private final Path file;
  private final FileChannel channel;
  private final RowSource source;
  private final Layout layout;
  private final byte[] row;
  private @Nullable RowConverter converter;
  private @Nullable FormatException failure;
  private boolean closed;

  private PictureReader(Path file, FileChannel channel, RowSource source) {
    this.file = file;
    this.channel = channel;
    this.source = source;
    layout = source.layout();
    row = new byte[layout.rowBytes()];
  }

  /**
   * Opens a PNG, JPEG, TIFF, BMP, GIF or {@code .npy} file, whatever its name.
   *
   * @throws FormatException if it is none of these, is damaged, or has a side longer than {@link
   *     Pictures#maxSide}
   */
  public static PictureReader open(Path file) throws IOException {
    return open(file, Spool.MEMORY_LIMIT);
  }

  static PictureReader open(Path file, int memoryLimit) throws IOException {
    FormatException.refuseFolder(file);
    FileChannel channel = FileChannel.open(file);
    try {
      RowSource stored = source(file, new Bytes.InFile(channel, channel.size()), memoryLimit);
      return new PictureReader(file, channel, new UprightRows(stored, memoryLimit));
    } catch (IOException | RuntimeException e) {
      channel.close();
      throw Unreadable.explain(file, e);
    }
  }

  private static RowSource source(Path file, Bytes bytes, int memoryLimit) throws IOException {
    String start = signature(bytes);
    return switch (start) {
      case "" -> throw new Unreadable("is empty");
      case "\211PNG" -> PngFile.open(file, bytes, memoryLimit);
      case "II*\0", "MM\0*", "II+\0", "MM\0+" -> TiffFile.open(file, bytes);
      case "\223NUM" -> new NpyRows(file, bytes);
      case String _ when start.startsWith("\377\330") -> ImageIoRows.openJpeg(file, bytes);
      case String _ when start.startsWith("BM") || start.equals("GIF8") ->
          ImageIoRows.open(file, bytes, 1, PictureMetadata.NONE);
      default -> throw new Unreadable("is not a PNG, JPEG, TIFF, BMP, GIF or .npy picture");
    };
  }

  private static String signature(Bytes bytes) throws IOException {
    return new String(bytes.read(0, Math.min(4, bytes.size())), StandardCharsets.ISO_8859_1);
  }

  /**
   * Whether the file is a TIFF of several pages or an animated PNG. Only the first picture is read.
   */
  public boolean hasFurtherPages() throws IOException {
    Bytes bytes = new Bytes.InFile(channel, channel.size());
    try {
      return switch (signature(bytes)) {
        case "\211PNG" -> PngFile.isAnimated(bytes);
        case "II*\0", "MM\0*", "II+\0", "MM\0+" -> TiffDirectory.first(bytes).next().isPresent();
        default -> false;
      };
    } catch (IOException e) {
      throw Unreadable.explain(file, e);
    }
  }

  /**
   * Whether any row can be read without decoding many others, as in most TIFFs and {@code .npy}
   * files, so that several readers can share out a picture.
   */
  public boolean isSeekable() {
    return source.isSeekable();
  }

  /** The width of the upright picture. */
  public int width() {
    return layout.width();
  }

  /** The height of the upright picture. */
  public int height() {
    return layout.height();
  }

  /** The least depth that holds the file's samples. */
  public Depth depth() {
    return layout.format().depth();
  }

  /** The channels that the file stores. */
  public Channels channels() {
    return source.storedChannels();
  }

  /** What {@link PictureWriter.Options#withMetadata} can keep. */
  public PictureMetadata metadata() {
    return layout.metadata();
  }

  /**
   * The type of row that loses nothing and costs least: {@code UINT8} or {@code UINT16} (sRGB)
   * where the file holds that, and otherwise {@code FLOAT32} (linear light).
   */
  public ElementType rowType() {
    return layout.format().rowDepth().type();
  }

  /**
   * Reads the rows from {@code top} on. Any order works; top to bottom is fastest, because going
   * back decodes a PNG, or a TIFF's strip, from its start again.
   *
   * @param rows count × {@link #width()} × 4: {@code uint8} or {@code uint16} for sRGB, or {@code
   *     float32} for linear light
   * @throws FormatException if the file is damaged, and from then on
   * @throws IllegalArgumentException if the array has another type or shape
   * @throws IndexOutOfBoundsException if a row lies outside the picture
   * @throws IllegalStateException if the reader is closed
   */
  public void read(int top, HostArray rows) throws IOException {
    read(top, rows, layout.format());
  }

  /** Reads integer grey or RGB as if the file had no profile or gamma. */
  void readStored(int top, HostArray rows) throws IOException {
    PixelFormat format = layout.format();
    boolean levels = format.depth() != Depth.FLOAT && format.channels().colors() <= 3;
    read(top, rows, levels ? format.with(ColorEncoding.SRGB) : format);
  }

  private synchronized void read(int top, HostArray rows, PixelFormat from) throws IOException {
    ArrayRows target = ArrayRows.of(rows);
    PixelFormat to = target.layout().format();
    if (target.layout().width() != width()
        || to.channels() != Channels.RGBA
        || rows.type() != to.depth().type()) {
      throw new IllegalArgumentException(
          "rows must be uint8, uint16 or float32 of count x %s x 4, not %s"
              .formatted(width(), rows));
    }
    int count = target.layout().height();
    Objects.checkFromIndexSize(top, count, height());
    if (closed) {
      throw new IllegalStateException(file + " is closed");
    }
    if (converter == null || !converter.converts(from, to)) {
      converter = new RowConverter(from, to, width());
    }
    for (int y = 0; y < count; y++) {
      target.write(y, decode(top + y, converter));
    }
  }

  private byte[] decode(int y, RowConverter converter) throws FormatException {
    if (failure == null) {
      try {
        source.read(y, row);
        return converter.convert(row);
      } catch (IOException | RuntimeException e) {
        failure = Unreadable.explain(file, e);
      }
    }
    throw failure;
  }

  /** Closes the file, and frees what has been decoded. A second call does nothing. */
  @Override
  public synchronized void close() throws IOException {
    if (!closed) {
      closed = true;
      try (channel) {
        source.close();
      }
    }
  }
}
