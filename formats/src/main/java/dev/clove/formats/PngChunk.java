package dev.clove.formats;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32;

/** A chunk's place in a PNG file: a length, a type, the data and a checksum. */
record PngChunk(Bytes file, long position, long length, String type) {
  /** The position of the first chunk. */
  static final int FIRST = 8;

  static PngChunk at(Bytes file, long position) throws IOException {
    byte[] head = file.read(position, 8);
    long length = Integer.toUnsignedLong(ByteBuffer.wrap(head).getInt());
    file.require(position, length + 12);
    return new PngChunk(
        file, position, length, new String(head, 4, 4, StandardCharsets.ISO_8859_1));
  }

  long end() {
    return position + length + 12;
  }

  byte[] data() throws IOException {
    verify();
    return file.read(position + 8, length);
  }

  void verify() throws IOException {
    var checksum = new CRC32();
    byte[] buffer = new byte[(int) Math.min(1 << 16, length + 4)];
    for (long at = position + 4; at < end() - 4; at += buffer.length) {
      int count = (int) Math.min(buffer.length, end() - 4 - at);
      file.read(at, buffer, 0, count);
      checksum.update(buffer, 0, count);
    }
    if (ByteBuffer.wrap(file.read(end() - 4, 4)).getInt() != (int) checksum.getValue()) {
      throw new Unreadable("is damaged: the chunk at byte " + position + " fails its checksum");
    }
  }
}
