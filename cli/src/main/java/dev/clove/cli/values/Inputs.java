package dev.clove.cli.values;

import dev.clove.cli.shell.Exit;
import java.nio.file.Files;
import java.nio.file.Path;

/** Checks of input files that come before any work. */
public final class Inputs {
  private Inputs() {}

  public static Path require(Path file) {
    if (!Files.exists(file)) {
      throw Exit.wrong(file + ": no such file");
    }
    if (Files.isDirectory(file)) {
      throw Exit.wrong(file + ": is a folder, not a file");
    }
    if (!Files.isReadable(file)) {
      throw Exit.wrong(file + ": permission denied");
    }
    return file;
  }
}
