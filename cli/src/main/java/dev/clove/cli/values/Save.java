package dev.clove.cli.values;

import dev.clove.cli.shell.Exit;
import dev.clove.formats.HostArray;
import dev.clove.formats.Npy;
import dev.clove.formats.OutputFile;
import dev.clove.formats.Pictures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;

/** A {@code --save NAME=FILE}. */
public record Save(String name, Path file) {
  /** Also checks that the files can be written. */
  public static List<Save> parseAll(List<String> words) throws IOException {
    return parseAll(words, Path::of);
  }

  public static List<Save> parseAll(List<String> words, Function<String, Path> paths)
      throws IOException {
    List<Save> saves = new ArrayList<>();
    Set<Path> files = new HashSet<>();
    for (String word : words) {
      String[] parts = word.split("=", 2);
      if (parts.length < 2 || parts[0].isEmpty() || parts[1].isEmpty()) {
        throw Exit.wrong("--save takes NAME=FILE, not '" + word + "'");
      }
      Path file = paths.apply(parts[1]);
      OutputFile.check(file);
      if (!isNpy(file) && !Pictures.canWrite(file)) {
        throw Exit.wrong(
            "--save " + word + ": the file must end in .npy, .png, .jpg, .tif or .bmp");
      }
      if (!files.add(file.toAbsolutePath().normalize())) {
        throw Exit.wrong("--save names " + file + " twice");
      }
      saves.add(new Save(parts[0], file));
    }
    return saves;
  }

  public static boolean isNpy(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".npy");
  }

  /** Throws if the file's format cannot hold these contents. */
  public void check(Contents contents) throws IOException {
    if (!isNpy(file)) {
      Pictures.check(file, contents.type(), contents.shape());
    }
  }

  public void write(HostArray array) {
    try {
      if (isNpy(file)) {
        Npy.write(file, array);
      } else {
        Pictures.write(file, array);
      }
    } catch (IOException e) {
      throw Exit.failed(String.valueOf(e.getMessage()));
    }
  }
}
