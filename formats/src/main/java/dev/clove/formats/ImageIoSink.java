package dev.clove.formats;

import com.twelvemonkeys.imageio.metadata.jpeg.JPEG;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.w3c.dom.Element;

/** Collects 8-bit grey or RGB rows, and has the JDK encode them whole as JPEG or BMP. */
final class ImageIoSink implements RowSink {
  private static final int JPEG_MAX_SIDE = 65500;
  private static final int FULL_CHROMA_QUALITY = 90;
  private static final int SEGMENT_MAX = 65533;
  private static final String EXIF = "Exif\0\0";
  private static final String PROFILE = "ICC_PROFILE\0";

  private final PictureFormat format;
  private final int quality;
  private final OutputStream out;
  private final byte[] segments;
  private final BufferedImage image;
  private int next;

  ImageIoSink(Path file, PictureFormat format, Layout layout, int quality, OutputStream out)
      throws IOException {
    this.format = format;
    this.quality = quality;
    this.out = out;
    if (format == PictureFormat.JPEG && Math.max(layout.width(), layout.height()) > JPEG_MAX_SIDE) {
      throw new FormatException(
          file,
          "is %s x %s pixels; a JPEG's sides are at most %s"
              .formatted(layout.width(), layout.height(), JPEG_MAX_SIDE));
    }
    layout.checkFitsHeap(file);
    segments = segments(file, layout.metadata());
    boolean grey = layout.format().channels() == Channels.GREY;
    var standard =
        ImageTypeSpecifier.createFromBufferedImageType(
            grey ? BufferedImage.TYPE_BYTE_GRAY : BufferedImage.TYPE_3BYTE_BGR);
    image =
        (format == PictureFormat.JPEG ? ImageRows.inOrder(standard.getColorModel()) : standard)
            .createBufferedImage(layout.width(), layout.height());
  }

  /** JPEG's application segments: one of EXIF data, and the profile in numbered parts. */
  private static byte[] segments(Path file, PictureMetadata metadata) throws FormatException {
    var out = new ByteArrayOutputStream();
    byte[] exif = metadata.exif().orElse(new byte[0]);
    byte[] profile = metadata.profile().orElse(new byte[0]);
    int partBytes = SEGMENT_MAX - PROFILE.length() - 2;
    int parts = Math.ceilDiv(profile.length, partBytes);
    if (exif.length > SEGMENT_MAX - EXIF.length() || parts > 255) {
      throw new FormatException(file, "the metadata is too large for a JPEG; strip it");
    }
    if (exif.length > 0) {
      segment(out, JPEG.APP1, EXIF, exif);
    }
    for (int part = 0; part < parts; part++) {
      int end = Math.min(profile.length, (part + 1) * partBytes);
      String name = PROFILE + (char) (part + 1) + (char) parts;
      segment(out, JPEG.APP2, name, Arrays.copyOfRange(profile, part * partBytes, end));
    }
    return out.toByteArray();
  }

  private static void segment(ByteArrayOutputStream out, int marker, String name, byte[] data) {
    int length = 2 + name.length() + data.length;
    out.writeBytes(ByteBuffer.allocate(4).putChar((char) marker).putChar((char) length).array());
    out.writeBytes(name.getBytes(StandardCharsets.ISO_8859_1));
    out.writeBytes(data);
  }

  @Override
  public void write(byte[] row) {
    image.getRaster().setDataElements(0, next++, image.getWidth(), 1, row);
  }

  @Override
  public void finish() throws IOException {
    if (segments.length == 0) {
      encode(out);
      return;
    }
    var encoded = new ByteArrayOutputStream();
    encode(encoded);
    byte[] jpeg = encoded.toByteArray();
    int afterJfif = 4 + ByteBuffer.wrap(jpeg).getChar(4);
    out.write(jpeg, 0, afterJfif);
    out.write(segments);
    out.write(jpeg, afterJfif, jpeg.length - afterJfif);
  }

  private void encode(OutputStream target) throws IOException {
    ImageWriter writer = fromJdk(ImageIO.getImageWritersByFormatName(format.name()));
    try (var stream = new MemoryCacheImageOutputStream(target)) {
      ImageWriteParam options = writer.getDefaultWriteParam();
      if (format == PictureFormat.JPEG) {
        options.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
        options.setCompressionQuality(quality / 100f);
      }
      writer.setOutput(stream);
      boolean fullChroma = format == PictureFormat.JPEG && quality >= FULL_CHROMA_QUALITY;
      writer.write(
          null, new IIOImage(image, null, fullChroma ? withoutSubsampling(writer) : null), options);
    } finally {
      writer.dispose();
    }
  }

  /** The encoder's default halves the resolution of colour, whatever the quality. */
  private IIOMetadata withoutSubsampling(ImageWriter writer) throws IOException {
    IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(image), null);
    var tree = (Element) metadata.getAsTree(metadata.getNativeMetadataFormatName());
    var luma = (Element) tree.getElementsByTagName("componentSpec").item(0);
    luma.setAttribute("HsamplingFactor", "1");
    luma.setAttribute("VsamplingFactor", "1");
    metadata.setFromTree(metadata.getNativeMetadataFormatName(), tree);
    return metadata;
  }

  /** The JDK's own codec, which leaves samples as they are. */
  static <T> T fromJdk(Iterator<T> codecs) {
    T codec = codecs.next();
    while (codec.getClass().getModule() != ImageIO.class.getModule()) {
      codec = codecs.next();
    }
    return codec;
  }
}
