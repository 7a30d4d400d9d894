package dev.clove.spark.internal;

import java.io.Serializable;
import java.net.URI;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;

/**
 * A file or folder that every process names alike: on a mounted file system, or one of Hadoop's.
 */
public record Location(URI uri) implements Serializable {
  public static Location of(Path file) {
    return new Location(file.toAbsolutePath().toUri());
  }

  public static Location of(org.apache.hadoop.fs.Path path) {
    return new Location(path.toUri());
  }

  /** A URL such as {@code hdfs://host/a b.png}, without escapes, or else a path of this machine. */
  public static Location parse(String text) {
    return isUrl(text) ? of(new org.apache.hadoop.fs.Path(text)) : of(Path.of(text));
  }

  public static boolean isUrl(String text) {
    return text.matches("(?s)(file:/|[A-Za-z][A-Za-z0-9+.-]+://).*");
  }

  /** Its path, if it is on a mounted file system. */
  public Optional<Path> mounted() {
    return "file".equals(uri.getScheme())
        ? Optional.of(Path.of(URI.create(uri.toASCIIString())))
        : Optional.empty();
  }

  public org.apache.hadoop.fs.Path hadoop() {
    return new org.apache.hadoop.fs.Path(uri);
  }

  /** What lies at this relative path within it. */
  public Location resolve(String name) {
    return mounted()
        .map(folder -> of(folder.resolve(name)))
        .orElseGet(
            () ->
                of(
                    new org.apache.hadoop.fs.Path(
                        hadoop(), new org.apache.hadoop.fs.Path(null, null, name))));
  }

  public Location parent() {
    return mounted()
        .map(file -> of(Objects.requireNonNull(file.getParent())))
        .orElseGet(() -> of(hadoop().getParent()));
  }

  public String name() {
    return mounted().map(file -> String.valueOf(file.getFileName())).orElse(hadoop().getName());
  }

  @Override
  public String toString() {
    return mounted().map(Path::toString).orElse(hadoop().toString());
  }
}
