package dev.clove.cli.image;

import dev.clove.cli.shell.Exit;
import dev.clove.formats.OutputFile;
import dev.clove.formats.Pictures;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where {@code clove image} writes, and the checks that keep it from destroying anything. */
final class ImageOutputs {
  /** One result. A chain that starts with a source has no input. */
  record Item(Optional<Path> input, Path output) {}

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUTPUT",
      description =
          "A .png, .jpg, .tif, .bmp or .npy file. It is a folder if it is one, ends in /, or the inputs are several or a folder.")
  @Nullable String output;

  @Option(
      names = "--format",
      paramLabel = "EXT",
      description = "The extension of the results in a folder.")
  @Nullable String format;

  @Option(
      names = "--in-place",
      description = "Let a result replace its own input. Without -o, every result does.")
  boolean inPlace;

  @Option(
      names = "--skip-existing",
      description = "Leave the results that exist, to resume a batch.")
  boolean skipExisting;

  private @Nullable Path folder;

  /** Each before the folder that holds it. */
  private final List<Path> made = new ArrayList<>();

  static boolean isGraph(Path input) {
    return extension(input).equals("xml");
  }

  /**
   * Names each result, and refuses the whole call if any would land on another or on an input.
   *
   * @param loaded the files that the chain and the graphs load
   */
  List<Item> plan(
      List<Path> inputs, boolean recursive, List<Path> loaded, Function<String, Path> paths)
      throws IOException {
    List<Item> items = name(inputs, recursive, paths);
    Map<Path, Path> read = new HashMap<>();
    for (Path input : items.stream().flatMap(item -> item.input().stream()).toList()) {
      read.put(identity(input), input);
    }
    Map<Path, Item> written = new HashMap<>();
    for (Item item : items) {
      Path target = identity(item.output());
      if (formatIsGiven()) {
        requireFormat(item);
      }
      Item rival = written.put(target, item);
      if (rival != null) {
        throw Exit.wrong(
            "%s and %s would both be written to %s"
                .formatted(rival.input().orElseThrow(), item.input().orElseThrow(), item.output()));
      }
      if (read.containsKey(target)) {
        refuseOverwriting(
            item, item.input().isPresent() && identity(item.input().get()).equals(target));
      }
    }
    for (Path file : loaded) {
      Item item = written.get(identity(file));
      if (item != null) {
        refuseOverwriting(item, items.size() == 1);
      }
    }
    return items;
  }

  /** An input's own name may not suit a result, which then fails alone. */
  void requireFormat(Item item) {
    if (!hasFormat(item)) {
      throw Exit.wrong(
          item.output()
              + ": a result's name ends in .png, .jpg, .tif, .bmp or .npy"
              + (formatIsGiven() ? "" : "; choose one with --format"));
    }
  }

  static boolean hasFormat(Item item) {
    return Pictures.canWrite(item.output()) || extension(item.output()).equals("npy");
  }

  /** Whether the call, and not each input, says how results' names end. */
  private boolean formatIsGiven() {
    return format != null || (output != null && folder == null);
  }

  private void refuseOverwriting(Item item, boolean own) {
    if (!own) {
      throw Exit.wrong(item.output() + ": another result needs this file as its input");
    }
    if (!inPlace) {
      throw Exit.wrong(item.output() + ": this would overwrite an input, which needs --in-place");
    }
    if (skipExisting) {
      throw Exit.wrong(item.output() + ": --skip-existing cannot tell this input from its result");
    }
  }

  /** Makes the folders, and finds out now whether every result can be written. */
  void prepare(List<Item> items) throws IOException {
    for (Item item : items) {
      Path parent = item.output().getParent();
      if (folder != null && parent != null) {
        make(parent);
      }
      if (!skips(item) && hasFormat(item)) {
        OutputFile.check(item.output());
      }
    }
  }

  private void make(Path needed) throws IOException {
    if (Files.isDirectory(needed)) {
      return;
    }
    if (Files.exists(needed)) {
      throw Exit.wrong(needed + ": is a file, not a folder");
    }
    made.addAll(
        0,
        Stream.iterate(
                identity(needed), each -> each != null && !Files.exists(each), Path::getParent)
            .toList());
    Files.createDirectories(needed);
  }

  /** Removes the folders that {@link #prepare} made, if no result has gone into them. */
  void tidy() {
    for (Path each : made) {
      try {
        Files.delete(each);
      } catch (IOException _) {
        // It holds a result.
      }
    }
  }

  boolean skips(Item item) {
    return skipExisting && Files.isRegularFile(item.output());
  }

  private List<Item> name(List<Path> inputs, boolean recursive, Function<String, Path> paths)
      throws IOException {
    if (output == null && (!inPlace || inputs.isEmpty())) {
      throw Exit.wrong("name the output with -o (see 'clove image --help')");
    }
    Path path = output == null ? null : paths.apply(output);
    List<PictureFolders.Found> found =
        recursive
            ? PictureFolders.expand(inputs, path)
            : inputs.stream().map(input -> new PictureFolders.Found(input, List.of())).toList();
    if (output == null || path == null) {
      return found.stream()
          .map(PictureFolders.Found::file)
          .map(input -> new Item(Optional.of(input), input.resolveSibling(resultName(input))))
          .toList();
    }
    if (inputs.size() <= 1
        && inputs.stream().noneMatch(Files::isDirectory)
        && !Files.isDirectory(path)
        && !output.endsWith("/")
        && !output.endsWith(File.separator)) {
      if (format != null && !extension(path).equalsIgnoreCase(withoutDot(format))) {
        throw Exit.wrong(
            "--format " + format + " is for a folder, but " + output + " names a file");
      }
      return List.of(new Item(inputs.stream().findFirst(), path));
    }
    if (inputs.isEmpty()) {
      throw Exit.wrong(output + ": is a folder, and there is no input to name the result after");
    }
    folder = path;
    return found.stream().map(input -> inFolder(path, input)).toList();
  }

  private Item inFolder(Path root, PictureFolders.Found input) {
    Path parent = root;
    for (String name : input.folders()) {
      parent = parent.resolve(name);
    }
    return new Item(Optional.of(input.file()), parent.resolve(resultName(input.file())));
  }

  private String resultName(Path input) {
    String name = String.valueOf(input.getFileName());
    if (format == null && !isGraph(input)) {
      return name;
    }
    return name.replaceFirst("(?<=.)\\.[^.]*$", "")
        + "."
        + (format == null ? "png" : withoutDot(format));
  }

  private static String withoutDot(String extension) {
    return extension.replaceFirst("^\\.", "");
  }

  static String extension(Path file) {
    String name = String.valueOf(file.getFileName());
    return name.contains(".")
        ? name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)
        : "";
  }

  /** The same for every name of a file, through links, whether or not it exists yet. */
  private static Path identity(Path file) throws IOException {
    Path absolute = file.toAbsolutePath();
    Path parent = absolute.getParent();
    if (parent == null || Files.exists(absolute)) {
      return absolute.toRealPath();
    }
    Path resolved = identity(parent).resolve(absolute.getFileName()).normalize();
    return Files.exists(resolved) ? resolved.toRealPath() : resolved;
  }
}
