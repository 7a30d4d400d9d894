package dev.clove.formats;

import dev.clove.formats.Pictures.Depth;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;

/** The rows of an array of height × width, perhaps with a last axis of up to four channels. */
record ArrayRows(HostArray array, Layout layout) implements RowSource {
  static ArrayRows of(HostArray array) {
    long[] shape = array.shape();
    PixelFormat format = format(array.type(), shape);
    return new ArrayRows(
        array, new Layout(Math.toIntExact(shape[1]), Math.toIntExact(shape[0]), format));
  }

  /** Throws an {@link IllegalArgumentException} that says why such an array is no picture. */
  static PixelFormat format(ElementType type, long[] shape) {
    long count = shape.length == 2 ? 1 : shape.length == 3 ? shape[2] : 0;
    if (count < 1 || count > 4) {
      throw new IllegalArgumentException(
          "a picture needs the shape height,width with up to 4 channels, not "
              + HostArray.describe(shape));
    }
    Depth depth =
        switch (type) {
          case UINT8 -> Depth.EIGHT_BIT;
          case UINT16 -> Depth.SIXTEEN_BIT;
          case FLOAT16, FLOAT32, FLOAT64 -> Depth.FLOAT;
          default ->
              throw new IllegalArgumentException(
                  "a picture needs floats, uint8 or uint16, not " + type);
        };
    return PixelFormat.standard(depth, Channels.of(count < 3 ? 1 : 3, count % 2 == 0));
  }

  @Override
  public void read(int y, byte[] row) {
    Depth depth = layout.format().depth();
    if (array.type() == depth.type()) {
      Samples.copy(
          slice(y),
          ByteOrder.nativeOrder(),
          MemorySegment.ofArray(row),
          ByteOrder.LITTLE_ENDIAN,
          depth);
      return;
    }
    int count = row.length / Float.BYTES;
    for (int i = 0; i < count; i++) {
      Samples.setReal(row, i, (float) array.getDouble((long) y * count + i));
    }
  }

  void write(int y, byte[] row) {
    Samples.copy(
        MemorySegment.ofArray(row),
        ByteOrder.LITTLE_ENDIAN,
        slice(y),
        ByteOrder.nativeOrder(),
        layout.format().depth());
  }

  private MemorySegment slice(int y) {
    return array.data().asSlice((long) y * layout.rowBytes(), layout.rowBytes());
  }
}
