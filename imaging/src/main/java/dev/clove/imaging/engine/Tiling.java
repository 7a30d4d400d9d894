package dev.clove.imaging.engine;

import dev.clove.imaging.Region;
import java.util.List;
import java.util.stream.IntStream;

/** A region cut into bands of rows, and each band into tiles. */
record Tiling(Region region, int width, int height) {
  List<Region> bands() {
    return IntStream.range(0, Math.ceilDiv(region.height(), height))
        .mapToObj(
            i ->
                Region.between(
                        region.x(),
                        region.y() + (long) i * height,
                        region.right(),
                        region.y() + (i + 1L) * height)
                    .intersection(region))
        .toList();
  }

  List<Region> tiles(Region band) {
    return IntStream.range(0, Math.ceilDiv(band.width(), width))
        .mapToObj(
            i ->
                Region.between(
                        band.x() + (long) i * width,
                        band.y(),
                        band.x() + (i + 1L) * width,
                        band.bottom())
                    .intersection(band))
        .toList();
  }

  /** A whole tile in the middle, which stands for the others. */
  Region middle() {
    return new Region(
        region.x() + (region.width() - width) / 2,
        region.y() + (region.height() - height) / 2,
        width,
        height);
  }

  /** With tiles about half as wide, in whole SIMD batches while they are large. */
  Tiling narrower() {
    return new Tiling(region, half(width, 64), height);
  }

  Tiling lower() {
    return new Tiling(region, width, half(height, 8));
  }

  private static int half(int length, int unit) {
    return length > 2 * unit ? Math.ceilDiv(length, 2 * unit) * unit : Math.ceilDiv(length, 2);
  }
}
