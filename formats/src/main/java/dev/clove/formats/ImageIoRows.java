package dev.clove.formats;

import com.twelvemonkeys.imageio.metadata.jpeg.JPEG;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEGSegment;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEGSegmentUtil;
import java.awt.color.ICC_ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.IndexColorModel;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.stream.ImageInputStream;
import org.jspecify.annotations.Nullable;

/** A picture that ImageIO decodes whole, when its first row is wanted. */
final class ImageIoRows implements RowSource {
  private static final List<String> DAMAGE =
      List.of("bad huffman", "instead of rst", "bad arithmetic");

  private final ImageInputStream in;
  private final ImageReader reader;
  private final ImageTypeSpecifier type;
  private final Channels storedChannels;
  private final Layout layout;
  private @Nullable ImageRows decoded;

  private ImageIoRows(Path file, ImageInputStream in, int orientation, PictureMetadata metadata)
      throws IOException {
    this.in = in;
    Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
    if (!readers.hasNext()) {
      throw new Unreadable("is truncated");
    }
    reader = readers.next();
    reader.setInput(in);
    Layout.checkSize(file, reader.getWidth(0), reader.getHeight(0));
    ImageTypeSpecifier raw = reader.getRawImageType(0);
    ColorModel model = raw.getColorModel();
    storedChannels =
        Channels.of(isGreyPalette(model) ? 1 : model.getNumColorComponents(), model.hasAlpha());
    // CMYK without a profile can only be delivered as sRGB.
    ImageTypeSpecifier offered =
        model.getColorSpace() instanceof ICC_ColorSpace ? raw : reader.getImageTypes(0).next();
    // The other decoders fill only the very types that they offer.
    boolean reorder =
        reader.getFormatName().equalsIgnoreCase("jpeg")
            && offered.getBufferedImageType() == BufferedImage.TYPE_3BYTE_BGR;
    type = reorder ? ImageRows.inOrder(offered.getColorModel()) : offered;
    PixelFormat format = ImageRows.format(type.getColorModel());
    layout = new Layout(reader.getWidth(0), reader.getHeight(0), format, orientation, metadata);
    layout.checkFitsHeap(file);
  }

  /** ImageIO gives black-and-white pictures, such as faxes, a palette. */
  private static boolean isGreyPalette(ColorModel model) {
    return model instanceof IndexColorModel palette
        && IntStream.range(0, palette.getMapSize())
            .allMatch(i -> (palette.getRGB(i) & 0xffffff) == palette.getRed(i) * 0x010101);
  }

  static RowSource open(Path file, Bytes bytes, int orientation, PictureMetadata metadata)
      throws IOException {
    ImageInputStream in = new SeekingStream(bytes);
    try {
      return new ImageIoRows(file, in, orientation, metadata);
    } catch (IOException | RuntimeException e) {
      in.close();
      throw e;
    }
  }

  static RowSource openJpeg(Path file, Bytes bytes) throws IOException {
    requireJpegHeader(bytes);
    byte[] exif = null;
    SortedMap<Integer, byte[]> parts = new TreeMap<>();
    try (ImageInputStream in = new SeekingStream(bytes)) {
      var wanted = Map.of(JPEG.APP1, List.of("Exif"), JPEG.APP2, List.of("ICC_PROFILE"));
      for (JPEGSegment segment : JPEGSegmentUtil.readSegments(in, wanted)) {
        InputStream data = segment.data();
        int first = data.read(); // EXIF's padding, or the number of a profile's part.
        if (segment.marker() == JPEG.APP2) {
          data.skipNBytes(1); // The count of parts.
          parts.putIfAbsent(first, data.readAllBytes());
        } else if (exif == null) {
          exif = data.readAllBytes();
        }
      }
    }
    var profile = new ByteArrayOutputStream();
    parts.values().forEach(profile::writeBytes);
    var metadata = new PictureMetadata(parts.isEmpty() ? null : profile.toByteArray(), exif);
    return open(file, bytes, Exif.orientation(exif), metadata);
  }

  /** Passes over the segments up to the first scan, whose loss the decoder takes for damage. */
  private static void requireJpegHeader(Bytes bytes) throws IOException {
    long position = Short.BYTES;
    int marker;
    do {
      ByteBuffer start = ByteBuffer.wrap(bytes.read(position, 2 * Short.BYTES));
      marker = start.getChar();
      if (marker < JPEG.SOF0 || marker > JPEG.COM) {
        return; // Padding or damage, which is the decoder's to judge.
      }
      position += Short.BYTES + start.getChar();
    } while (marker != JPEG.SOS);
    bytes.require(position, 1);
  }

  /** Runs a decoder, which only warns of missing or damaged JPEG data and paints the rest grey. */
  static <T> T strictly(ImageReader reader, Decoding<T> decoding) throws IOException {
    List<String> warnings = new ArrayList<>();
    reader.addIIOReadWarningListener(
        (_, warning) -> warnings.add(warning.toLowerCase(Locale.ROOT)));
    T result = decoding.run();
    for (String warning : warnings) {
      if (warning.contains("premature end") || warning.contains("truncated")) {
        throw new EOFException();
      }
      if (DAMAGE.stream().anyMatch(warning::contains)) {
        throw new Unreadable("is damaged: " + warning);
      }
    }
    return result;
  }

  interface Decoding<T> {
    T run() throws IOException;
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public Channels storedChannels() {
    return storedChannels;
  }

  @Override
  public void read(int y, byte[] row) throws IOException {
    if (decoded == null) {
      ImageReadParam unconverted = reader.getDefaultReadParam();
      unconverted.setDestination(type.createBufferedImage(layout.width(), layout.height()));
      decoded = new ImageRows(strictly(reader, () -> reader.read(0, unconverted)));
    }
    decoded.read(y, row);
  }

  @Override
  public void close() throws IOException {
    decoded = null;
    reader.dispose();
    in.close();
  }
}
