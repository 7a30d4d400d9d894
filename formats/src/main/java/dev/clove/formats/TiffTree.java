package dev.clove.formats;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** A directory of tags with its subdirectories, to be written in little-endian order. */
final class TiffTree {
  private sealed interface Entry permits Values, Child {}

  private record Values(int type, long count, byte[] data) implements Entry {}

  private record Child(TiffTree tree) implements Entry {}

  private final SortedMap<Integer, Entry> entries = new TreeMap<>();

  boolean isEmpty() {
    return entries.isEmpty();
  }

  /** Sets integers of the type SHORT, LONG or LONG8. */
  void put(int tag, int type, long... numbers) {
    int size = new TiffDirectory.Field(type, 1, 0).numberBytes();
    ByteBuffer data = ByteBuffer.allocate(size * numbers.length);
    for (long number : numbers) {
      put(data, size, number);
    }
    entries.put(tag, new Values(type, numbers.length, data.array()));
  }

  void put(int tag, byte[] data) {
    entries.put(tag, new Values(TIFF.TYPE_UNDEFINED, data.length, data));
  }

  void put(int tag, TiffTree child) {
    entries.put(tag, new Child(child));
  }

  /** Copies a tag, if {@code from} has it. */
  void copy(int tag, TiffDirectory from) throws IOException {
    TiffDirectory.Field field = from.fields().get(tag);
    if (field == null) {
      return;
    }
    byte[] stored = from.bytes().read(field.position(), field.length());
    int size = field.numberBytes();
    var numbers = new Packing(8 * size, Packing.Kind.UNSIGNED, from.order(), 1);
    ByteBuffer data = ByteBuffer.allocate(stored.length);
    for (int i = 0; i < stored.length / size; i++) {
      put(data, size, numbers.raw(stored, 0, i));
    }
    entries.put(tag, new Values(field.type(), field.count(), data.array()));
  }

  /** A header and the directories. The length is a multiple of 8, whatever the values. */
  byte[] toBytes(boolean big) {
    int word = big ? 8 : 4;
    ByteBuffer out = ByteBuffer.allocate(2 * word + size(word));
    out.put((byte) 'I').put((byte) 'I');
    put(out, 2, big ? TIFF.BIGTIFF_MAGIC : TIFF.TIFF_MAGIC);
    if (big) {
      put(out, 4, word);
    }
    put(out, word, 2L * word);
    write(out, 2 * word, word);
    return out.array();
  }

  private int tableSize(int word) {
    return aligned(8 + entries.size() * (4 + 2 * word) + word);
  }

  private int size(int word) {
    return tableSize(word)
        + entries.values().stream().mapToInt(entry -> outside(entry, word)).sum();
  }

  /** The bytes that an entry takes after the table. */
  private static int outside(Entry entry, int word) {
    return switch (entry) {
      case Values values -> values.data.length > word ? aligned(values.data.length) : 0;
      case Child child -> child.tree.size(word);
    };
  }

  private void write(ByteBuffer file, int start, int word) {
    ByteBuffer table = file.slice(start, tableSize(word));
    put(table, word == 8 ? 8 : 2, entries.size());
    int free = start + tableSize(word);
    for (Map.Entry<Integer, Entry> tagged : entries.entrySet()) {
      put(table, 2, tagged.getKey());
      switch (tagged.getValue()) {
        case Values values -> {
          put(table, 2, values.type);
          put(table, word, values.count);
          if (values.data.length > word) {
            put(table, word, free);
            file.put(free, values.data);
          } else {
            table.put(Arrays.copyOf(values.data, word));
          }
        }
        case Child child -> {
          put(table, 2, word == 8 ? TIFF.TYPE_IFD8 : TIFF.TYPE_LONG);
          put(table, word, 1);
          put(table, word, free);
          child.tree.write(file, free, word);
        }
      }
      free += outside(tagged.getValue(), word);
    }
  }

  private static int aligned(int size) {
    return (size + 7) & -8;
  }

  private static void put(ByteBuffer out, int size, long number) {
    for (int i = 0; i < size; i++) {
      out.put((byte) (number >> (8 * i)));
    }
  }
}
