package dev.clove.formats;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** Bytes that can be read at any position. Reading past their end is an {@link EOFException}. */
sealed interface Bytes {
  long size();

  void read(long position, byte[] into, int offset, int length) throws IOException;

  /** Allocates only once the bytes are known to exist. */
  default byte[] read(long position, long length) throws IOException {
    require(position, length);
    byte[] bytes = new byte[Math.toIntExact(length)];
    read(position, bytes, 0, bytes.length);
    return bytes;
  }

  default void require(long position, long length) throws EOFException {
    if (position < 0 || length < 0 || length > size() - position) {
      throw new EOFException();
    }
  }

  /** An unbuffered stream of a part. */
  default InputStream stream(long start, long length) {
    return new BulkInputStream() {
      private long done;

      @Override
      public int read(byte[] into, int offset, int wanted) throws IOException {
        int count = (int) Math.min(wanted, length - done);
        Bytes.this.read(start + done, into, offset, count);
        done += count;
        return count == 0 && wanted > 0 ? -1 : count;
      }

      @Override
      public long skip(long wanted) {
        long count = Math.clamp(wanted, 0, length - done);
        done += count;
        return count;
      }
    };
  }

  record InMemory(byte[] bytes) implements Bytes {
    @Override
    public long size() {
      return bytes.length;
    }

    @Override
    public void read(long position, byte[] into, int offset, int length) throws EOFException {
      require(position, length);
      System.arraycopy(bytes, (int) position, into, offset, length);
    }
  }

  record InFile(FileChannel channel, long size) implements Bytes {
    @Override
    public void read(long position, byte[] into, int offset, int length) throws IOException {
      ByteBuffer buffer = ByteBuffer.wrap(into, offset, length);
      while (buffer.hasRemaining()) {
        if (channel.read(buffer, position + buffer.position() - offset) < 0) {
          throw new EOFException();
        }
      }
    }
  }
}
