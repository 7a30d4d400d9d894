package dev.clove.formats;

import ar.com.hjg.pngj.BufferedStreamFeeder;
import ar.com.hjg.pngj.ChunkSeqReaderPng;
import ar.com.hjg.pngj.Deinterlacer;
import ar.com.hjg.pngj.IdatSet;
import ar.com.hjg.pngj.chunks.ChunkLoadBehaviour;
import java.io.EOFException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A PNG's rows, inflated and unfiltered by PNGJ. Its chunk reader is driven from here, because its
 * {@code PngReader} repeats the last row where the data ends early, delivers rows before their
 * checksum is tested, and holds an interlaced picture whole.
 */
final class PngRows implements RowSource {
  private final Bytes file;
  private final Layout layout;
  private final Packing packing;
  private final int memoryLimit;
  private ChunkSeqReaderPng chunks = new ChunkSeqReaderPng(false);
  private @Nullable BufferedStreamFeeder feeder;
  private @Nullable Spool deinterlaced;
  private long verified = PngChunk.FIRST;
  private int next;

  PngRows(Bytes file, Layout layout, Packing packing, int memoryLimit) {
    this.file = file;
    this.layout = layout;
    this.packing = packing;
    this.memoryLimit = memoryLimit;
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public void read(int y, byte[] row) throws IOException {
    if (y < next) {
      chunks.close();
      chunks = new ChunkSeqReaderPng(false);
      feeder = null;
      next = 0;
    }
    if (deinterlaced == null) {
      awaitRow();
      if (chunks.isInterlaced()) {
        deinterlaced = new Spool(layout.height(), row.length, memoryLimit);
        deinterlace(deinterlaced, row);
      }
    }
    if (deinterlaced != null) {
      deinterlaced.read(y, 0, row, row.length);
      return;
    }
    for (; next < y; next++) {
      awaitRow().advanceToNextRow();
    }
    unpackRow(layout.width(), row, 0, 1);
    next++;
  }

  private void deinterlace(Spool spool, byte[] row) throws IOException {
    for (int y = 0; y < layout.height(); y++) {
      spool.write(y, row);
    }
    Deinterlacer pass = chunks.getDeinterlacer();
    for (int left = pass.getTotalRows(); left > 0; ) {
      int step = pass.getdY();
      for (int y = pass.getoY(); y < layout.height(); y += step, left--) {
        spool.read(y, 0, row, row.length);
        unpackRow(pass.getPixelsToRead(), row, pass.getoX(), pass.getdX());
        spool.write(y, row);
      }
    }
  }

  private void unpackRow(int pixels, byte[] row, int x, int step) throws IOException {
    IdatSet data = awaitRow();
    int samples = packing.samples();
    packing.unpack(data.getUnfilteredRow(), 1, pixels, samples, row, x * samples, step * samples);
    data.advanceToNextRow();
  }

  private IdatSet awaitRow() throws IOException {
    if (feeder == null) {
      chunks.setCheckCrc(false);
      chunks.setChunkLoadBehaviour(ChunkLoadBehaviour.LOAD_CHUNK_NEVER);
      feeder = new BufferedStreamFeeder(file.stream(0, file.size()), 1 << 16);
    }
    while (chunks.getIdatSet() == null || chunks.getIdatSet().isWaitingForMoreInput()) {
      if (feeder.feed(chunks) < 1) {
        throw new EOFException();
      }
    }
    while (verified < chunks.getBytesCount()) {
      PngChunk chunk = PngChunk.at(file, verified);
      if (chunk.type().equals("IDAT")) {
        chunk.verify();
      }
      verified = chunk.end();
    }
    IdatSet data = chunks.getIdatSet();
    if (data.isDone() || data.getRowFilled() < data.getRowLen()) {
      throw new EOFException();
    }
    return data;
  }

  @Override
  public void close() throws IOException {
    chunks.close();
    if (deinterlaced != null) {
      deinterlaced.close();
    }
  }
}
