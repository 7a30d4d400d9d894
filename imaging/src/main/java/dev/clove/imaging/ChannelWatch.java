package dev.clove.imaging;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import dev.clove.formats.Channels;
import dev.clove.formats.ElementType;
import dev.clove.formats.HostArray;
import java.io.IOException;
import java.lang.foreign.MemorySegment;

/**
 * Watches the rows on their way to a file for a colour or a transparency that it would lose.
 *
 * @param written the file's channels
 * @param most those that it could have
 */
record ChannelWatch(Channels written, Channels most) {
  /** The rounding of a long sum of floats, which is under a 16-bit level. */
  private static final float ROUNDING = 1e-5f;

  /** Stops a job whose file has too few channels. */
  static final class TooFew extends IOException {
    private static final long serialVersionUID = 1;

    final Channels needed;

    TooFew(Channels needed) {
      this.needed = needed;
    }
  }

  /** The same rows of RGBA. An alpha that only rounding keeps from 1 becomes 1. */
  HostArray pass(HostArray rows) throws TooFew {
    boolean mustBeOpaque = most.hasAlpha() && !written.hasAlpha();
    boolean mustBeGrey = !isGrey(most) && isGrey(written);
    MemorySegment data = rows.data();
    ElementType type = rows.type();
    boolean transparent = false;
    boolean coloured = false;
    for (long i = 0, end = mustBeOpaque || mustBeGrey ? rows.length() : 0; i < end; i += 4) {
      if (mustBeOpaque) {
        transparent |= differ(sample(data, type, i + 3), 1);
        if (type == ElementType.FLOAT32) {
          data.setAtIndex(JAVA_FLOAT_UNALIGNED, i + 3, 1);
        }
      }
      if (mustBeGrey) {
        float red = sample(data, type, i);
        coloured |=
            differ(red, sample(data, type, i + 1)) || differ(red, sample(data, type, i + 2));
      }
    }
    if (transparent || coloured) {
      boolean alpha = transparent || written.hasAlpha();
      throw new TooFew(
          coloured || !isGrey(written)
              ? (alpha ? Channels.RGBA : Channels.RGB)
              : Channels.GREY_ALPHA);
    }
    return rows;
  }

  private static float sample(MemorySegment data, ElementType type, long index) {
    return type == ElementType.UINT8
        ? Byte.toUnsignedInt(data.get(JAVA_BYTE, index)) * (1f / 255)
        : type == ElementType.UINT16
            ? Short.toUnsignedInt(data.getAtIndex(JAVA_SHORT_UNALIGNED, index)) * (1f / 65535)
            : data.getAtIndex(JAVA_FLOAT_UNALIGNED, index);
  }

  private static boolean differ(float first, float second) {
    return Float.compare(first, second) != 0 && !(Math.abs(first - second) <= ROUNDING);
  }

  private static boolean isGrey(Channels channels) {
    return channels == Channels.GREY || channels == Channels.GREY_ALPHA;
  }
}
