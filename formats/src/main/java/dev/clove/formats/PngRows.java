package dev.clove.formats;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/** A PNG's rows, inflated and unfiltered one at a time. An interlaced picture is spooled. */
final class PngRows implements RowSource {
  /** The pixels from one position on, at these distances across and down. */
  private record Pass(int x, int y, int across, int down) {}

  private static final List<Pass> ADAM7 =
      List.of(
          new Pass(0, 0, 8, 8),
          new Pass(4, 0, 8, 8),
          new Pass(0, 4, 4, 8),
          new Pass(2, 0, 4, 4),
          new Pass(0, 2, 2, 4),
          new Pass(1, 0, 2, 2),
          new Pass(0, 1, 1, 2));

  private final Bytes file;
  private final Layout layout;
  private final Packing packing;
  private final boolean interlaced;
  private final int memoryLimit;
  private final Inflater inflater = new Inflater();
  private InputStream data = InputStream.nullInputStream();
  private byte[] latest = new byte[0];
  private byte[] earlier = new byte[0];
  private @Nullable Spool deinterlaced;

  /** The row that comes next in the data, or beyond any if that is not open. */
  private int next = Integer.MAX_VALUE;

  PngRows(Bytes file, Layout layout, Packing packing, boolean interlaced, int memoryLimit) {
    this.file = file;
    this.layout = layout;
    this.packing = packing;
    this.interlaced = interlaced;
    this.memoryLimit = memoryLimit;
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public void read(int y, byte[] row) throws IOException {
    if (interlaced) {
      if (deinterlaced == null) {
        deinterlaced = new Spool(layout.height(), row.length, memoryLimit);
        deinterlace(deinterlaced, row);
      }
      deinterlaced.read(y, 0, row, row.length);
      return;
    }
    if (y < next - 1) {
      rewind();
      beginPass(layout.width());
    }
    for (; next <= y; next++) {
      decodeRow();
    }
    unpack(layout.width(), row, 0, 1);
  }

  private void deinterlace(Spool spool, byte[] row) throws IOException {
    for (int y = 0; y < layout.height(); y++) {
      spool.write(y, row);
    }
    rewind();
    for (Pass pass : ADAM7) {
      int pixels = Math.ceilDiv(layout.width() - pass.x, pass.across);
      beginPass(pixels);
      for (int y = pass.y; pixels > 0 && y < layout.height(); y += pass.down) {
        decodeRow();
        spool.read(y, 0, row, row.length);
        unpack(pixels, row, pass.x, pass.across);
        spool.write(y, row);
      }
    }
  }

  private void rewind() {
    inflater.reset();
    data = new InflaterInputStream(PngChunk.imageData(file), inflater, 1 << 16);
    next = 0;
  }

  private void beginPass(int pixels) {
    latest = new byte[PngFilter.MARGIN + packing.bytes(pixels)];
    earlier = new byte[latest.length];
  }

  private void decodeRow() throws IOException {
    byte[] row = earlier;
    earlier = latest;
    latest = row;
    int code = data.read();
    int length = row.length - PngFilter.MARGIN;
    if (data.readNBytes(row, PngFilter.MARGIN, length) < length) {
      throw new EOFException();
    }
    PngFilter.of(code).undo(row, earlier, packing.bytes(1));
  }

  private void unpack(int pixels, byte[] row, int x, int step) {
    int samples = packing.samples();
    packing.unpack(latest, PngFilter.MARGIN, pixels, samples, row, x * samples, step * samples);
  }

  @Override
  public void close() throws IOException {
    inflater.end();
    if (deinterlaced != null) {
      deinterlaced.close();
    }
  }
}
