package dev.clove.imaging.engine;

import dev.clove.DeviceInfo;
import dev.clove.formats.ElementType;
import dev.clove.imaging.Region;
import dev.clove.imaging.model.Call;
import dev.clove.imaging.model.Picture;
import dev.clove.imaging.model.Plane;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** A region of a plane, planned and tiled. It holds no memory until it runs. */
final class Job {
  final List<Stage> stages;
  final Tiling tiling;
  final Footprint footprint;
  private final List<Picture> pictures;
  private final long windowBytes;

  /**
   * @param resident whether the pictures will be on the device
   */
  Job(
      Plane plane,
      Region region,
      ElementType type,
      DeviceInfo device,
      Settings settings,
      boolean resident) {
    stages = Planner.plan(plane, region, type, settings.gpu());
    pictures =
        stages.stream()
            .flatMap(stage -> stage.ports().stream())
            .flatMap(port -> port.picture().stream())
            .distinct()
            .toList();
    List<Picture.InFile> files =
        pictures.stream()
            .filter(Picture.InFile.class::isInstance)
            .map(Picture.InFile.class::cast)
            .toList();
    var tiler = new Tiler(stages, files, settings, device, resident, 4 * type.bytes());
    tiling = tiler.choose(region);
    footprint = tiler.footprint(tiling);
    tiler.check(tiling, footprint);
    windowBytes = tiler.windowBytes();
  }

  List<Picture> pictures() {
    return pictures;
  }

  /** The planes whose extremes must be known before the first tile. */
  List<Plane> measured() {
    return stages.stream()
        .flatMap(stage -> stage.arguments().stream())
        .flatMap(
            argument ->
                argument instanceof Call.Extremes(Plane plane) ? Stream.of(plane) : Stream.empty())
        .distinct()
        .toList();
  }

  Rows open(Picture picture) throws IOException {
    return switch (picture) {
      case Picture.InMemory memory -> Rows.of(memory);
      case Picture.InFile file ->
          Rows.of(
              file,
              tiling.bands().stream().map(band -> reads(picture, band)).toList(),
              windowBytes);
    };
  }

  private Region reads(Picture picture, Region band) {
    return tiling.tiles(band).stream()
        .map(tile -> new Schedule(stages, tile, false).reads(picture))
        .reduce(Region.EMPTY, Region::union);
  }
}
