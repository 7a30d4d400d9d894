package dev.clove.formats;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A directory of tags in a TIFF file or an EXIF block. Values are read when they are asked for.
 *
 * @param big whether it is BigTIFF, whose offsets have 64 bits
 * @param link the position of the next directory's offset
 */
record TiffDirectory(
    Bytes bytes, ByteOrder order, boolean big, Map<Integer, Field> fields, long link) {
  /** A tag's values and where they are. */
  record Field(int type, long count, long position) {
    /** The size of one number, or 0 for an unknown type. A fraction is two numbers. */
    int numberBytes() {
      return switch (type) {
        case TIFF.TYPE_BYTE, TIFF.TYPE_ASCII, TIFF.TYPE_SBYTE, TIFF.TYPE_UNDEFINED -> 1;
        case TIFF.TYPE_SHORT, TIFF.TYPE_SSHORT -> 2;
        case TIFF.TYPE_LONG, TIFF.TYPE_SLONG, TIFF.TYPE_FLOAT, TIFF.TYPE_IFD -> 4;
        case TIFF.TYPE_RATIONAL, TIFF.TYPE_SRATIONAL -> 4;
        case TIFF.TYPE_DOUBLE, TIFF.TYPE_LONG8, TIFF.TYPE_SLONG8, TIFF.TYPE_IFD8 -> 8;
        default -> 0;
      };
    }

    long length() {
      boolean fraction = type == TIFF.TYPE_RATIONAL || type == TIFF.TYPE_SRATIONAL;
      return count * numberBytes() * (fraction ? 2 : 1);
    }
  }

  static TiffDirectory first(Bytes bytes) throws IOException {
    ByteOrder order = bytes.read(0, 1)[0] == 'I' ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
    boolean big = ByteBuffer.wrap(bytes.read(2, 2)).order(order).getShort() == TIFF.BIGTIFF_MAGIC;
    var header = new TiffDirectory(bytes, order, big, Map.of(), big ? 8 : 4);
    return header.next().orElseThrow(EOFException::new);
  }

  Optional<TiffDirectory> next() throws IOException {
    return at(unsigned(bytes.read(link, big ? 8 : 4), 0, big ? 8 : 4));
  }

  Optional<TiffDirectory> child(int tag) throws IOException {
    return at(number(tag, 0));
  }

  private Optional<TiffDirectory> at(long position) throws IOException {
    if (position == 0) {
      return Optional.empty();
    }
    int word = big ? 8 : 4;
    int countBytes = big ? 8 : 2;
    int entryBytes = 4 + 2 * word;
    long count = unsigned(bytes.read(position, countBytes), 0, countBytes);
    if (count < 0 || count > Character.MAX_VALUE) {
      throw new Unreadable("is damaged: it claims " + count + " tags");
    }
    long start = position + countBytes;
    byte[] entries = bytes.read(start, count * entryBytes);
    Map<Integer, Field> found = new HashMap<>();
    for (int at = 0; at < entries.length; at += entryBytes) {
      int value = at + 4 + word;
      var field =
          new Field(
              (int) unsigned(entries, at + 2, 2), unsigned(entries, at + 4, word), start + value);
      if (field.length() > word) {
        field = new Field(field.type, field.count, unsigned(entries, value, word));
      }
      if (field.length() > 0) {
        found.putIfAbsent((int) unsigned(entries, at, 2), field);
      }
    }
    return Optional.of(new TiffDirectory(bytes, order, big, found, start + entries.length));
  }

  private long unsigned(byte[] data, int at, int size) {
    return new Packing(8 * size, Packing.Kind.UNSIGNED, order, 1).raw(data, at, 0);
  }

  boolean has(int tag) {
    return fields.containsKey(tag);
  }

  byte @Nullable [] data(int tag) throws IOException {
    Field field = fields.get(tag);
    return field == null ? null : bytes.read(field.position, field.length());
  }

  /** A tag's unsigned integers, or none if it is absent. */
  long[] numbers(int tag) throws IOException {
    Field field = fields.get(tag);
    if (field == null) {
      return new long[0];
    }
    byte[] data = bytes.read(field.position, field.length());
    int size = field.numberBytes();
    return IntStream.range(0, data.length / size)
        .mapToLong(i -> unsigned(data, i * size, size))
        .toArray();
  }

  long number(int tag, long absent) throws IOException {
    return has(tag) ? numbers(tag)[0] : absent;
  }
}
