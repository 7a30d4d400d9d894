package dev.clove.formats;

import java.io.IOException;
import java.util.Objects;
import javax.imageio.stream.ImageInputStreamImpl;

/** Bytes as ImageIO reads them. Its own stream takes only files of the default file system. */
final class SeekingStream extends ImageInputStreamImpl {
  private final Bytes bytes;

  SeekingStream(Bytes bytes) {
    this.bytes = bytes;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] into, int offset, int wanted) throws IOException {
    checkClosed();
    Objects.checkFromIndexSize(offset, wanted, into.length);
    bitOffset = 0;
    int count = Math.clamp(bytes.size() - streamPos, 0, wanted);
    if (count == 0) {
      return wanted == 0 ? 0 : -1;
    }
    bytes.read(streamPos, into, offset, count);
    streamPos += count;
    return count;
  }

  @Override
  public long length() {
    return bytes.size();
  }
}
