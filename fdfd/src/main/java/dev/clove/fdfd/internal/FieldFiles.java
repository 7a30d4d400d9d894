package dev.clove.fdfd.internal;

import dev.clove.formats.OutputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The files that one solve leaves in a folder. */
public final class FieldFiles {
  public static final String ELECTRIC = "E.npy";
  public static final String MAGNETIC = "H.npy";

  /** Lies beside fields that are not a solution. */
  public static final String NOT_CONVERGED = "NOT_CONVERGED.txt";

  private FieldFiles() {}

  /** Makes the folder, and throws before a solve if its fields could not be written there. */
  public static void prepare(Path folder) throws IOException {
    requireFolder(folder);
    Files.createDirectories(folder);
    for (String name : List.of(ELECTRIC, MAGNETIC, NOT_CONVERGED)) {
      OutputFile.check(folder.resolve(name));
    }
  }

  /** Refuses a file that stands where a folder is to be. */
  public static void requireFolder(Path folder) throws IOException {
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new IOException(folder + ": is a file, not a folder");
    }
  }
}
