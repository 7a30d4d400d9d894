package dev.clove.spark.internal.nio;

import dev.clove.spark.internal.Location;
import dev.clove.spark.internal.Storage;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.WatchService;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.spi.FileSystemProvider;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** All that has one scheme and authority. Hadoop opens and closes it. */
final class Volume extends FileSystem {
  /** Such as {@code hdfs://host:8020}. */
  final String prefix;

  private final Provider provider;

  Volume(Storage storage, Location sample) {
    prefix = sample.uri().getScheme() + "://" + Objects.toString(sample.uri().getAuthority(), "");
    provider = new Provider(storage);
  }

  @Override
  public FileSystemProvider provider() {
    return provider;
  }

  @Override
  public Path getPath(String first, String... more) {
    return new RemotePath(this, Path.of(first, more));
  }

  @Override
  public void close() {}

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  public boolean isReadOnly() {
    return false;
  }

  @Override
  public String getSeparator() {
    return "/";
  }

  @Override
  public Iterable<Path> getRootDirectories() {
    return List.of(getPath("/"));
  }

  @Override
  public Iterable<FileStore> getFileStores() {
    return List.of();
  }

  @Override
  public Set<String> supportedFileAttributeViews() {
    return Set.of("basic");
  }

  @Override
  public PathMatcher getPathMatcher(String pattern) {
    throw new UnsupportedOperationException();
  }

  @Override
  public UserPrincipalLookupService getUserPrincipalLookupService() {
    throw new UnsupportedOperationException();
  }

  @Override
  public WatchService newWatchService() {
    throw new UnsupportedOperationException();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Volume volume && prefix.equals(volume.prefix);
  }

  @Override
  public int hashCode() {
    return prefix.hashCode();
  }
}
