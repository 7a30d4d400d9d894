package dev.clove.spark.internal.nio;

import dev.clove.spark.internal.Location;
import dev.clove.spark.internal.Storage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryStream;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.attribute.FileTime;
import java.nio.file.spi.FileSystemProvider;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;

/** Reads files at any position, writes new ones from start to end, and renames them. */
final class Provider extends FileSystemProvider {
  private final Storage storage;

  Provider(Storage storage) {
    this.storage = storage;
  }

  private static Location place(Path path) {
    return ((RemotePath) path).location();
  }

  private org.apache.hadoop.fs.FileSystem system(Path path) throws IOException {
    return storage.fileSystem(place(path));
  }

  private FileStatus status(Path path) throws IOException {
    try {
      return system(path).getFileStatus(place(path).hadoop());
    } catch (FileNotFoundException missing) {
      throw (IOException) new NoSuchFileException(path.toString()).initCause(missing);
    }
  }

  @Override
  public FileChannel newFileChannel(
      Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
      throws IOException {
    if (options.contains(StandardOpenOption.WRITE)) {
      boolean replacing = !options.contains(StandardOpenOption.CREATE_NEW);
      var channel = new RemoteChannel.Writing(system(path).create(place(path).hadoop(), replacing));
      // In case of Ctrl-C. What is finished has another name by then.
      if (!replacing) {
        system(path).deleteOnExit(place(path).hadoop());
      }
      return channel;
    }
    long size = status(path).getLen();
    return new RemoteChannel.Reading(system(path).open(place(path).hadoop()), size);
  }

  @Override
  public SeekableByteChannel newByteChannel(
      Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
      throws IOException {
    return newFileChannel(path, options, attributes);
  }

  @Override
  public void createDirectory(Path folder, FileAttribute<?>... attributes) throws IOException {
    if (!system(folder).mkdirs(place(folder).hadoop())) {
      throw new IOException(folder + ": no folder can be created there");
    }
  }

  @Override
  public void delete(Path path) throws IOException {
    system(path).cancelDeleteOnExit(place(path).hadoop());
    if (!system(path).delete(place(path).hadoop(), false)) {
      checkAccess(path);
      throw new IOException(path + ": could not be deleted");
    }
  }

  @Override
  public void move(Path source, Path target, CopyOption... options) throws IOException {
    storage.rename(place(source), place(target));
  }

  @Override
  public boolean isSameFile(Path first, Path second) {
    return first.toAbsolutePath().normalize().equals(second.toAbsolutePath().normalize());
  }

  /** Permissions show only when a file is opened. */
  @Override
  public void checkAccess(Path path, AccessMode... modes) throws IOException {
    status(path);
  }

  @Override
  public <A extends BasicFileAttributes> A readAttributes(
      Path path, Class<A> type, LinkOption... options) throws IOException {
    return type.cast(new Attributes(status(path)));
  }

  @Override
  public Map<String, Object> readAttributes(Path path, String names, LinkOption... options) {
    throw new UnsupportedOperationException();
  }

  @Override
  public <V extends FileAttributeView> @Nullable V getFileAttributeView(
      Path path, Class<V> type, LinkOption... options) {
    return null;
  }

  @Override
  public String getScheme() {
    return "hadoop";
  }

  @Override
  public boolean isHidden(Path path) {
    return false;
  }

  @Override
  public FileSystem newFileSystem(URI uri, Map<String, ?> environment) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileSystem getFileSystem(URI uri) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Path getPath(URI uri) {
    throw new UnsupportedOperationException();
  }

  @Override
  public DirectoryStream<Path> newDirectoryStream(
      Path folder, DirectoryStream.Filter<? super Path> filter) throws IOException {
    List<Path> children = new ArrayList<>();
    for (FileStatus each : system(folder).listStatus(place(folder).hadoop())) {
      Path child = folder.resolve(each.getPath().getName());
      if (filter.accept(child)) {
        children.add(child);
      }
    }
    return new DirectoryStream<>() {
      @Override
      public Iterator<Path> iterator() {
        return children.iterator();
      }

      @Override
      public void close() {
        // The listing is complete.
      }
    };
  }

  @Override
  public void copy(Path source, Path target, CopyOption... options) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileStore getFileStore(Path path) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void setAttribute(Path path, String name, Object value, LinkOption... options) {
    throw new UnsupportedOperationException();
  }

  private record Attributes(FileStatus status) implements BasicFileAttributes {
    @Override
    public FileTime lastModifiedTime() {
      return FileTime.fromMillis(status.getModificationTime());
    }

    @Override
    public FileTime lastAccessTime() {
      return FileTime.fromMillis(status.getAccessTime());
    }

    @Override
    public FileTime creationTime() {
      return lastModifiedTime();
    }

    @Override
    public boolean isRegularFile() {
      return status.isFile();
    }

    @Override
    public boolean isDirectory() {
      return status.isDirectory();
    }

    @Override
    public boolean isSymbolicLink() {
      return status.isSymlink();
    }

    @Override
    public boolean isOther() {
      return false;
    }

    @Override
    public long size() {
      return status.getLen();
    }

    @Override
    public Object fileKey() {
      return status.getPath();
    }
  }
}
