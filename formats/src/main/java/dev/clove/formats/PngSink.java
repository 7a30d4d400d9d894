package dev.clove.formats;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;

/** Writes a PNG, a row at a time. */
final class PngSink implements RowSink {
  private static final String SIGNATURE = "\211PNG\r\n\032\n";

  /** Higher levels take several times as long on photographs, to save a few percent. */
  private static final int DEFLATE_LEVEL = 4;

  /** Neighbouring rows are alike, so the filters are compared only this often. */
  private static final int ROWS_A_CHOICE = 32;

  private final PixelFormat format;
  private final OutputStream out;
  private final Deflater deflater;
  private final byte[] chunk = new byte[1 << 16];
  private final Deflater trial;
  private final byte[] discarded = new byte[1 << 12];
  private final byte[] residues;
  private byte[] latest;
  private byte[] earlier;
  private PngFilter filter = PngFilter.NONE;
  private int filled;
  private int written;

  PngSink(Layout layout, OutputStream out) throws IOException {
    this.out = out;
    format = layout.format();
    writeHeader(layout);
    residues = new byte[PngFilter.MARGIN + layout.rowBytes()];
    latest = new byte[residues.length];
    earlier = new byte[residues.length];
    deflater = new Deflater(DEFLATE_LEVEL);
    trial = new Deflater(Deflater.BEST_SPEED);
  }

  private void writeHeader(Layout layout) throws IOException {
    Channels channels = format.channels();
    int type =
        (channels.colors() == 3 ? PngFile.COLOR : 0) | (channels.hasAlpha() ? PngFile.ALPHA : 0);
    out.write(SIGNATURE.getBytes(StandardCharsets.ISO_8859_1));
    ByteBuffer header = ByteBuffer.allocate(13).putInt(layout.width()).putInt(layout.height());
    writeChunk("IHDR", header.put((byte) (8 * format.depth().bytes())).put((byte) type).array());
    Optional<byte[]> profile = layout.metadata().profile();
    if (profile.isPresent()) {
      var data = new ByteArrayOutputStream();
      // A name, its end, and the method of compression.
      data.write("ICC profile\0\0".getBytes(StandardCharsets.ISO_8859_1));
      try (var compressed = new DeflaterOutputStream(data)) {
        compressed.write(profile.get());
      }
      writeChunk("iCCP", data.toByteArray());
    }
    Optional<byte[]> exif = layout.metadata().exif();
    if (exif.isPresent()) {
      writeChunk("eXIf", exif.get());
    }
  }

  private void writeChunk(String type, byte[] data) throws IOException {
    PngChunk.write(out, type, data, data.length);
  }

  @Override
  public void write(byte[] row) throws IOException {
    byte[] free = earlier;
    earlier = latest;
    latest = free;
    Samples.copy(
        MemorySegment.ofArray(row),
        ByteOrder.LITTLE_ENDIAN,
        MemorySegment.ofArray(latest).asSlice(PngFilter.MARGIN),
        ByteOrder.BIG_ENDIAN,
        format.depth());
    // The first row has none above it, and so says little of the next.
    if (written % ROWS_A_CHOICE == 1 || written == 0) {
      filter = bestFilter();
    }
    written++;
    filter.apply(latest, earlier, format.pixelBytes(), residues);
    int start = PngFilter.MARGIN - 1;
    residues[start] = (byte) filter.ordinal();
    deflater.setInput(residues, start, residues.length - start);
    while (!deflater.needsInput()) {
      deflate();
    }
  }

  /** That with which the row compresses best. Sums of residues mislead on drawings. */
  private PngFilter bestFilter() {
    PngFilter best = PngFilter.NONE;
    long least = Long.MAX_VALUE;
    for (PngFilter each : PngFilter.values()) {
      each.apply(latest, earlier, format.pixelBytes(), residues);
      trial.reset();
      trial.setInput(residues);
      trial.finish();
      while (!trial.finished()) {
        trial.deflate(discarded);
      }
      if (trial.getBytesWritten() < least) {
        least = trial.getBytesWritten();
        best = each;
      }
    }
    return best;
  }

  private void deflate() throws IOException {
    filled += deflater.deflate(chunk, filled, chunk.length - filled);
    if (filled == chunk.length || deflater.finished()) {
      PngChunk.write(out, "IDAT", chunk, filled);
      filled = 0;
    }
  }

  @Override
  public void finish() throws IOException {
    deflater.finish();
    while (!deflater.finished()) {
      deflate();
    }
    writeChunk("IEND", new byte[0]);
  }

  @Override
  public void close() {
    deflater.end();
    trial.end();
  }
}
