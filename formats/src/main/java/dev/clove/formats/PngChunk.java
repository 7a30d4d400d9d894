package dev.clove.formats;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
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

  /** The data of the IDAT chunks, end to end. None of a chunk is given before it is verified. */
  static InputStream imageData(Bytes file) {
    return new BulkInputStream() {
      private long next = FIRST;
      private InputStream data = nullInputStream();

      @Override
      public int read(byte[] into, int offset, int length) throws IOException {
        int count;
        while ((count = data.read(into, offset, length)) < 0) {
          PngChunk chunk = at(file, next);
          if (chunk.type.equals("IEND")) {
            break;
          }
          next = chunk.end();
          if (chunk.type.equals("IDAT")) {
            chunk.verify();
            data = file.stream(chunk.position + 8, chunk.length);
          }
        }
        return count;
      }
    };
  }

  /** Writes a chunk of the first {@code length} bytes. */
  static void write(OutputStream out, String type, byte[] data, int length) throws IOException {
    byte[] name = type.getBytes(StandardCharsets.ISO_8859_1);
    var checksum = new CRC32();
    checksum.update(name);
    checksum.update(data, 0, length);
    out.write(ByteBuffer.allocate(8).putInt(length).put(name).array());
    out.write(data, 0, length);
    out.write(ByteBuffer.allocate(4).putInt((int) checksum.getValue()).array());
  }

  long end() {
    return position + length + 12;
  }

  byte[] data() throws IOException {
    verify();
    return file.read(position + 8, length);
  }

  private void verify() throws IOException {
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
