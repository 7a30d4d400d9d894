package dev.clove.formats;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import dev.clove.formats.Pictures.Depth;
import java.io.IOException;
import java.util.zip.Deflater;

/** Writes compressed strips, and then their tags again, with the sizes that are known by then. */
final class DeflatedTiffSink implements RowSink {
  /** Higher levels take several times as long on photographs, to save a few percent. */
  private static final int LEVEL = 3;

  private static final int PREDICTOR = 317;
  private static final int DIFFERENCES = 2;

  private final Layout layout;
  private final OutputFile.Pending output;
  private final TiffTree tags;
  private final long[] counts;
  private final boolean big;
  private final byte[] differences;
  private final byte[] buffer = new byte[1 << 16];
  private final Deflater deflater;
  private int written;

  DeflatedTiffSink(Layout layout, OutputFile.Pending output) throws IOException {
    this.layout = layout;
    this.output = output;
    tags = TiffSink.tags(layout);
    tags.put(TIFF.TAG_COMPRESSION, TIFF.TYPE_SHORT, TiffCompression.DEFLATE);
    if (layout.format().depth() != Depth.FLOAT) {
      tags.put(PREDICTOR, TIFF.TYPE_SHORT, DIFFERENCES);
    }
    counts = new long[Math.ceilDiv(layout.height(), TiffSink.rowsAStrip(layout))];
    // Noise grows a little.
    long most = layout.bytes() + layout.bytes() / 100;
    big = TiffSink.header(tags, counts, false).length + most > TiffSink.CLASSIC_LIMIT;
    output.stream().write(TiffSink.header(tags, counts, big));
    differences = new byte[layout.rowBytes()];
    deflater = new Deflater(LEVEL);
  }

  @Override
  public void write(byte[] row) throws IOException {
    int rows = TiffSink.rowsAStrip(layout);
    int strip = written++ / rows;
    boolean last = written % rows == 0 || written == layout.height();
    deflater.setInput(layout.format().depth() == Depth.FLOAT ? row : differences(row));
    if (last) {
      deflater.finish();
    }
    while (last ? !deflater.finished() : !deflater.needsInput()) {
      output.stream().write(buffer, 0, deflater.deflate(buffer));
    }
    if (last) {
      counts[strip] = deflater.getBytesWritten();
      deflater.reset();
    }
  }

  /** Each level less the same channel's in the pixel before. */
  private byte[] differences(byte[] row) {
    boolean wide = layout.format().depth().isWide();
    int step = layout.format().channels().count();
    for (int i = 0; i < step * layout.width(); i++) {
      int before = i < step ? 0 : Samples.level(row, i - step, wide);
      Samples.setLevel(differences, i, wide, Samples.level(row, i, wide) - before);
    }
    return differences;
  }

  @Override
  public void finish() throws IOException {
    output.rewind();
    output.stream().write(TiffSink.header(tags, counts, big));
  }

  @Override
  public void close() {
    deflater.end();
  }
}
