package dev.clove.formats;

import com.twelvemonkeys.imageio.metadata.jpeg.JPEG;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEGSegment;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEGSegmentUtil;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import dev.clove.formats.StoredPicture.Alpha;
import java.awt.color.CMMException;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_ColorSpace;
import java.awt.color.ICC_Profile;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.IndexColorModel;
import java.awt.image.Raster;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.zip.InflaterInputStream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.w3c.dom.NodeList;

/**
 * Gets a file's samples from ImageIO unconverted, and finds out what they mean. Java's own
 * conversions are avoided: they take grey for linear, and ignore PNG's profiles and EXIF.
 */
final class ImageIoReader {
  private ImageIoReader() {}

  static StoredPicture read(Path file) throws IOException {
    if (!Files.exists(file)) {
      throw new NoSuchFileException(file.toString());
    }
    if (Files.isDirectory(file)) {
      throw new FormatException(file, "is a folder, not a file");
    }
    try (ImageInputStream in = new FileImageInputStream(file.toFile())) {
      Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
      if (!readers.hasNext()) {
        throw new FormatException(
            file, in.length() == 0 ? "is empty" : "is not a PNG, JPEG, TIFF, BMP or GIF picture");
      }
      ImageReader reader = readers.next();
      try {
        return decode(reader, in);
      } catch (IOException | RuntimeException e) { // Decoders throw anything at damaged files.
        throw new FormatException(file, describe(e), e);
      } finally {
        reader.dispose();
      }
    }
  }

  private static String describe(Throwable failure) {
    if (failure.getCause() != null) {
      return describe(failure.getCause());
    }
    return switch (failure) {
      case EOFException _ -> "is truncated";
      case IndexOutOfBoundsException _, NullPointerException _ -> "is damaged";
      case ArithmeticException _ -> "is too large to decode";
      default -> "is damaged or of an unsupported kind: " + failure.getMessage();
    };
  }

  private static StoredPicture decode(ImageReader reader, ImageInputStream in) throws IOException {
    reader.setInput(in);
    return switch (reader.getFormatName().toLowerCase(Locale.ROOT)) {
      case "png" -> png(reader);
      case "jpeg" -> jpeg(reader, in);
      case "tif", "tiff", "bigtiff" -> tiff(reader, in);
      default -> stored(reader.read(0), false, ColorEncoding.SRGB, 1);
    };
  }

  private static StoredPicture png(ImageReader reader) throws IOException {
    BufferedImage image = reader.read(0);
    var chunks = (IIOMetadataNode) reader.getImageMetadata(0).getAsTree("javax_imageio_png_1.0");
    int orientation = 1;
    for (IIOMetadataNode chunk : find(chunks, "UnknownChunk")) {
      if (chunk.getAttribute("type").equals("eXIf")) {
        orientation = orientation(new ByteArrayInputStream((byte[]) chunk.getUserObject()));
      }
    }
    ColorEncoding encoding = ColorEncoding.SRGB;
    for (IIOMetadataNode chunk : find(chunks, "gAMA")) {
      // Programs write 1/2.2 to mean sRGB.
      int gamma = Integer.parseInt(chunk.getAttribute("value"));
      if (gamma > 0 && Math.abs(gamma - 45455) > 500 && find(chunks, "sRGB").isEmpty()) {
        encoding = ColorEncoding.Curves.of(Profiles.power(100000.0 / gamma));
      }
    }
    for (IIOMetadataNode chunk : find(chunks, "iCCP")) {
      var packed = new ByteArrayInputStream((byte[]) chunk.getUserObject());
      try (var profile = new InflaterInputStream(packed)) {
        encoding = embedded(profile.readAllBytes());
      }
    }
    return stored(image, false, encoding, orientation);
  }

  private static List<IIOMetadataNode> find(IIOMetadataNode root, String name) {
    NodeList nodes = root.getElementsByTagName(name);
    List<IIOMetadataNode> found = new ArrayList<>();
    for (int i = 0; i < nodes.getLength(); i++) {
      found.add((IIOMetadataNode) nodes.item(i));
    }
    return found;
  }

  private static StoredPicture jpeg(ImageReader reader, ImageInputStream in) throws IOException {
    // The decoder only warns of missing data, and paints the rest grey.
    List<String> warnings = new ArrayList<>();
    reader.addIIOReadWarningListener((_, warning) -> warnings.add(warning));
    ImageReadParam unconverted = reader.getDefaultReadParam();
    ImageTypeSpecifier raw = reader.getRawImageType(0);
    // CMYK without a profile is the exception: the decoder can only deliver it as sRGB.
    if (raw.getColorModel().getColorSpace() instanceof ICC_ColorSpace) {
      unconverted.setDestinationType(raw);
    }
    BufferedImage image = reader.read(0, unconverted);
    if (warnings.stream().anyMatch(warning -> warning.contains("premature end"))) {
      throw new EOFException();
    }
    int orientation = 1;
    in.seek(0);
    for (JPEGSegment segment : JPEGSegmentUtil.readSegments(in, JPEG.APP1, "Exif").reversed()) {
      InputStream exif = segment.data();
      exif.skipNBytes(1); // Padding after the identifier.
      orientation = orientation(exif);
    }
    return stored(image, false, encoding(image), orientation);
  }

  private static StoredPicture tiff(ImageReader reader, ImageInputStream in) throws IOException {
    TiffTags tags = TiffTags.read(in);
    if (!tags.isFloatingPoint()) {
      in.seek(0);
      BufferedImage image = reader.read(0);
      return stored(image, tags.isPremultiplied(), encoding(image), tags.orientation());
    }
    long photometric = tags.number(TIFF.TAG_PHOTOMETRIC_INTERPRETATION, 1);
    if (photometric != 1 && photometric != 2) {
      throw new IOException("its floats are neither grey nor RGB");
    }
    Raster raster = FloatTiff.read(in, tags);
    int channels = photometric == 2 ? 3 : 1;
    byte[] profile = tags.profile();
    return new StoredPicture(
        raster,
        channels,
        alpha(raster.getNumBands() > channels, tags.isPremultiplied()),
        profile == null ? ColorEncoding.LINEAR : embedded(profile),
        tags.orientation());
  }

  /** A damaged EXIF block counts as none, as it does in viewers. */
  private static int orientation(InputStream exif) {
    try (var in = new MemoryCacheImageInputStream(exif)) {
      return TiffTags.read(in).orientation();
    } catch (IOException | IndexOutOfBoundsException e) {
      return 1;
    }
  }

  private static ColorEncoding embedded(byte[] profile) throws IOException {
    try {
      return Profiles.encoding(ICC_Profile.getInstance(profile));
    } catch (IllegalArgumentException | CMMException e) {
      throw new IOException("its colour profile is damaged: " + e.getMessage());
    }
  }

  static ColorEncoding encoding(BufferedImage image) {
    ColorSpace space = image.getColorModel().getColorSpace();
    if (space.isCS_sRGB() || space == ColorSpace.getInstance(ColorSpace.CS_GRAY)) {
      return ColorEncoding.SRGB;
    }
    if (space instanceof ICC_ColorSpace icc) {
      return Profiles.encoding(icc.getProfile());
    }
    if (space.getType() == ColorSpace.TYPE_CMYK) {
      return new ColorEncoding.PlainInks();
    }
    throw new IllegalArgumentException("its colours are neither grey, RGB nor CMYK");
  }

  static StoredPicture stored(
      BufferedImage image, boolean premultiplied, ColorEncoding encoding, int orientation) {
    BufferedImage direct =
        image.getColorModel() instanceof IndexColorModel palette
            ? palette.convertToIntDiscrete(image.getRaster(), true)
            : image;
    ColorModel model = direct.getColorModel();
    return new StoredPicture(
        direct.getRaster(),
        model.getNumColorComponents(),
        alpha(model.hasAlpha(), premultiplied),
        encoding,
        orientation);
  }

  private static Alpha alpha(boolean present, boolean premultiplied) {
    return !present ? Alpha.NONE : premultiplied ? Alpha.PREMULTIPLIED : Alpha.STRAIGHT;
  }
}
