package dev.clove.formats;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Blocks of EXIF data, which are small TIFF files. A damaged block counts as none, as in viewers.
 */
final class Exif {
  private static final byte[] PREFIX = {'E', 'x', 'i', 'f', 0, 0};
  private static final int PIXEL_X_DIMENSION = 0xa002;
  private static final int PIXEL_Y_DIMENSION = 0xa003;

  /** The tags of the first directory that describe the photograph, and not how it is stored. */
  private static final List<Integer> DESCRIPTIVE =
      List.of(
          TIFF.TAG_MAKE,
          TIFF.TAG_MODEL,
          TIFF.TAG_ORIENTATION,
          TIFF.TAG_X_RESOLUTION,
          TIFF.TAG_Y_RESOLUTION,
          TIFF.TAG_RESOLUTION_UNIT,
          TIFF.TAG_SOFTWARE,
          TIFF.TAG_DATE_TIME,
          TIFF.TAG_ARTIST,
          TIFF.TAG_COPYRIGHT);

  /** Tags that a TIFF file may not have: the first two describe components and compression. */
  private static final Set<Integer> ONLY_FOR_JPEG =
      Set.of(0x9101, 0x9102, PIXEL_X_DIMENSION, PIXEL_Y_DIMENSION, TIFF.TAG_INTEROP_IFD);

  /** How ImageJ, tifffile and OME begin descriptions that give the shape of their own file. */
  private static final List<String> STRUCTURAL = List.of("ImageJ=", "{", "<?xml");

  private Exif() {}

  /** Some programs put JPEG's identifier into PNG's chunk. */
  static byte @Nullable [] withoutPrefix(byte @Nullable [] block) {
    return block != null && Arrays.mismatch(block, PREFIX) == PREFIX.length
        ? Arrays.copyOfRange(block, PREFIX.length, block.length)
        : block;
  }

  static int orientation(byte @Nullable [] block) {
    try {
      return block == null ? 1 : orientation(TiffDirectory.first(new Bytes.InMemory(block)));
    } catch (IOException e) {
      return 1;
    }
  }

  static int orientation(TiffDirectory tags) throws IOException {
    long code = tags.number(TIFF.TAG_ORIENTATION, 1);
    return code >= 1 && code <= 8 ? (int) code : 1;
  }

  /** The EXIF data among a TIFF file's tags, as a block. */
  static byte @Nullable [] extract(TiffDirectory tags) {
    try {
      TiffTree tree = descriptive(tags);
      return tree.isEmpty() ? null : tree.toBytes(false);
    } catch (IOException e) {
      return null;
    }
  }

  /** A block's data, as tags for a TIFF file. */
  static TiffTree tags(byte[] block) {
    try {
      return descriptive(TiffDirectory.first(new Bytes.InMemory(block)));
    } catch (IOException e) {
      return new TiffTree();
    }
  }

  private static TiffTree descriptive(TiffDirectory tags) throws IOException {
    var tree = new TiffTree();
    for (int tag : DESCRIPTIVE) {
      tree.copy(tag, tags);
    }
    byte[] description = tags.data(TIFF.TAG_IMAGE_DESCRIPTION);
    if (description != null
        && STRUCTURAL.stream()
            .noneMatch(new String(description, StandardCharsets.ISO_8859_1)::startsWith)) {
      tree.copy(TIFF.TAG_IMAGE_DESCRIPTION, tags);
    }
    copyChild(TIFF.TAG_EXIF_IFD, tags, tree);
    copyChild(TIFF.TAG_GPS_IFD, tags, tree);
    return tree;
  }

  private static void copyChild(int tag, TiffDirectory from, TiffTree to) throws IOException {
    Optional<TiffDirectory> child = from.child(tag);
    if (child.isEmpty()) {
      return;
    }
    var tree = new TiffTree();
    for (int inner : child.get().fields().keySet()) {
      if (!ONLY_FOR_JPEG.contains(inner)) {
        tree.copy(inner, child.get());
      }
    }
    to.put(tag, tree);
  }

  /**
   * The block for an upright picture of a new size, without the thumbnail of the old one. Nothing
   * moves, because makers' notes hold offsets into the block.
   */
  static Optional<byte[]> updated(byte[] block, int width, int height) {
    try {
      TiffDirectory tags = TiffDirectory.first(new Bytes.InMemory(block));
      byte[] updated = block.clone();
      set(updated, tags, TIFF.TAG_ORIENTATION, 1);
      set(updated, tags, TIFF.TAG_IMAGE_WIDTH, width);
      set(updated, tags, TIFF.TAG_IMAGE_HEIGHT, height);
      Optional<TiffDirectory> photograph = tags.child(TIFF.TAG_EXIF_IFD);
      if (photograph.isPresent()) {
        set(updated, photograph.get(), PIXEL_X_DIMENSION, width);
        set(updated, photograph.get(), PIXEL_Y_DIMENSION, height);
      }
      return Optional.of(withoutThumbnail(updated, tags));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  private static byte[] withoutThumbnail(byte[] block, TiffDirectory tags) {
    erase(block, tags.link(), 4);
    try {
      Optional<TiffDirectory> thumbnail = tags.next();
      if (thumbnail.isEmpty()) {
        return block;
      }
      long start = thumbnail.get().number(TIFF.TAG_JPEG_INTERCHANGE_FORMAT, 0);
      long length = thumbnail.get().number(TIFF.TAG_JPEG_INTERCHANGE_FORMAT_LENGTH, 0);
      if (start <= tags.link() || start > block.length) {
        return block;
      }
      erase(block, start, length);
      return start + length >= block.length ? Arrays.copyOf(block, (int) start) : block;
    } catch (IOException e) {
      return block; // The link to it led nowhere.
    }
  }

  private static void erase(byte[] block, long start, long length) {
    Arrays.fill(
        block, (int) start, Math.clamp(start + length, (int) start, block.length), (byte) 0);
  }

  private static void set(byte[] block, TiffDirectory tags, int tag, int value) {
    TiffDirectory.Field field = tags.fields().get(tag);
    if (field == null || field.count() != 1) {
      return;
    }
    ByteBuffer data = ByteBuffer.wrap(block).order(tags.order());
    if (field.type() == TIFF.TYPE_SHORT) {
      data.putChar((int) field.position(), value > Character.MAX_VALUE ? 0 : (char) value);
    } else if (field.type() == TIFF.TYPE_LONG) {
      data.putInt((int) field.position(), value);
    }
  }
}
