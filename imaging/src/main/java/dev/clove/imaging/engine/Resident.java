package dev.clove.imaging.engine;

import dev.clove.Buffer;
import dev.clove.CommandQueue;
import dev.clove.DeviceInfo;
import dev.clove.formats.ElementType;
import dev.clove.formats.HostArray;
import dev.clove.imaging.Region;
import dev.clove.imaging.model.Format;
import dev.clove.imaging.model.Picture;
import dev.clove.imaging.model.Plane;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** A job whose pictures and result stay on the device, so that it can run again and again. */
public final class Resident implements AutoCloseable {
  private final Engine engine;
  private final Map<Plane, Job> measures;
  private final Map<Picture, Buffer> pictures = new HashMap<>();
  private final Runner runner;
  private final View result;

  public Resident(Engine engine, Plane plane, Region region, Settings settings) throws IOException {
    this.engine = engine;
    requireRoom(region, 16);
    var job =
        new Job(
            plane.as(Format.LINEAR),
            region,
            ElementType.FLOAT32,
            engine.device().info(),
            settings,
            true);
    measures = engine.measures(job, settings, true);
    runner = new Runner(engine, engine.device().queue(), job, pictures);
    try {
      for (Picture picture :
          Stream.concat(Stream.of(job), measures.values().stream())
              .flatMap(each -> each.pictures().stream())
              .distinct()
              .toList()) {
        upload(picture);
      }
      result = View.dense(View.allocate(engine.device(), 16 * region.area()), region);
    } catch (IOException | RuntimeException failed) {
      pictures.values().forEach(Buffer::close);
      runner.close();
      throw failed;
    }
  }

  private void requireRoom(Region region, int pixelBytes) {
    DeviceInfo device = engine.device().info();
    if (region.area() > Integer.MAX_VALUE || region.area() * pixelBytes > device.maxBufferBytes()) {
      throw new IllegalArgumentException(
          "%d x %d pixels are too many to keep on %s"
              .formatted(region.width(), region.height(), device.id()));
    }
  }

  private void upload(Picture picture) throws IOException {
    Region bounds = picture.bounds();
    requireRoom(bounds, picture.pixelBytes());
    Buffer buffer = View.allocate(engine.device(), bounds.area() * picture.pixelBytes());
    pictures.put(picture, buffer);
    long rowBytes = (long) bounds.width() * picture.pixelBytes();
    var tiling =
        new Tiling(
            bounds, bounds.width(), Math.clamp((4 << 20) / Math.max(1, rowBytes), 1, Plane.LIMIT));
    try (Arena arena = Arena.ofShared()) {
      MemorySegment staging = arena.allocate(tiling.height() * rowBytes, 64);
      for (Region band : tiling.bands()) {
        MemorySegment rows = staging.asSlice(0, band.height() * rowBytes);
        switch (picture) {
          case Picture.InMemory memory -> Rows.of(memory).copy(band, rows);
          case Picture.InFile file ->
              file.reader()
                  .read(
                      band.y(), HostArray.of(picture.type(), rows, band.height(), band.width(), 4));
        }
        buffer.slice(band.y() * rowBytes / 4, rows.byteSize() / 4).write(rows);
      }
    }
  }

  /** Computes the result, and waits for it. */
  public void run() throws IOException {
    CommandQueue queue = engine.device().queue();
    runner.run(_ -> result, engine.measure(queue, measures, pictures, Map.of(), _ -> {}), _ -> {});
    queue.finish();
  }

  public Buffer result() {
    return result.buffer();
  }

  @Override
  public void close() throws IOException {
    runner.close();
    pictures.values().forEach(Buffer::close);
    result.buffer().close();
  }
}
