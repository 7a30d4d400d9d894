package dev.clove.formats;

import dev.clove.formats.Pictures.Depth;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;

/**
 * How a file packs pixels into bytes. Samples that fill no whole bytes run from the highest bit.
 *
 * @param samples how many a pixel has
 */
record Packing(int bits, Kind kind, ByteOrder order, int samples) {
  enum Kind {
    UNSIGNED,
    SIGNED,
    FLOAT
  }

  /** The depth that samples are unpacked to. */
  Depth depth() {
    return kind == Kind.UNSIGNED ? Depth.holding(bits) : Depth.FLOAT;
  }

  int bytes(int pixels) {
    return Math.toIntExact(Math.ceilDiv((long) pixels * samples * bits, 8));
  }

  /**
   * Unpacks the first {@code keep} samples of each of some pixels into a row of {@link Samples}.
   *
   * @param start the first pixel's byte in {@code packed}
   * @param first the first pixel's sample in {@code row}
   * @param step the samples in {@code row} from one pixel to the next
   */
  void unpack(byte[] packed, int start, int pixels, int keep, byte[] row, int first, int step) {
    Depth depth = depth();
    int size = depth.bytes();
    if (keep == samples && step == keep && isPlain()) {
      Samples.copy(
          MemorySegment.ofArray(packed).asSlice(start),
          order,
          MemorySegment.ofArray(row).asSlice((long) first * size, bytes(pixels)),
          ByteOrder.LITTLE_ENDIAN,
          depth);
      return;
    }
    boolean levels = isPlain() && depth != Depth.FLOAT;
    double scale = Math.scalb(1.0, kind == Kind.SIGNED ? bits - 1 : bits) - 1;
    for (int pixel = 0; pixel < pixels; pixel++) {
      for (int sample = 0; sample < keep; sample++) {
        long raw = raw(packed, start, pixel * samples + sample);
        int index = first + pixel * step + sample;
        if (levels) {
          Samples.setLevel(row, index, depth.isWide(), (int) raw);
        } else {
          Samples.set(row, index, depth, value(raw, scale));
        }
      }
    }
  }

  private boolean isPlain() {
    return bits == 8 * depth().bytes() && (depth() != Depth.FLOAT || kind == Kind.FLOAT);
  }

  private double value(long raw, double scale) {
    return switch (kind) {
      case UNSIGNED -> (double) raw / scale;
      case SIGNED -> (double) ((raw << (64 - bits)) >> (64 - bits)) / scale;
      case FLOAT ->
          switch (bits) {
            case 16 -> Float.float16ToFloat((short) raw);
            case 32 -> Float.intBitsToFloat((int) raw);
            default -> Double.longBitsToDouble(raw);
          };
    };
  }

  /** A sample's bits. */
  long raw(byte[] packed, int start, int index) {
    long value = 0;
    if (bits % 8 == 0) {
      int size = bits / 8;
      int at = start + index * size;
      for (int i = 0; i < size; i++) {
        value =
            (value << 8) | (packed[at + (order == ByteOrder.BIG_ENDIAN ? i : size - 1 - i)] & 0xff);
      }
      return value;
    }
    long end = (index + 1L) * bits;
    for (long at = (end - bits) / 8; 8 * at < end; at++) {
      value = (value << 8) | (packed[start + (int) at] & 0xff);
    }
    return (value >> (-end & 7)) & ((1L << bits) - 1);
  }
}
