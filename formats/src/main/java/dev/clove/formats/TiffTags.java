package dev.clove.formats;

import com.twelvemonkeys.imageio.metadata.CompoundDirectory;
import com.twelvemonkeys.imageio.metadata.Directory;
import com.twelvemonkeys.imageio.metadata.Entry;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFReader;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.ByteOrder;
import java.util.stream.IntStream;
import javax.imageio.stream.ImageInputStream;
import org.jspecify.annotations.Nullable;

/** The tags of the first picture in a TIFF file or an EXIF block. */
record TiffTags(Directory directory, ByteOrder order) {
  static TiffTags read(ImageInputStream in) throws IOException {
    Directory all = new TIFFReader().read(in);
    return new TiffTags(((CompoundDirectory) all).getDirectory(0), in.getByteOrder());
  }

  /** A tag's values, or none if it is absent. */
  long[] numbers(int tag) {
    Entry entry = directory.getEntryById(tag);
    if (entry == null) {
      return new long[0];
    }
    Object value = entry.getValue();
    return value instanceof Number number
        ? new long[] {number.longValue()}
        : IntStream.range(0, entry.valueCount()).mapToLong(i -> Array.getLong(value, i)).toArray();
  }

  long number(int tag, long absent) {
    long[] values = numbers(tag);
    return values.length == 0 ? absent : values[0];
  }

  byte @Nullable [] profile() {
    Entry entry = directory.getEntryById(TIFF.TAG_ICC_PROFILE);
    return entry != null && entry.getValue() instanceof byte[] bytes ? bytes : null;
  }

  int orientation() {
    long code = number(TIFF.TAG_ORIENTATION, 1);
    return code >= 1 && code <= 8 ? (int) code : 1;
  }

  boolean isPremultiplied() {
    return number(TIFF.TAG_EXTRA_SAMPLES, 0) == 1;
  }

  boolean isFloatingPoint() {
    return number(TIFF.TAG_SAMPLE_FORMAT, 1) == 3;
  }
}
