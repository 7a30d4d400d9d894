package dev.clove.formats;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file cannot be read or written as asked. The message names the file and the cause. */
public final class FormatException extends IOException {
  private static final long serialVersionUID = 1;

  FormatException(Path file, String problem) {
    super(file + ": " + problem);
  }

  FormatException(Path file, String problem, Throwable cause) {
    super(file + ": " + problem, cause);
  }

  static void refuseFolder(Path file) throws FormatException {
    if (Files.isDirectory(file)) {
      throw new FormatException(file, "is a folder, not a file");
    }
  }
}
