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
          "A .png, .jpg, .tif, .bmp or .npy file. It is a folder if it is one, ends in /, or there are several inputs.")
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

  /** From the innermost folder outwards. */
  private final List<Path> made = new ArrayList<>();

  static boolean isGraph(Path input) {
    return extension(input).equals("xml");
  }

  /**
   * Names each result, and refuses the whole call if any would land on another or on an input.
   *
   * @param loaded the files that the chain and the graphs load
   */
  List<Item> plan(List<Path> inputs, List<Path> loaded, Function<String, Path> paths)
      throws IOException {
    List<Item> items = name(inputs, paths);
    Map<Path, Path> read = new HashMap<>();
    for (Path input : inputs) {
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

  /** Makes the folder, and finds out now whether every result can be written. */
  void prepare(List<Item> items) throws IOException {
    if (folder != null && !Files.isDirectory(folder)) {
      if (Files.exists(folder)) {
        throw Exit.wrong(folder + ": is a file, not a folder");
      }
      Stream.iterate(identity(folder), each -> each != null && !Files.exists(each), Path::getParent)
          .forEach(made::add);
      Files.createDirectories(folder);
    }
    for (Item item : items) {
      if (!skips(item) && hasFormat(item)) {
        OutputFile.check(item.output());
      }
    }
  }

  /** Removes the folders that {@link #prepare} made, if no result has gone into them. */
  void tidy() {
    for (Path each : made) {
      try {
        Files.delete(each);
      } catch (IOException _) {
        return;
      }
    }
  }

  boolean skips(Item item) {
    return skipExisting && Files.isRegularFile(item.output());
  }

  private List<Item> name(List<Path> inputs, Function<String, Path> paths) {
    if (output == null) {
      if (!inPlace || inputs.isEmpty()) {
        throw Exit.wrong("name the output with -o (see 'clove image --help')");
      }
      return inputs.stream()
          .map(input -> new Item(Optional.of(input), input.resolveSibling(resultName(input))))
          .toList();
    }
    Path path = paths.apply(output);
    if (inputs.size() <= 1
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
    return inputs.stream()
        .map(input -> new Item(Optional.of(input), path.resolve(resultName(input))))
        .toList();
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

  private static String extension(Path file) {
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
