package dev.clove.spark.internal.nio;

import dev.clove.spark.internal.Location;
import dev.clove.spark.internal.Storage;
import java.io.Serializable;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;

/** Turns names into paths, so that the driver and its tasks mean the same files. */
public record Places(Storage storage, String workingFolder) implements Serializable {
  public static Places of(SparkSession spark) {
    return new Places(Storage.of(spark), Path.of("").toAbsolutePath().toString());
  }

  /** For a URL, or a path that starts from the driver's working folder. */
  public Path path(String name) {
    if (Location.isUrl(name)) {
      return path(Location.parse(name));
    }
    Path folder = Path.of(workingFolder);
    return folder.equals(Path.of("").toAbsolutePath()) ? Path.of(name) : folder.resolve(name);
  }

  public Path path(Location place) {
    return place
        .mounted()
        .orElseGet(() -> new Volume(storage, place).getPath(place.uri().getPath()));
  }
}
