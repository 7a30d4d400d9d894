package dev.clove.spark.cli;

import dev.clove.spark.internal.Location;
import dev.clove.spark.internal.nio.Places;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** The files that a command's words name. Only a URL starts the session. */
final class FileNames {
  private final Supplier<SparkSession> session;
  private @Nullable Places places;

  FileNames(Supplier<SparkSession> session) {
    this.session = session;
  }

  Path of(String name) {
    if (!Location.isUrl(name)) {
      return Path.of(name);
    }
    if (places == null) {
      places = Places.of(session.get());
    }
    return places.path(name);
  }
}
