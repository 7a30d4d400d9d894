package dev.clove.spark.internal;

import dev.clove.formats.OutputFile;
import java.io.IOException;
import java.io.Serial;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Objects;
import java.util.UUID;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * A hidden folder beside a job's outputs, where each attempt of a task writes under a name of its
 * own. The driver publishes the one attempt that Spark accepted, by renaming. Closing deletes the
 * folder with whatever killed, failed and speculative attempts left, and so does Ctrl-C.
 */
public final class Staging implements Serializable, AutoCloseable {
  @Serial private static final long serialVersionUID = 1;

  /** After Spark has stopped its tasks (40), and before Hadoop closes its file systems (10). */
  private static final int SHUTDOWN_PRIORITY = 20;

  /** A file in the folder, which is the first to go. */
  private static final String OPEN = ".open";

  private final Storage storage;
  private final Location folder;
  private final transient @Nullable Runnable onShutdown;

  /** Writes a file or a folder at a path where there is none yet. */
  public interface Writer {
    void write(Path path) throws IOException;
  }

  private Staging(Storage storage, Location folder) throws IOException {
    this.storage = storage;
    this.folder = folder;
    // Once Spark has stopped, the broadcast that holds Hadoop's settings cannot be read.
    FileSystem system = storage.fileSystem(folder);
    onShutdown = () -> delete(system);
    ShutdownHookManager.get().addShutdownHook(onShutdown, SHUTDOWN_PRIORITY);
  }

  /** On the driver: stages within the outputs' folder, which is created if need be. */
  public static Staging in(SparkSession spark, Location outputs) throws IOException {
    var staging = new Staging(Storage.of(spark), outputs.resolve(".clove-" + UUID.randomUUID()));
    try {
      staging.create();
    } catch (IOException | RuntimeException failure) {
      ShutdownHookManager.get().removeShutdownHook(staging.onShutdown);
      throw failure;
    }
    return staging;
  }

  private void create() throws IOException {
    if (folder.mounted().isPresent()) {
      Files.createFile(Files.createDirectories(folder.mounted().get()).resolve(OPEN));
    } else if (storage.fileSystem(folder).mkdirs(folder.hadoop())) {
      storage.fileSystem(folder).create(folder.resolve(OPEN).hadoop()).close();
    } else {
      throw new IOException(folder.parent() + ": no folder can be created there");
    }
  }

  public Storage storage() {
    return storage;
  }

  /**
   * Has a file or a folder written under this name, and gives its place. It can be published, or
   * read by later tasks.
   */
  public Location stage(String name, Writer writer) throws IOException {
    if (!storage.exists(folder.resolve(OPEN))) {
      throw new IOException(
          folder.parent()
              + ": an executor cannot see the driver's folder; use one that all machines mount,"
              + " or a URL such as hdfs://...");
    }
    Location attempt = folder.resolve(UUID.randomUUID().toString());
    FileSystem system = storage.fileSystem(folder);
    try {
      write(attempt, name, writer);
    } finally {
      // Spark does not wait for a killed attempt, whose writing may have made the folder again.
      boolean interrupted = Thread.interrupted();
      if (!system.exists(folder.resolve(OPEN).hadoop())) {
        system.delete(folder.hadoop(), true);
      }
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
    return attempt.resolve(name);
  }

  private void write(Location attempt, String name, Writer writer) throws IOException {
    if (attempt.mounted().isPresent()) {
      writer.write(Files.createDirectory(attempt.mounted().get()).resolve(name));
    } else {
      Path scratch = Storage.scratch();
      try {
        writer.write(scratch.resolve(name));
        storage.upload(scratch.resolve(name), attempt.resolve(name));
      } finally {
        FileUtils.deleteQuietly(scratch.toFile());
      }
    }
  }

  /** Renames a staged file over its target, or each file of a staged folder into a folder. */
  public void publish(Location staged, Location target) throws IOException {
    if (staged.mounted().isPresent()) {
      move(staged.mounted().get(), target.mounted().orElseThrow());
      return;
    }
    FileSystem system = storage.fileSystem(target);
    if (system.getFileStatus(staged.hadoop()).isDirectory()) {
      for (FileStatus child : system.listStatus(staged.hadoop())) {
        publish(Location.of(child.getPath()), target.resolve(child.getPath().getName()));
      }
      return;
    }
    system.mkdirs(target.parent().hadoop());
    storage.rename(staged, target);
  }

  /** As {@link OutputFile} does, this follows a link and keeps a replaced file's permissions. */
  private static void move(Path staged, Path target) throws IOException {
    if (Files.isDirectory(staged)) {
      Files.createDirectories(target);
      for (Path child : Storage.children(staged)) {
        move(child, target.resolve(child.getFileName()));
      }
      return;
    }
    OutputFile.check(target);
    if (!Files.exists(target) || Files.isRegularFile(target, LinkOption.NOFOLLOW_LINKS)) {
      var posix = Files.getFileAttributeView(target, PosixFileAttributeView.class);
      if (posix != null && Files.exists(target)) {
        Files.setPosixFilePermissions(staged, posix.readAttributes().permissions());
      }
      try {
        Files.move(staged, target, StandardCopyOption.ATOMIC_MOVE);
        return;
      } catch (AtomicMoveNotSupportedException _) {
        // The target is on another disk.
      }
    }
    OutputFile.write(target, out -> Files.copy(staged, out));
    Files.delete(staged);
  }

  /** On the driver: deletes all that was not published. */
  @Override
  public void close() {
    if (!ShutdownHookManager.get().isShutdownInProgress()) {
      Objects.requireNonNull(onShutdown, "only the driver closes it").run();
      ShutdownHookManager.get().removeShutdownHook(onShutdown);
    }
  }

  private void delete(FileSystem system) {
    try {
      // An attempt that is still running can add nothing under a name that it does not know.
      Location doomed = folder.parent().resolve(folder.name() + "-ended");
      boolean renamed =
          folder.mounted().isPresent()
              && folder.mounted().get().toFile().renameTo(doomed.mounted().orElseThrow().toFile());
      system.delete(folder.resolve(OPEN).hadoop(), false);
      system.delete((renamed ? doomed : folder).hadoop(), true);
    } catch (IOException failure) {
      throw new UncheckedIOException(folder + ": could not be deleted", failure);
    }
  }
}
