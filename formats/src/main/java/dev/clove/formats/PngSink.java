package dev.clove.formats;

import ar.com.hjg.pngj.FilterType;
import ar.com.hjg.pngj.IImageLine;
import ar.com.hjg.pngj.ImageInfo;
import ar.com.hjg.pngj.PngWriter;
import ar.com.hjg.pngj.PngjException;
import ar.com.hjg.pngj.chunks.ChunkRaw;
import ar.com.hjg.pngj.chunks.PngChunkICCP;
import ar.com.hjg.pngj.chunks.PngChunkUNKNOWN;
import dev.clove.formats.Pictures.Depth;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;

/** Writes a PNG through PNGJ, a row at a time. */
final class PngSink implements RowSink {
  /** Higher levels take several times as long on photographs, to save a few percent. */
  private static final int DEFLATE_LEVEL = 4;

  private final PngWriter writer;
  private final Depth depth;

  PngSink(Layout layout, OutputStream out) {
    depth = layout.format().depth();
    Channels channels = layout.format().channels();
    var info =
        new ImageInfo(
            layout.width(),
            layout.height(),
            8 * depth.bytes(),
            channels.hasAlpha(),
            channels.colors() == 1,
            false);
    writer = new PngWriter(out, info);
    writer.setShouldCloseStream(false);
    writer.setCompLevel(DEFLATE_LEVEL);
    writer.setFilterType(FilterType.FILTER_ADAPTIVE_FAST);
    layout
        .metadata()
        .profile()
        .ifPresent(
            profile -> {
              var chunk = new PngChunkICCP(info);
              chunk.setProfileNameAndContent("ICC profile", profile);
              writer.queueChunk(chunk);
            });
    layout
        .metadata()
        .exif()
        .ifPresent(
            exif -> {
              var chunk =
                  new PngChunkUNKNOWN("eXIf", info) {
                    @Override
                    public ChunkRaw createRawChunk() {
                      ChunkRaw bytes = createEmptyChunk(exif.length, false);
                      bytes.data = exif;
                      return bytes;
                    }
                  };
              chunk.setPriority(true); // Before the pixels.
              writer.queueChunk(chunk);
            });
  }

  @Override
  public void write(byte[] row) throws IOException {
    try {
      writer.writeRow(new Line(row, depth));
    } catch (PngjException e) {
      throw unwrap(e);
    }
  }

  @Override
  public void finish() throws IOException {
    try {
      writer.end();
    } catch (PngjException e) {
      throw unwrap(e);
    }
  }

  private static IOException unwrap(PngjException e) {
    return e.getCause() instanceof IOException cause ? cause : new IOException(e.getMessage(), e);
  }

  @Override
  public void close() {
    try {
      writer.close();
    } catch (PngjException _) {
      // An unfinished file is being abandoned, and its last bytes could not be written.
    }
  }

  private record Line(byte[] row, Depth depth) implements IImageLine {
    @Override
    public void writeToPngRaw(byte[] raw) {
      MemorySegment afterFilter = MemorySegment.ofArray(raw).asSlice(1, row.length);
      Samples.copy(
          MemorySegment.ofArray(row),
          ByteOrder.LITTLE_ENDIAN,
          afterFilter,
          ByteOrder.BIG_ENDIAN,
          depth);
    }

    @Override
    public void readFromPngRaw(byte[] raw, int length, int offset, int step) {
      throw new UnsupportedOperationException("a line that is being written");
    }

    @Override
    public void endReadFromPngRaw() {}
  }
}
