package dev.clove.imaging.engine;

import dev.clove.imaging.Region;
import dev.clove.imaging.model.Picture;
import java.io.Closeable;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;

/** The part of a picture that is at hand while a job runs. */
interface Rows extends Closeable {
  /** Makes ready what the band of this number reads. Bands come in order. */
  default void advance(int band) throws IOException {}

  /** Copies a region that the current band reads, with no gaps between its rows. */
  void copy(Region region, MemorySegment target) throws IOException;

  @Override
  default void close() throws IOException {}

  static Rows of(Picture.InMemory picture) {
    return (region, target) -> {
      int length = region.width() * picture.pixelBytes();
      for (int y = 0; y < region.height(); y++) {
        MemorySegment.copy(
            picture.rows()[region.y() + y],
            region.x() * picture.pixelBytes(),
            target,
            ValueLayout.JAVA_BYTE,
            (long) y * length,
            length);
      }
    };
  }

  /**
   * Streams a file through at most {@code bytes} of memory, or else through a temporary file.
   *
   * @param reads what each band reads
   */
  static Rows of(Picture.InFile picture, List<Region> reads, long bytes) throws IOException {
    List<Region> windows = RowWindow.windows(reads);
    long needed =
        (long) RowWindow.capacity(windows) * picture.bounds().width() * picture.pixelBytes();
    return needed <= bytes
        ? new RowWindow(picture, windows)
        : SpooledRows.of(picture, reads.stream().reduce(Region.EMPTY, Region::union));
  }
}
