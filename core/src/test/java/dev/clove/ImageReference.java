package dev.clove;

import dev.clove.ImageFormat.Order;
import dev.clove.Sampler.Addressing;
import java.util.Arrays;

/**
 * An image on the host that is read and written as chapter 8 of the specification says. A double
 * holds any channel exactly.
 */
record ImageReference(ImageFormat format, ImageShape shape, byte[] bytes) {
  ImageReference(ImageFormat format, ImageShape shape) {
    this(format, shape, new byte[(int) shape.pixels() * format.pixelBytes()]);
  }

  /** The channels in the order of memory. */
  private String channels() {
    return switch (format.order()) {
      case INTENSITY, LUMINANCE -> "R";
      default -> format.order().name();
    };
  }

  /** The first bit and the number of bits of a channel, within its pixel. */
  private int[] field(int channel) {
    int bits = 8 * format.pixelBytes() / channels().length();
    return switch (format.type()) {
      case UNORM_SHORT_565 -> new int[][] {{11, 5}, {5, 6}, {0, 5}}[channel];
      case UNORM_SHORT_555 -> new int[] {10 - 5 * channel, 5};
      case UNORM_INT_101010 -> new int[] {20 - 10 * channel, 10};
      default -> new int[] {bits * channel, bits};
    };
  }

  private boolean isSigned() {
    return format.type().name().startsWith("S");
  }

  private boolean isNormalised() {
    return format.type().name().contains("NORM");
  }

  double[] pixel(int index) {
    double[] colour = {0, 0, 0, 1};
    for (int channel = 0; channel < channels().length(); channel++) {
      int[] field = field(channel);
      long bits = 0;
      for (int i = 0; i < field[1]; i++) {
        int bit = 8 * index * format.pixelBytes() + field[0] + i;
        bits |= (long) ((bytes[bit / 8] >> (bit % 8)) & 1) << i;
      }
      colour["RGBA".indexOf(channels().charAt(channel))] = decode(bits, field[1]);
    }
    if (format.order() == Order.INTENSITY || format.order() == Order.LUMINANCE) {
      Arrays.fill(colour, 1, format.order() == Order.INTENSITY ? 4 : 3, colour[0]);
    }
    return colour;
  }

  private double decode(long bits, int size) {
    if (format.type() == ImageFormat.Type.FLOAT || format.type() == ImageFormat.Type.HALF_FLOAT) {
      return size == 32 ? Float.intBitsToFloat((int) bits) : Float.float16ToFloat((short) bits);
    }
    long value = isSigned() ? bits << (64 - size) >> (64 - size) : bits;
    return isNormalised() ? (double) Math.max(-1f, value / (float) largest(size)) : (double) value;
  }

  private long largest(int size) {
    return (1L << (isSigned() ? size - 1 : size)) - 1;
  }

  /** Writes a pixel that is still zero. */
  void write(int index, double[] colour) {
    for (int channel = 0; channel < channels().length(); channel++) {
      int[] field = field(channel);
      long bits = encode(colour["RGBA".indexOf(channels().charAt(channel))], field[1]);
      for (int i = 0; i < field[1]; i++) {
        int bit = 8 * index * format.pixelBytes() + field[0] + i;
        bytes[bit / 8] |= (byte) (((bits >> i) & 1) << (bit % 8));
      }
    }
  }

  private long encode(double value, int size) {
    if (format.type() == ImageFormat.Type.FLOAT || format.type() == ImageFormat.Type.HALF_FLOAT) {
      return size == 32 ? Float.floatToIntBits((float) value) : Float.floatToFloat16((float) value);
    }
    double whole = isNormalised() ? Math.rint((float) value * (float) largest(size)) : value;
    return Math.clamp((long) whole, isSigned() ? ~largest(size) : 0, largest(size));
  }

  /** The extent that each coordinate runs over. */
  int[] extents() {
    return switch (shape.kind()) {
      case IMAGE_1D, IMAGE_1D_BUFFER -> new int[] {shape.width()};
      case IMAGE_1D_ARRAY -> new int[] {shape.width(), shape.layers()};
      case IMAGE_2D -> new int[] {shape.width(), shape.height()};
      case IMAGE_2D_ARRAY -> new int[] {shape.width(), shape.height(), shape.layers()};
      case IMAGE_3D -> new int[] {shape.width(), shape.height(), shape.depth()};
    };
  }

  boolean isLayer(int axis) {
    return shape.kind().name().endsWith("ARRAY") && axis == extents().length - 1;
  }

  double[] sample(Sampler sampler, float[] at) {
    return sample(sampler, at, extents().length - 1, 0);
  }

  /** Filters along the axes up to this one, in a slice of the others. Slice -1 is the border. */
  private double[] sample(Sampler sampler, float[] at, int axis, int slice) {
    if (slice < 0) {
      boolean hasAlpha = channels().contains("A") || format.order() == Order.INTENSITY;
      return new double[] {0, 0, 0, hasAlpha ? 0 : 1};
    }
    if (axis < 0) {
      return pixel(slice);
    }
    int size = extents()[axis];
    if (isLayer(axis)) {
      int layer = Math.clamp((int) Math.rint(at[axis]), 0, size - 1);
      return sample(sampler, at, axis - 1, slice * size + layer);
    }
    boolean linear = sampler.filter() == Sampler.Filter.LINEAR;
    double u = (sampler.normalised() ? at[axis] * size : at[axis]) - (linear ? 0.5 : 0);
    if (!linear && sampler.addressing() == Addressing.MIRRORED_REPEAT) {
      u = Math.min(Math.abs(Math.IEEEremainder(u, 2 * size)), size - 1);
    }
    double[] sum = new double[4];
    for (int side = 0; side < (linear ? 2 : 1); side++) {
      int i = address(sampler.addressing(), (int) Math.floor(u) + side, size);
      double[] colour = sample(sampler, at, axis - 1, i < 0 ? -1 : slice * size + i);
      double weight = linear ? 1 - Math.abs(Math.floor(u) + side - u) : 1;
      Arrays.setAll(sum, c -> sum[c] + weight * colour[c]);
    }
    return sum;
  }

  private static int address(Addressing addressing, int i, int size) {
    return switch (addressing) {
      case NONE, CLAMP -> i >= 0 && i < size ? i : -1;
      case CLAMP_TO_EDGE -> Math.clamp(i, 0, size - 1);
      case REPEAT -> Math.floorMod(i, size);
      case MIRRORED_REPEAT -> Math.min(Math.floorMod(i, 2 * size), Math.floorMod(~i, 2 * size));
    };
  }
}
