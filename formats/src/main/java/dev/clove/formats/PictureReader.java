package dev.clove.formats;

import dev.clove.formats.Pictures.Depth;
import java.awt.image.DataBuffer;
import java.io.Closeable;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Path;

/** An open picture, whose rows are read in bands: upright, as RGBA with straight alpha. */
public final class PictureReader implements Closeable {
  private final HostArray pixels;
  private final Depth depth;
  private final Channels channels;

  private PictureReader(HostArray pixels, Depth depth, Channels channels) {
    this.pixels = pixels;
    this.depth = depth;
    this.channels = channels;
  }

  /** Opens a PNG, JPEG, TIFF, BMP, GIF or .npy file. */
  public static PictureReader open(Path file) throws IOException {
    if (file.toString().endsWith(".npy")) {
      HostArray array = Npy.read(file).convert(ElementType.FLOAT32);
      if (array.shape().length != 3 || array.shape()[2] != 4) {
        throw new FormatException(file, "a picture needs the shape height,width,4");
      }
      return new PictureReader(array, Depth.FLOAT, Channels.RGBA);
    }
    StoredPicture stored = ImageIoReader.read(file);
    Depth depth =
        stored.raster().getTransferType() == DataBuffer.TYPE_FLOAT
            ? Depth.FLOAT
            : stored.raster().getSampleModel().getSampleSize(0) > 8
                ? Depth.SIXTEEN_BIT
                : Depth.EIGHT_BIT;
    boolean bytes = depth == Depth.EIGHT_BIT && stored.encoding().equals(ColorEncoding.SRGB);
    return new PictureReader(
        bytes ? stored.toBytes(Arena.ofAuto()) : stored.toLinear(Arena.ofAuto()),
        depth,
        Channels.of(stored.channels(), stored.alpha() != StoredPicture.Alpha.NONE));
  }

  /** The width of the upright picture. */
  public int width() {
    return (int) pixels.shape()[1];
  }

  /** The height of the upright picture. */
  public int height() {
    return (int) pixels.shape()[0];
  }

  /** The depth of the file's samples. */
  public Depth depth() {
    return depth;
  }

  /** The channels that the file stores. */
  public Channels channels() {
    return channels;
  }

  /** What {@link PictureWriter.Options#withMetadata} can keep. */
  public PictureMetadata metadata() {
    return PictureMetadata.NONE;
  }

  /**
   * The type of row that loses nothing and costs least: {@code UINT8} or {@code UINT16} (sRGB)
   * where the file holds that, and otherwise {@code FLOAT32} (linear light).
   */
  public ElementType rowType() {
    return pixels.type();
  }

  /**
   * Reads the rows from {@code top} on. Any order works; top to bottom is fastest.
   *
   * @param rows count × {@link #width()} × 4, of {@link #rowType()}
   */
  public void read(int top, HostArray rows) throws IOException {
    long offset = 4L * top * width() * rowType().bytes();
    rows.data().copyFrom(pixels.data().asSlice(offset, rows.data().byteSize()));
  }

  @Override
  public void close() throws IOException {}
}
