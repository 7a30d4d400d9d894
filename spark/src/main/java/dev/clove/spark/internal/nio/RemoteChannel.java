package dev.clove.spark.internal.nio;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.NonReadableChannelException;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;

/** One of Hadoop's streams as a channel. */
abstract sealed class RemoteChannel extends FileChannel {
  /** Reads ahead, since each read may be a request to another machine. */
  static final class Reading extends RemoteChannel {
    private final FSDataInputStream in;
    private final long size;
    private final byte[] ahead = new byte[1 << 20];
    private long aheadStart;
    private int aheadLength;
    private long position;

    Reading(FSDataInputStream in, long size) {
      this.in = in;
      this.size = size;
    }

    @Override
    public synchronized int read(ByteBuffer into, long from) throws IOException {
      if (from >= size) {
        return -1;
      }
      if (from < aheadStart || from >= aheadStart + aheadLength) {
        int length = (int) Math.min(ahead.length, size - from);
        aheadLength = 0;
        in.readFully(from, ahead, 0, length);
        aheadStart = from;
        aheadLength = length;
      }
      int count = (int) Math.min(into.remaining(), aheadStart + aheadLength - from);
      into.put(ahead, (int) (from - aheadStart), count);
      return count;
    }

    @Override
    public synchronized int read(ByteBuffer into) throws IOException {
      int count = read(into, position);
      position += Math.max(0, count);
      return count;
    }

    @Override
    public int write(ByteBuffer from) {
      throw new NonWritableChannelException();
    }

    @Override
    public synchronized long position() {
      return position;
    }

    @Override
    public synchronized FileChannel position(long next) {
      position = next;
      return this;
    }

    @Override
    public long size() {
      return size;
    }

    @Override
    protected void implCloseChannel() throws IOException {
      in.close();
    }
  }

  static final class Writing extends RemoteChannel {
    private final FSDataOutputStream out;
    private final WritableByteChannel sink;

    Writing(FSDataOutputStream out) {
      this.out = out;
      sink = Channels.newChannel(out);
    }

    @Override
    public int write(ByteBuffer from) throws IOException {
      return sink.write(from);
    }

    @Override
    public int read(ByteBuffer into) {
      throw new NonReadableChannelException();
    }

    @Override
    public int read(ByteBuffer into, long from) {
      throw new NonReadableChannelException();
    }

    @Override
    public long position() {
      return out.getPos();
    }

    @Override
    public FileChannel position(long next) throws IOException {
      throw new IOException("its file system writes only from start to end");
    }

    @Override
    public long size() {
      return out.getPos();
    }

    @Override
    protected void implCloseChannel() throws IOException {
      sink.close();
    }
  }

  @Override
  public long read(ByteBuffer[] into, int offset, int length) {
    throw new UnsupportedOperationException();
  }

  @Override
  public long write(ByteBuffer[] from, int offset, int length) {
    throw new UnsupportedOperationException();
  }

  @Override
  public int write(ByteBuffer from, long position) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileChannel truncate(long size) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void force(boolean metadata) {
    throw new UnsupportedOperationException();
  }

  @Override
  public long transferTo(long position, long count, WritableByteChannel target) {
    throw new UnsupportedOperationException();
  }

  @Override
  public long transferFrom(ReadableByteChannel source, long position, long count) {
    throw new UnsupportedOperationException();
  }

  @Override
  public MappedByteBuffer map(MapMode mode, long position, long size) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileLock lock(long position, long size, boolean shared) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileLock tryLock(long position, long size, boolean shared) {
    throw new UnsupportedOperationException();
  }
}
