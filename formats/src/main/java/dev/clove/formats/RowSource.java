package dev.clove.formats;

import java.io.Closeable;
import java.io.IOException;

/** A picture's rows, in the format of its layout. Nothing is decoded until a row is read. */
interface RowSource extends Closeable {
  Layout layout();

  /** Fills {@code row}. Any order works, and increasing order is fastest. */
  void read(int y, byte[] row) throws IOException;

  /** What the file holds, should its decoder deliver something else. */
  default Channels storedChannels() {
    return layout().format().channels();
  }

  /** Whether any row can be had without decoding many others. */
  default boolean isSeekable() {
    return false;
  }

  @Override
  default void close() throws IOException {}
}
