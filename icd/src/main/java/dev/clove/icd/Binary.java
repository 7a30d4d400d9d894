package dev.clove.icd;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clove.TranslationUnit;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32;

/**
 * A program's binary. It holds translation units rather than code, so it suits any machine and any
 * later release. Its big-endian form is the magic, the format, the type, the number of units, each
 * unit after its length, and a CRC-32 of all that.
 *
 * @param type a {@code cl_program_binary_type}
 */
record Binary(int type, List<TranslationUnit> units) {
  static final int FORMAT = 1;
  private static final long MAGIC = ByteBuffer.wrap("CLOVEBIN".getBytes(UTF_8)).getLong();

  byte[] toBytes() {
    List<byte[]> parts = units.stream().map(TranslationUnit::toBytes).toList();
    int size =
        Long.BYTES
            + 4 * Integer.BYTES
            + parts.stream().mapToInt(part -> Integer.BYTES + part.length).sum();
    ByteBuffer out =
        ByteBuffer.allocate(size).putLong(MAGIC).putInt(FORMAT).putInt(type).putInt(parts.size());
    parts.forEach(part -> out.putInt(part.length).put(part));
    return out.putInt(checksum(out.array(), out.position())).array();
  }

  /** Reads a binary, after which there may be padding. */
  static Optional<Binary> of(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    try {
      if (in.getLong() != MAGIC || in.getInt() != FORMAT) {
        return Optional.empty();
      }
      int type = in.getInt();
      var units = new ArrayList<TranslationUnit>();
      for (int left = in.getInt(); left > 0; left--) {
        int length = in.getInt();
        int start = in.position();
        in.position(start + length);
        units.add(TranslationUnit.fromBytes(Arrays.copyOfRange(bytes, start, start + length)));
      }
      boolean intact = checksum(bytes, in.position()) == in.getInt() && !units.isEmpty();
      return intact ? Optional.of(new Binary(type, List.copyOf(units))) : Optional.empty();
    } catch (BufferUnderflowException | IllegalArgumentException damaged) {
      return Optional.empty();
    }
  }

  private static int checksum(byte[] bytes, int length) {
    var sum = new CRC32();
    sum.update(bytes, 0, length);
    return (int) sum.getValue();
  }
}
