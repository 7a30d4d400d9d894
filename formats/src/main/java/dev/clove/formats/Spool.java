package dev.clove.formats;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;

/** Rows that arrive in another order than they are wanted: in memory, or in a temporary file. */
final class Spool implements Closeable {
  static final int MEMORY_LIMIT = 96 << 20;

  private final Bytes bytes;
  private final int rowBytes;

  Spool(int rows, int rowBytes, int memoryLimit) throws IOException {
    this.rowBytes = rowBytes;
    long size = (long) rows * rowBytes;
    bytes =
        size <= memoryLimit
            ? new Bytes.InMemory(new byte[(int) size])
            : new Bytes.InFile(
                FileChannel.open(
                    Files.createTempFile("clove-", ".rows"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE),
                size);
  }

  void write(int y, byte[] row) throws IOException {
    long position = (long) y * rowBytes;
    switch (bytes) {
      case Bytes.InMemory memory ->
          System.arraycopy(row, 0, memory.bytes(), (int) position, rowBytes);
      case Bytes.InFile file -> {
        try {
          for (ByteBuffer buffer = ByteBuffer.wrap(row, 0, rowBytes); buffer.hasRemaining(); ) {
            file.channel().write(buffer, position + buffer.position());
          }
        } catch (IOException e) {
          throw new Unreadable(
              "needs %s MB in the temporary folder (java.io.tmpdir): %s"
                  .formatted(file.size() >> 20, e.getMessage()));
        }
      }
    }
  }

  /** Reads a part of a row that has been written. */
  void read(int y, int offset, byte[] into, int length) throws IOException {
    bytes.read((long) y * rowBytes + offset, into, 0, length);
  }

  @Override
  public void close() throws IOException {
    if (bytes instanceof Bytes.InFile file) {
      file.channel().close();
    }
  }
}
