package dev.clove.imaging.engine;

import dev.clove.formats.HostArray;
import dev.clove.imaging.Region;
import dev.clove.imaging.model.Picture;
import dev.clove.imaging.model.Plane;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A ring of rows that slides down a file. The next band's rows are read while this one is used. */
final class RowWindow implements Rows {
  private final Picture.InFile picture;
  private final List<Region> windows;
  private final int capacity;
  private final long rowBytes;
  private final Arena arena = Arena.ofShared();
  private final MemorySegment ring;
  private final Background reading = new Background();
  private int nextRow;

  RowWindow(Picture.InFile picture, List<Region> windows) {
    this.picture = picture;
    this.windows = windows;
    capacity = capacity(windows);
    rowBytes = (long) picture.bounds().width() * picture.pixelBytes();
    ring = arena.allocate(capacity * rowBytes, 64);
  }

  /**
   * For each band, the rows to hold so that the file is read once: those read so far and still
   * needed.
   */
  static List<Region> windows(List<Region> reads) {
    int[] firstNeeded = new int[reads.size() + 1];
    firstNeeded[reads.size()] = Plane.LIMIT;
    for (int band = reads.size() - 1; band >= 0; band--) {
      Region read = reads.get(band);
      firstNeeded[band] = Math.min(firstNeeded[band + 1], read.isEmpty() ? Plane.LIMIT : read.y());
    }
    List<Region> windows = new ArrayList<>();
    int reached = 0;
    for (int band = 0; band < reads.size(); band++) {
      reached = Math.max(reached, reads.get(band).bottom());
      windows.add(Region.between(0, firstNeeded[band], 1, reached));
    }
    return windows;
  }

  /** The rows that hold any two windows in succession. */
  static int capacity(List<Region> windows) {
    return IntStream.range(0, windows.size())
        .map(band -> windows.get(band).union(windows.get(Math.max(0, band - 1))).height())
        .reduce(1, Math::max);
  }

  @Override
  public void advance(int band) throws IOException {
    if (band == 0) {
      fill(windows.getFirst());
    }
    reading.await();
    if (band + 1 < windows.size()) {
      reading.start(() -> fill(windows.get(band + 1)));
    }
  }

  private void fill(Region window) throws IOException {
    nextRow = Math.max(nextRow, window.y());
    while (nextRow < window.bottom()) {
      int count = Math.min(window.bottom() - nextRow, capacity - nextRow % capacity);
      MemorySegment rows = ring.asSlice(nextRow % capacity * rowBytes, count * rowBytes);
      picture
          .reader()
          .read(nextRow, HostArray.of(picture.type(), rows, count, picture.bounds().width(), 4));
      nextRow += count;
    }
  }

  @Override
  public void copy(Region region, MemorySegment target) {
    long length = (long) region.width() * picture.pixelBytes();
    long start = (long) region.x() * picture.pixelBytes();
    for (int y = 0; y < region.height(); y++) {
      MemorySegment.copy(
          ring, (region.y() + y) % capacity * rowBytes + start, target, y * length, length);
    }
  }

  @Override
  public void close() {
    reading.close();
    arena.close();
  }
}
