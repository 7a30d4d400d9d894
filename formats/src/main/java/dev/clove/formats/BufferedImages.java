package dev.clove.formats;

import dev.clove.formats.Pictures.Depth;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.IndexColorModel;
import java.util.Arrays;

/**
 * Java's images to and from arrays of height × width × 4 with straight alpha. Floats in arrays are
 * linear light, and integers are sRGB. Grey images have the sRGB curve, as their files do.
 */
public final class BufferedImages {
  private BufferedImages() {}

  /**
   * The pixels of any image: as {@code uint8} or {@code uint16} where it holds sRGB with straight
   * alpha, and otherwise as {@code float32}.
   */
  public static HostArray toArray(BufferedImage image) {
    var source = new ImageRows(image);
    Layout layout = source.layout();
    ElementType type = layout.format().rowDepth().type();
    var target = ArrayRows.of(HostArray.zeros(type, layout.height(), layout.width(), 4));
    var converter = new RowConverter(layout.format(), target.layout().format(), layout.width());
    byte[] row = new byte[layout.rowBytes()];
    for (int y = 0; y < layout.height(); y++) {
      source.read(y, row);
      target.write(y, converter.convert(row));
    }
    return target.array();
  }

  /** A new image of one of {@link BufferedImage}'s types, filled as by {@link #copy}. */
  public static BufferedImage toImage(HostArray pixels, int imageType) {
    Layout layout = ArrayRows.of(pixels).layout();
    var image = new BufferedImage(layout.width(), layout.height(), imageType);
    copy(pixels, image);
    return image;
  }

  /**
   * Fills any image from an array of its size. An image without alpha gets the pixels flattened on
   * white, a grey one their luminance, and one with a palette its nearest colours.
   */
  public static void copy(HostArray pixels, BufferedImage image) {
    ArrayRows source = ArrayRows.of(pixels);
    int width = image.getWidth();
    if (source.layout().width() != width || source.layout().height() != image.getHeight()) {
      throw new IllegalArgumentException(
          "%s does not fit an image of %s x %s pixels".formatted(pixels, width, image.getHeight()));
    }
    ColorModel model = image.getColorModel();
    PixelFormat own = ImageRows.format(model);
    boolean throughRgb =
        model instanceof IndexColorModel || !(own.encoding() instanceof ColorEncoding.Curves);
    boolean levels = !own.premultiplied() && ImageRows.holdsLevels(model, own.depth());
    PixelFormat format =
        throughRgb
            ? PixelFormat.standard(Depth.EIGHT_BIT, Channels.of(3, model.hasAlpha()))
            : levels ? own : new PixelFormat(Depth.FLOAT, own.channels(), false, own.encoding());
    var converter = new RowConverter(source.layout().format(), format, width);
    byte[] row = new byte[source.layout().rowBytes()];
    int[] scratch = new int[width * format.channels().count()];
    for (int y = 0; y < image.getHeight(); y++) {
      source.read(y, row);
      byte[] converted = converter.convert(row);
      if (throughRgb) {
        setRgb(image, y, converted, scratch);
      } else if (levels) {
        Arrays.setAll(scratch, i -> Samples.level(converted, i, own.depth().isWide()));
        image.getRaster().setPixels(0, y, width, 1, scratch);
      } else {
        setComponents(image, y, converted);
      }
    }
  }

  private static void setRgb(BufferedImage image, int y, byte[] row, int[] argb) {
    boolean alpha = image.getColorModel().hasAlpha();
    for (int x = 0, in = 0; x < image.getWidth(); x++, in += alpha ? 4 : 3) {
      argb[x] = alpha ? row[in + 3] : -1;
      for (int c = 0; c < 3; c++) {
        argb[x] = (argb[x] << 8) | (row[in + c] & 0xff);
      }
    }
    image.setRGB(0, y, image.getWidth(), 1, argb, 0, image.getWidth());
  }

  /** The colour model premultiplies and rounds, but does not clamp. */
  private static void setComponents(BufferedImage image, int y, byte[] row) {
    ColorModel model = image.getColorModel();
    boolean clamp = !ImageRows.isFloatingPoint(model);
    float[] components = new float[model.getNumComponents()];
    Object elements = null;
    for (int x = 0, in = 0; x < image.getWidth(); x++) {
      for (int c = 0; c < components.length; c++) {
        float value = Samples.real(row, in++);
        components[c] = clamp ? Math.clamp(value, 0f, 1f) : value;
      }
      elements = model.getDataElements(components, 0, elements);
      image.getRaster().setDataElements(x, y, elements);
    }
  }
}
