package dev.clove.imaging.engine;

import dev.clove.Buffer;
import dev.clove.Device;
import dev.clove.formats.ElementType;
import dev.clove.formats.HostArray;
import dev.clove.imaging.Region;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Joins tiles into bands on the host, and hands each over while the next is computed. */
final class BandSink implements Sink, AutoCloseable {
  private final Region region;
  private final ElementType type;
  private final Engine.Bands consumer;
  private final Buffer buffer;
  private final Buffer typed;
  private final Arena arena = Arena.ofShared();
  private final MemorySegment staging;
  private final Background writing = new Background();
  private MemorySegment band;
  private MemorySegment spare;

  BandSink(Device device, Tiling tiling, ElementType type, Engine.Bands consumer) {
    region = tiling.region();
    this.type = type;
    this.consumer = consumer;
    long tileBytes = bytes(tiling.middle().area());
    long bandBytes = bytes((long) region.width() * tiling.height());
    buffer = View.allocate(device, tileBytes);
    typed = View.typed(buffer, type);
    staging = arena.allocate(tiling.width() < region.width() ? tileBytes : 0, 64);
    band = arena.allocate(bandBytes, 64);
    spare = arena.allocate(tiling.height() < region.height() ? bandBytes : 0, 64);
  }

  private long bytes(long pixels) {
    return pixels * 4 * type.bytes();
  }

  @Override
  public View target(Region tile) {
    return View.dense(typed, tile);
  }

  @Override
  public void accept(View view) throws IOException {
    Region tile = view.region();
    boolean whole = tile.width() == region.width();
    buffer
        .slice(0, bytes(tile.area()) / 4)
        .read((whole ? band : staging).asSlice(0, bytes(tile.area())));
    for (long y = 0; !whole && y < tile.height(); y++) {
      MemorySegment.copy(
          staging,
          bytes(y * tile.width()),
          band,
          bytes(y * region.width() + tile.x() - region.x()),
          bytes(tile.width()));
    }
    if (tile.right() == region.right()) {
      MemorySegment full = band;
      var rows =
          HostArray.of(
              type,
              full.asSlice(0, bytes((long) region.width() * tile.height())),
              tile.height(),
              region.width(),
              4);
      writing.start(() -> consumer.accept(tile.y() - region.y(), rows));
      band = spare;
      spare = full;
      if (tile.bottom() == region.bottom()) {
        writing.await();
      }
    }
  }

  @Override
  public void close() {
    writing.close();
    arena.close();
    buffer.close();
  }
}
