package dev.clove.imaging.engine;

import dev.clove.formats.HostArray;
import dev.clove.imaging.Region;
import dev.clove.imaging.model.Picture;
import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;

/**
 * A picture decoded into a temporary file, for graphs that read it out of order, as a rotation
 * does. The file is not mapped, since its pages would count as the process's memory.
 */
final class SpooledRows implements Rows {
  private static final long BAND_BYTES = 4 << 20;

  private final FileChannel file;
  private final Region kept;
  private final int pixelBytes;

  private SpooledRows(FileChannel file, Region kept, int pixelBytes) {
    this.file = file;
    this.kept = kept;
    this.pixelBytes = pixelBytes;
  }

  static SpooledRows of(Picture.InFile picture, Region kept) throws IOException {
    FileChannel file =
        FileChannel.open(
            Files.createTempFile("clove-", ".rows"),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
    var rows = new SpooledRows(file, kept, picture.pixelBytes());
    try {
      rows.fill(picture);
      return rows;
    } catch (IOException | RuntimeException failed) {
      file.close();
      throw failed;
    }
  }

  private void fill(Picture.InFile picture) throws IOException {
    int width = picture.bounds().width();
    long rowBytes = (long) width * pixelBytes;
    int height = Math.clamp(BAND_BYTES / rowBytes, 1, Math.max(1, kept.height()));
    try (Arena arena = Arena.ofShared()) {
      MemorySegment band = arena.allocate(height * rowBytes, 64);
      for (int top = kept.y(); top < kept.bottom(); top += height) {
        int count = Math.min(height, kept.bottom() - top);
        picture
            .reader()
            .read(
                top,
                HostArray.of(picture.type(), band.asSlice(0, count * rowBytes), count, width, 4));
        for (int y = 0; y < count; y++) {
          ByteBuffer row =
              band.asSlice(
                      y * rowBytes + (long) kept.x() * pixelBytes, (long) kept.width() * pixelBytes)
                  .asByteBuffer();
          while (row.hasRemaining()) {
            file.write(row);
          }
        }
      }
    }
  }

  @Override
  public void copy(Region region, MemorySegment target) throws IOException {
    long length = (long) region.width() * pixelBytes;
    for (int y = 0; y < region.height(); y++) {
      long start =
          ((long) (region.y() + y - kept.y()) * kept.width() + region.x() - kept.x()) * pixelBytes;
      ByteBuffer row = target.asSlice(y * length, length).asByteBuffer();
      while (row.hasRemaining()) {
        if (file.read(row, start + row.position()) < 0) {
          throw new EOFException("a temporary file was cut short");
        }
      }
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
