package dev.clove.cli.image;

import dev.clove.cli.shell.Exit;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the pictures in folders, by their extensions. */
final class PictureFolders {
  /**
   * An input.
   *
   * @param folders the names of those that lead from the output's folder to its result
   */
  record Found(Path file, List<String> folders) {}

  private static final Set<String> EXTENSIONS =
      Set.of("png", "jpg", "jpeg", "tif", "tiff", "bmp", "gif", "npy");

  private final List<Found> found = new ArrayList<>();
  private final @Nullable Path output;

  private PictureFolders(@Nullable Path output) {
    this.output = output;
  }

  /**
   * The files among the inputs, and the pictures under the folders. A folder among several inputs
   * keeps its name. Hidden files, pipes, links to folders and the output's own folder are passed
   * over.
   */
  static List<Found> expand(List<Path> inputs, @Nullable Path output) throws IOException {
    var search = new PictureFolders(output != null && Files.isDirectory(output) ? output : null);
    for (Path input : inputs) {
      if (!Files.isDirectory(input)) {
        search.found.add(new Found(input, List.of()));
      } else if (inputs.size() == 1) {
        search.enter(input, List.of());
      } else if (!search.isOutput(input)) {
        Path named = name(input).startsWith(".") ? input.toRealPath() : input;
        search.enter(input, named.getFileName() == null ? List.of() : List.of(name(named)));
      }
    }
    if (search.found.isEmpty() && !inputs.isEmpty()) {
      throw Exit.wrong(inputs.getFirst() + ": holds no PNG, JPEG, TIFF, BMP, GIF or .npy file");
    }
    return search.found;
  }

  private void enter(Path folder, List<String> folders) throws IOException {
    List<Path> children = new ArrayList<>();
    try (DirectoryStream<Path> listing =
        Files.newDirectoryStream(folder, child -> !name(child).startsWith("."))) {
      listing.forEach(children::add);
    }
    children.sort(Comparator.comparing(PictureFolders::name));
    for (Path child : children) {
      if (!Files.isDirectory(child)) {
        // A broken link is reported as an input. A pipe would wait for ever.
        boolean special = Files.exists(child) && !Files.isRegularFile(child);
        if (!special && EXTENSIONS.contains(ImageOutputs.extension(child))) {
          found.add(new Found(child, folders));
        }
      } else if (!Files.isSymbolicLink(child) && !isOutput(child)) {
        List<String> deeper = new ArrayList<>(folders);
        deeper.add(name(child));
        enter(child, deeper);
      }
    }
  }

  private boolean isOutput(Path folder) throws IOException {
    return output != null && folder.toRealPath().equals(output.toRealPath());
  }

  private static String name(Path file) {
    return String.valueOf(file.getFileName());
  }
}
