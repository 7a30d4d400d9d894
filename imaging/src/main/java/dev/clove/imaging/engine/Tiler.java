package dev.clove.imaging.engine;

import dev.clove.DeviceInfo;
import dev.clove.imaging.Region;
import dev.clove.imaging.model.Picture;
import java.util.List;

/**
 * Chooses the size of tiles. It halves them until they fit the budget, and on a processor goes on
 * towards the size of its caches for as long as the margins, which are computed twice, stay cheap.
 */
final class Tiler {
  private static final long CACHE_BYTES_A_THREAD = 3L << 20;

  /** Kernels index with 32 bits. */
  private static final long LARGEST_BUFFER = 1L << 32;

  /** A halving that saves less memory than this only multiplies the work. */
  private static final double LEAST_SAVING = 0.85;

  private static final double MOST_EXTRA_WORK = 1.12;

  /** Long rows suit SIMD lanes, prefetchers and the bands of files. */
  private static final double PREFERENCE_FOR_WIDTH = 1.04;

  private final List<Stage> stages;
  private final List<Picture.InFile> streamed;
  private final Settings settings;
  private final DeviceInfo device;
  private final boolean resident;
  private final int pixelBytes;

  /**
   * @param pixelBytes those of the result
   */
  Tiler(
      List<Stage> stages,
      List<Picture.InFile> streamed,
      Settings settings,
      DeviceInfo device,
      boolean resident,
      int pixelBytes) {
    this.stages = stages;
    this.streamed = streamed;
    this.settings = settings;
    this.device = device;
    this.resident = resident;
    this.pixelBytes = pixelBytes;
  }

  Tiling choose(Region region) {
    Region asked = settings.tile();
    if (!asked.isEmpty()) {
      return new Tiling(
          region,
          Math.min(asked.width(), region.width()),
          Math.min(asked.height(), region.height()));
    }
    var tiling = new Tiling(region, region.width(), region.height());
    while (!resident && bandsAreTooHigh(tiling)) {
      tiling = tiling.lower();
    }
    while (!settings.gpu()
        && bytes(tiling, sample(tiling)) > CACHE_BYTES_A_THREAD * device.computeUnits()) {
      Tiling smaller = halve(tiling);
      if (smaller.equals(tiling) || work(smaller) > MOST_EXTRA_WORK * work(tiling)) {
        break;
      }
      tiling = smaller;
    }
    for (Footprint needed = footprint(tiling); !fits(tiling, needed); ) {
      Tiling smaller = halve(tiling);
      Footprint less = footprint(smaller);
      if (bytes(smaller, less) > LEAST_SAVING * bytes(tiling, needed)) {
        break;
      }
      tiling = smaller;
      needed = less;
    }
    return tiling;
  }

  /** What serves every tile. */
  Footprint footprint(Tiling tiling) {
    return tiling.bands().stream()
        .flatMap(band -> tiling.tiles(band).stream())
        .map(tile -> Footprint.of(new Schedule(stages, tile, resident)))
        .reduce(Footprint.NONE, Footprint::or);
  }

  /** Refuses what no budget could make fit. */
  void check(Tiling tiling, Footprint footprint) {
    if (largest(tiling, footprint) > largestBuffer() || footprint.total() > device.memoryBytes()) {
      throw new IllegalArgumentException(
          "one tile of this graph needs %,d MB with its margins, which is too much for %s"
              .formatted(bytes(tiling, footprint) >> 20, device.id()));
    }
  }

  /** The bytes that each streamed picture may keep in memory. */
  long windowBytes() {
    return settings.bandBytes() / Math.max(1, streamed.size());
  }

  /** One band is computed while the next is read and the last is written. */
  private boolean bandsAreTooHigh(Tiling tiling) {
    if (tiling.height() > 1
        && 2L * tiling.region().width() * tiling.height() * pixelBytes > settings.bandBytes()) {
      return true;
    }
    return streamed.stream()
        .anyMatch(
            picture ->
                window(picture, tiling) > windowBytes()
                    && window(picture, tiling.lower()) < LEAST_SAVING * window(picture, tiling));
  }

  private long window(Picture picture, Tiling tiling) {
    Region middle = tiling.middle();
    Region twoBands =
        Region.between(
            tiling.region().x(),
            middle.y(),
            tiling.region().right(),
            middle.bottom() + (long) middle.height());
    Region read =
        new Schedule(stages, twoBands.intersection(tiling.region()), false).reads(picture);
    return (long) read.height() * picture.bounds().width() * picture.pixelBytes();
  }

  private Tiling halve(Tiling tiling) {
    if (tiling.width() == 1 || tiling.height() == 1) {
      return tiling.narrower().lower();
    }
    boolean wideEnough = tiling.width() > 8 * tiling.height();
    double bias = wideEnough ? 1 / PREFERENCE_FOR_WIDTH : PREFERENCE_FOR_WIDTH;
    return work(tiling.lower()) <= bias * work(tiling.narrower())
        ? tiling.lower()
        : tiling.narrower();
  }

  /** The pixels computed for each pixel of the result. */
  private double work(Tiling tiling) {
    return (double) new Schedule(stages, tiling.middle(), resident).work() / tiling.middle().area();
  }

  private Footprint sample(Tiling tiling) {
    return Footprint.of(new Schedule(stages, tiling.middle(), resident));
  }

  private boolean fits(Tiling tiling, Footprint footprint) {
    return bytes(tiling, footprint) <= settings.tileBytes(device)
        && largest(tiling, footprint) <= largestBuffer();
  }

  private long bytes(Tiling tiling, Footprint footprint) {
    return footprint.total() + (resident ? 1 : 2) * tiling.middle().area() * pixelBytes;
  }

  private long largest(Tiling tiling, Footprint footprint) {
    return Math.max(footprint.largest(), tiling.middle().area() * pixelBytes);
  }

  private long largestBuffer() {
    return Math.min(LARGEST_BUFFER, device.maxBufferBytes());
  }
}
