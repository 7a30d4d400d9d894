package dev.clove.formats;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteOrder;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The rows of a {@code .npy} file that has a picture's shape. */
final class NpyRows implements RowSource {
  private final Path path;
  private final Bytes file;
  private final NpyHeader header;
  private final long start;
  private final Layout layout;
  private final Packing packing;
  private final byte[] packed;
  private @Nullable ArrayRows whole;

  NpyRows(Path path, Bytes file) throws IOException {
    this.path = path;
    this.file = file;
    try (InputStream in = file.stream(0, file.size())) {
      header = NpyHeader.read(path, in);
      start = file.size() - in.skip(file.size());
    }
    long[] shape = header.shape();
    PixelFormat format = Pictures.format(path, header.type(), shape);
    file.require(start, HostArray.bytes(header.type(), shape));
    layout = new Layout((int) shape[1], (int) shape[0], format);
    packing =
        new Packing(
            8 * header.type().bytes(),
            header.type().isInteger() ? Packing.Kind.UNSIGNED : Packing.Kind.FLOAT,
            header.order(),
            format.channels().count());
    packed = new byte[packing.bytes(layout.width())];
  }

  static RowSink sink(Layout layout, OutputStream out) throws IOException {
    long[] shape = {layout.height(), layout.width(), 4};
    out.write(new NpyHeader(ElementType.FLOAT32, ByteOrder.LITTLE_ENDIAN, false, shape).toBytes());
    return out::write;
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public void read(int y, byte[] row) throws IOException {
    if (header.fortranOrder()) {
      if (whole == null) {
        whole = ArrayRows.of(Npy.read(path));
      }
      whole.read(y, row);
      return;
    }
    file.read(start + (long) y * packed.length, packed, 0, packed.length);
    packing.unpack(packed, 0, layout.width(), packing.samples(), row, 0, packing.samples());
  }

  @Override
  public boolean isSeekable() {
    return !header.fortranOrder();
  }
}
