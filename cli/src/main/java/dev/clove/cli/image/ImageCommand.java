package dev.clove.cli.image;

import dev.clove.Device;
import dev.clove.cli.shell.DeviceOption;
import dev.clove.cli.shell.Exit;
import dev.clove.cli.shell.Report;
import dev.clove.cli.shell.Subcommand;
import dev.clove.cli.values.Inputs;
import dev.clove.cli.values.Literals;
import dev.clove.formats.PictureMetadata;
import dev.clove.formats.PictureWriter;
import dev.clove.imaging.Graph;
import dev.clove.imaging.OperationInfo;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "image",
    description = "Run a chain or XML graph of GEGL's operations on pictures of any size.",
    customSynopsis = {
      "clove image [INPUT...] -o OUTPUT [OPTIONS] -- OPERATION [PROPERTY=VALUE]... ...",
      "       clove image GRAPH.xml -o OUTPUT [OPTIONS]",
      "       clove image --list | --describe OPERATION"
    },
    footerHeading = "%nChains:%n",
    footer = {
      "  in.png -o out.png -- unsharp-mask std-dev=2 scale=1",
      "  -r photos -o web -- fit width=1600 height=1600 watermark aux=[ load path=logo.png ]",
      "  in.png -o out.png -- over aux=[ load path=logo.png opacity value=0.5 translate x=8 ]",
      "  in.png -o out.png -- id=a threshold aux=[ ref=a gaussian-blur ]",
      "  -o board.png -- checkerboard color1=red crop width=64 height=48"
    })
public class ImageCommand extends Subcommand {
  @Parameters(
      paramLabel = "INPUT",
      description = "PNG, JPEG, TIFF, BMP, GIF, .npy, a graph in .xml, or with -r a folder.")
  List<String> words = new ArrayList<>();

  @Option(
      names = {"-r", "--recursive"},
      description = "Take the pictures in a folder and its subfolders, and keep their arrangement.")
  boolean recursive;

  @Mixin ImageOutputs outputs = new ImageOutputs();

  @Option(
      names = "--fit",
      paramLabel = "W,H",
      description = "Shrink the result to fit, keeping its aspect.")
  @Nullable String fit;

  @Option(
      names = "--quality",
      paramLabel = "Q",
      description = "JPEG's quality, 1 to 100. Default: 90.")
  int quality = 90;

  @Option(names = "--compress", description = "Compress TIFFs by Deflate, without loss.")
  boolean compress;

  @Option(names = "--strip", description = "Drop the colour profile and EXIF data.")
  boolean strip;

  @Option(
      names = "--memory",
      paramLabel = "MB",
      description = "The budget for tiles and rows. Default: 512.")
  protected @Nullable Integer memory;

  @Option(
      names = "--repeat",
      paramLabel = "N",
      description = "Also time N runs of the graph, without file I/O.")
  protected @Nullable Integer repeat;

  @Option(names = "--list", description = "List the operations.")
  boolean list;

  @Option(
      names = "--describe",
      paramLabel = "OPERATION",
      description = "Show an operation's properties.")
  @Nullable String describe;

  @Mixin protected DeviceOption deviceOption = new DeviceOption();

  @Spec @Nullable CommandSpec spec;

  /** A command whose options are yet to be set. */
  public ImageCommand() {}

  @Override
  protected void run(Report report) throws IOException {
    if (describe != null) {
      OperationHelp.describe(OperationInfo.named(describe), report);
      return;
    }
    if (list) {
      OperationHelp.list(report);
      return;
    }
    checkNumbers();
    List<String> chain =
        Objects.requireNonNull(spec).commandLine().getParseResult().originalArgs().stream()
            .dropWhile(word -> !word.equals("--"))
            .skip(1)
            .toList();
    List<Path> inputs =
        words.subList(0, words.size() - chain.size()).stream().map(this::path).toList();
    if (inputs.isEmpty() && chain.isEmpty()) {
      throw Exit.wrong("name an input, or a chain after -- (see 'clove image --help')");
    }
    inputs.forEach(ImageCommand::refuseStrayProperty);
    chain.forEach(this::refuseStrayOption);
    // What is wrong with the chain is wrong for every input, and shows on a single pixel.
    Graph trial =
        fitted(
                inputs.isEmpty()
                    ? Graph.parse(chain)
                    : Graph.of(1, 1, new float[4]).then(absolute(chain)))
            .withFiles(this::path);
    if (trial.bounds().isUnbounded()) {
      throw Exit.wrong("the result is unbounded: end with crop width=W height=H");
    }
    List<Path> loaded = new ArrayList<>(trial.files());
    inputs.stream().filter(ImageOutputs::isGraph).forEach(xml -> loaded.addAll(filesOf(xml)));
    var batch =
        new ImageBatch(
            outputs,
            outputs.plan(inputs, recursive, loaded, this::path),
            input -> graph(input, chain).withFiles(this::path),
            report);
    try {
      save(batch, new Storing(strip, quality, compress), report);
      batch.finish();
    } finally {
      outputs.tidy();
    }
  }

  /** The file that a word names. */
  protected Path path(String name) {
    return Path.of(name);
  }

  /** Makes the batch's results. */
  protected void save(ImageBatch batch, Storing options, Report report) throws IOException {
    try (Device device = DeviceOption.open(deviceOption.choice(report), report)) {
      new LocalImages(device, options, memory, repeat).save(batch);
    }
  }

  /** With 1 for each value that is relative to the input's height. */
  private static List<String> absolute(List<String> chain) {
    return chain.stream().map(word -> word.replaceAll("=[-+.\\deE]+rel(?![^]\\s])", "=1")).toList();
  }

  /** A graph that cannot be read loads nothing, and is reported when its turn comes. */
  private List<Path> filesOf(Path xml) {
    try {
      return Graph.read(xml).withFiles(this::path).files();
    } catch (IOException | IllegalArgumentException unreadable) {
      return List.of();
    }
  }

  private void checkNumbers() {
    if (repeat != null && repeat < 1) {
      throw Exit.wrong("--repeat needs at least 1 run, not " + repeat);
    }
    if (quality < 1 || quality > 100) {
      throw Exit.wrong("--quality is from 1 to 100, not " + quality);
    }
    if (memory != null && memory < 1) {
      throw Exit.wrong("--memory needs at least 1 MB, not " + memory);
    }
  }

  private static void refuseStrayProperty(Path input) {
    String word = input.toString();
    boolean ofChain =
        word.matches("[\\w-]+=.*")
            || OperationInfo.all().stream().anyMatch(each -> each.name().equals(word));
    if (ofChain && !Files.exists(input)) {
      throw Exit.wrong(word + ": no such file; a chain goes after --");
    }
  }

  private void refuseStrayOption(String word) {
    if (Objects.requireNonNull(spec).optionsMap().containsKey(word.replaceFirst("=.*", ""))) {
      throw Exit.wrong(word + ": options go before --");
    }
  }

  private Graph fitted(Graph graph) {
    if (fit == null) {
      return graph;
    }
    long[] size = Literals.sizes("--fit", fit);
    if (size.length != 2) {
      throw Exit.wrong("--fit needs a width and a height, such as 800,600, not " + fit);
    }
    return graph.fit(
        Math.clamp(size[0], 0, Integer.MAX_VALUE), Math.clamp(size[1], 0, Integer.MAX_VALUE));
  }

  private Graph graph(Optional<Path> input, List<String> chain) throws IOException {
    if (input.isEmpty()) {
      return fitted(Graph.parse(chain));
    }
    if (Files.isDirectory(input.get())) {
      throw Exit.wrong(input.get() + ": is a folder; -r takes the pictures in it");
    }
    Path file = Inputs.require(input.get());
    return fitted((ImageOutputs.isGraph(file) ? Graph.read(file) : Graph.load(file)).then(chain));
  }

  /** What the options change in how a result is stored. */
  public record Storing(boolean strip, int quality, boolean compress)
      implements UnaryOperator<PictureWriter.Options>, Serializable {
    @Override
    public PictureWriter.Options apply(PictureWriter.Options kept) {
      return (strip ? kept.withMetadata(PictureMetadata.NONE) : kept)
          .withQuality(quality)
          .withCompression(compress);
    }
  }
}
