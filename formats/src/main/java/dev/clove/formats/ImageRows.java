package dev.clove.formats;

import dev.clove.formats.Pictures.Depth;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import javax.imageio.ImageTypeSpecifier;

/**
 * The samples of a {@link BufferedImage}, unconverted. Java's own conversions are avoided: they
 * take grey for linear, and round to 8 bits.
 */
final class ImageRows implements RowSource {
  private final BufferedImage image;
  private final Layout layout;
  private final int[] integers;
  private final float[] reals;

  ImageRows(BufferedImage image) {
    this.image = image;
    layout = new Layout(image.getWidth(), image.getHeight(), format(image.getColorModel()));
    int samples = image.getWidth() * layout.format().channels().count();
    integers = new int[samples];
    reals = new float[isFloatingPoint(image.getColorModel()) ? samples : 0];
  }

  static PixelFormat format(ColorModel model) {
    int bits = Arrays.stream(model.getComponentSize()).max().orElseThrow();
    boolean signed = model.getTransferType() == DataBuffer.TYPE_SHORT;
    return new PixelFormat(
        signed ? Depth.FLOAT : Depth.holding(bits),
        Channels.of(model.getNumColorComponents(), model.hasAlpha()),
        model.isAlphaPremultiplied(),
        encoding(model.getColorSpace()));
  }

  private static ColorEncoding encoding(ColorSpace space) {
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

  static boolean isFloatingPoint(ColorModel model) {
    return model.getTransferType() == DataBuffer.TYPE_FLOAT
        || model.getTransferType() == DataBuffer.TYPE_DOUBLE;
  }

  /** Whether the raster's samples are the row's levels, with no palette or scale between. */
  static boolean holdsLevels(ColorModel model, Depth depth) {
    return !(model instanceof IndexColorModel)
        && depth != Depth.FLOAT
        && Arrays.stream(model.getComponentSize()).allMatch(bits -> bits == 8 * depth.bytes());
  }

  /** Whether each sample is a byte of its own. */
  private static boolean isPlainBytes(ColorModel model) {
    return model instanceof ComponentColorModel
        && model.getTransferType() == DataBuffer.TYPE_BYTE
        && holdsLevels(model, Depth.EIGHT_BIT);
  }

  /**
   * With samples in the model's order. The JPEG codec and we then copy whole rows, where Java's
   * standard types, which have blue first, take each sample by itself.
   */
  static ImageTypeSpecifier inOrder(ColorModel model) {
    return new ImageTypeSpecifier(model, model.createCompatibleSampleModel(1, 1));
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public void read(int y, byte[] row) {
    ColorModel model = image.getColorModel();
    if (isFloatingPoint(model)) {
      image.getRaster().getPixels(0, y, layout.width(), 1, reals);
      ByteBuffer.wrap(row).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().put(reals);
      return;
    }
    Depth depth = layout.format().depth();
    if (isPlainBytes(model)) {
      image.getRaster().getDataElements(0, y, layout.width(), 1, row);
      return;
    }
    image.getRaster().getPixels(0, y, layout.width(), 1, integers);
    if (model instanceof IndexColorModel palette) {
      lookUp(palette, row);
    } else if (holdsLevels(model, depth)) {
      for (int i = 0; i < integers.length; i++) {
        Samples.setLevel(row, i, depth.isWide(), integers[i]);
      }
    } else {
      scale(model, row);
    }
  }

  private void lookUp(IndexColorModel palette, byte[] row) {
    for (int x = 0, out = 0; x < layout.width(); x++) {
      int argb = palette.getRGB(integers[x]);
      row[out++] = (byte) (argb >> 16);
      row[out++] = (byte) (argb >> 8);
      row[out++] = (byte) argb;
      if (palette.hasAlpha()) {
        row[out++] = (byte) (argb >> 24);
      }
    }
  }

  private void scale(ColorModel model, byte[] row) {
    boolean signed = model.getTransferType() == DataBuffer.TYPE_SHORT;
    int bands = model.getNumComponents();
    for (int band = 0; band < bands; band++) {
      double max = signed ? Short.MAX_VALUE : Math.scalb(1.0, model.getComponentSize(band)) - 1;
      for (int i = band; i < integers.length; i += bands) {
        long level = signed ? integers[i] : Integer.toUnsignedLong(integers[i]);
        Samples.set(row, i, layout.format().depth(), (double) level / max);
      }
    }
  }
}
