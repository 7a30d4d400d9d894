package dev.clove.spark.internal;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.spark.SparkFiles;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.SerializableConfiguration;

/** The session's file systems, for the driver and its tasks. Clove's libraries need real paths. */
public record Storage(Broadcast<SerializableConfiguration> settings) implements Serializable {
  public static Storage of(SparkSession spark) {
    return new Storage(
        JavaSparkContext.fromSparkContext(spark.sparkContext())
            .broadcast(new SerializableConfiguration(spark.sessionState().newHadoopConf())));
  }

  Configuration configuration() {
    return settings.value().value();
  }

  /** For a mounted one, that which leaves no checksum files. */
  public FileSystem fileSystem(Location place) throws IOException {
    FileSystem system = place.hadoop().getFileSystem(configuration());
    return system instanceof LocalFileSystem checksummed ? checksummed.getRaw() : system;
  }

  public boolean exists(Location place) throws IOException {
    Optional<Path> mounted = place.mounted();
    return mounted.isPresent()
        ? Files.exists(mounted.get())
        : fileSystem(place).exists(place.hadoop());
  }

  /** A new folder on this machine, within that which Spark deletes when the application ends. */
  public static Path scratch() throws IOException {
    return Files.createTempDirectory(Path.of(SparkFiles.getRootDirectory()), "clove-");
  }

  /** Copies a file or a folder to this machine. */
  public void download(Location source, Path target) throws IOException {
    FileSystem system = fileSystem(source);
    try {
      if (system.getFileStatus(source.hadoop()).isDirectory()) {
        Files.createDirectories(target);
        for (FileStatus child : system.listStatus(source.hadoop())) {
          download(Location.of(child.getPath()), target.resolve(child.getPath().getName()));
        }
      } else {
        try (InputStream in = system.open(source.hadoop())) {
          Files.copy(in, target);
        }
      }
    } catch (FileNotFoundException missing) {
      throw (IOException) new NoSuchFileException(source.toString()).initCause(missing);
    }
  }

  /** Renames a file over another of its file system, at once where that can. */
  public void rename(Location source, Location target) throws IOException {
    FileSystem system = fileSystem(target);
    try {
      FileContext.getFileContext(target.uri(), configuration())
          .rename(source.hadoop(), target.hadoop(), Options.Rename.OVERWRITE);
    } catch (UnsupportedFileSystemException _) {
      system.delete(target.hadoop(), false);
      if (!system.rename(source.hadoop(), target.hadoop())) {
        throw new IOException(target + ": could not be written");
      }
    }
  }

  void upload(Path source, Location target) throws IOException {
    FileSystem system = fileSystem(target);
    if (Files.isDirectory(source)) {
      system.mkdirs(target.hadoop());
      for (Path child : children(source)) {
        upload(child, target.resolve(String.valueOf(child.getFileName())));
      }
    } else {
      try (OutputStream out = system.create(target.hadoop())) {
        Files.copy(source, out);
      }
    }
  }

  static List<Path> children(Path folder) throws IOException {
    try (Stream<Path> children = Files.list(folder)) {
      return children.sorted().toList();
    }
  }
}
