package dev.clove.spark.internal.nio;

import dev.clove.spark.internal.Location;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import org.jspecify.annotations.Nullable;

/**
 * A path within a volume. If it is absolute, its text is its URL.
 *
 * @param names a path of this machine, which serves only to split and join the names
 */
record RemotePath(Volume volume, Path names) implements Path {
  Location location() {
    return Location.parse(toAbsolutePath().toString());
  }

  private Path with(Path other) {
    return new RemotePath(volume, other);
  }

  private @Nullable Path withAny(@Nullable Path other) {
    return other == null ? null : with(other);
  }

  private static Path namesOf(Path path) {
    return path instanceof RemotePath remote ? remote.names : path;
  }

  @Override
  public FileSystem getFileSystem() {
    return volume;
  }

  @Override
  public boolean isAbsolute() {
    return names.getRoot() != null;
  }

  @Override
  public @Nullable Path getRoot() {
    return withAny(names.getRoot());
  }

  @Override
  public @Nullable Path getFileName() {
    return withAny(names.getFileName());
  }

  @Override
  public @Nullable Path getParent() {
    return withAny(names.getParent());
  }

  @Override
  public int getNameCount() {
    return names.getNameCount();
  }

  @Override
  public Path getName(int index) {
    return with(names.getName(index));
  }

  @Override
  public Path subpath(int begin, int end) {
    return with(names.subpath(begin, end));
  }

  @Override
  public boolean startsWith(Path other) {
    return volume.equals(other.getFileSystem()) && names.startsWith(namesOf(other));
  }

  @Override
  public boolean endsWith(Path other) {
    return volume.equals(other.getFileSystem()) && names.endsWith(namesOf(other));
  }

  @Override
  public Path normalize() {
    return with(names.normalize());
  }

  @Override
  public Path resolve(Path other) {
    return with(names.resolve(namesOf(other)));
  }

  @Override
  public Path relativize(Path other) {
    return with(names.relativize(namesOf(other)));
  }

  @Override
  public URI toUri() {
    return location().uri();
  }

  @Override
  public Path toAbsolutePath() {
    return volume.getPath("/").resolve(this);
  }

  @Override
  public Path toRealPath(LinkOption... options) throws IOException {
    volume.provider().checkAccess(this);
    return toAbsolutePath().normalize();
  }

  @Override
  public WatchKey register(
      WatchService watcher, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers) {
    throw new UnsupportedOperationException();
  }

  @Override
  public int compareTo(Path other) {
    return toString().compareTo(other.toString());
  }

  @Override
  public String toString() {
    return (isAbsolute() ? volume.prefix : "") + names.toString().replace(File.separatorChar, '/');
  }
}
