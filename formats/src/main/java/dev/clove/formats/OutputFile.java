package dev.clove.formats;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;

/** Writes files that appear whole or not at all. */
public final class OutputFile {
  private OutputFile() {}

  /** What goes into a file. */
  @FunctionalInterface
  public interface Content {
    /** Writes it. The stream need not be closed. */
    void writeTo(OutputStream out) throws IOException;
  }

  /** Throws now if {@code file} could not be written, so that no long computation is lost. */
  public static void check(Path file) throws IOException {
    FormatException.refuseFolder(file);
    if (Files.exists(file) && !Files.isWritable(file)) {
      throw new FormatException(file, "is read-only");
    }
    if (isDevice(file)) {
      return;
    }
    Path folder = Objects.requireNonNull(resolve(file).getParent());
    if (!Files.isDirectory(folder)) {
      throw new FormatException(file, "there is no folder " + folder);
    }
    try {
      Files.delete(Files.createFile(scratchFor(resolve(file))));
    } catch (IOException e) {
      throw new FormatException(file, "no file can be created in " + folder, e);
    }
  }

  /**
   * Writes beside {@code file} and then renames. If anything fails, an existing file is untouched.
   * Symbolic links are followed, and a replaced file keeps its permissions.
   */
  public static void write(Path file, Content content) throws IOException {
    try (Pending pending = begin(file)) {
      try {
        content.writeTo(pending.stream());
        pending.commit();
      } catch (IOException e) {
        throw pending.explain(e);
      }
    }
  }

  static Pending begin(Path file) throws IOException {
    check(file);
    if (isDevice(file)) {
      return new Pending(file, file, file, StandardOpenOption.WRITE);
    }
    Path target = resolve(file);
    Path scratch = scratchFor(target);
    if (scratch.getFileSystem().equals(FileSystems.getDefault())) {
      scratch.toFile().deleteOnExit(); // In case of Ctrl-C.
    }
    return new Pending(file, target, scratch, StandardOpenOption.CREATE_NEW);
  }

  /** A file being written. Closing it before {@link #commit} discards it. */
  static final class Pending implements Closeable {
    private final Path file;
    private final Path target;
    private final Path scratch;
    private final SeekableByteChannel unbuffered;
    private final OutputStream out;

    private Pending(Path file, Path target, Path scratch, StandardOpenOption option)
        throws IOException {
      this.file = file;
      this.target = target;
      this.scratch = scratch;
      unbuffered = Files.newByteChannel(scratch, option, StandardOpenOption.WRITE);
      out =
          new BufferedOutputStream(java.nio.channels.Channels.newOutputStream(unbuffered), 1 << 16);
    }

    OutputStream stream() {
      return out;
    }

    /** Makes the stream go on from the first byte, over what is there. */
    void rewind() throws IOException {
      out.flush();
      unbuffered.position(0);
    }

    void commit() throws IOException {
      out.close();
      if (scratch.equals(target)) {
        return;
      }
      var posix = Files.getFileAttributeView(target, PosixFileAttributeView.class);
      if (posix != null && Files.exists(target)) {
        Files.setPosixFilePermissions(scratch, posix.readAttributes().permissions());
      }
      Files.move(scratch, target, StandardCopyOption.ATOMIC_MOVE);
    }

    FormatException explain(IOException failure) {
      return failure instanceof FormatException named
          ? named
          : new FormatException(file, "could not be written: " + failure.getMessage(), failure);
    }

    @Override
    public void close() throws IOException {
      try {
        unbuffered.close();
      } finally {
        if (!scratch.equals(target)) {
          Files.deleteIfExists(scratch);
        }
      }
    }
  }

  /** A pipe or a device such as {@code /dev/stdout}, which a rename would destroy. */
  private static boolean isDevice(Path file) {
    return Files.exists(file) && !Files.isRegularFile(file);
  }

  private static Path resolve(Path file) throws IOException {
    return Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
  }

  private static Path scratchFor(Path file) {
    return file.resolveSibling(
        ".clove-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".part");
  }
}
