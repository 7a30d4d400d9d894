package dev.clove.formats;

import java.io.Closeable;
import java.io.IOException;

/** Encodes a picture's rows, from the top down. */
@FunctionalInterface
interface RowSink extends Closeable {
  void write(byte[] row) throws IOException;

  /** Writes what follows the last row. */
  default void finish() throws IOException {}

  @Override
  default void close() {}
}
