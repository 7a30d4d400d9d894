package dev.clove.spark.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clove.cli.Main;
import dev.clove.cli.shell.Exit;
import dev.clove.cli.shell.Shell;
import dev.clove.spark.internal.Storage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.SparkSession;

/** A command line, files included, in this process and on a running session. */
final class CommandBench {
  private static final int PICTURES = 16;
  private static final String SCENE =
      """
      unit = "um"
      wavelengths = { from = 1.45, to = 1.65, count = 8 }
      background = "oxide"
      [grid]
      step = "40 nm"
      x = [-2, 2]
      y = [-1.2, 1.2]
      [materials]
      oxide = { n = 1.444 }
      core = { n = 2.845 }
      [[shape]]
      type = "box"
      material = "core"
      y = [-0.2, 0.2]
      [[port]]
      name = "in"
      direction = "+x"
      x = -1.6
      excite = true
      [[port]]
      name = "out"
      direction = "-x"
      x = 1.6
      """;

  /** What it computes, and its words for a folder of outputs. */
  record Job(String size, Function<Path, List<String>> words) {}

  /** Writes a job's inputs into a folder. */
  interface Setup {
    Job in(Path folder) throws IOException;
  }

  private CommandBench() {}

  static Job images(Path folder) throws IOException {
    List<String> inputs = new ArrayList<>();
    for (int index = 0; index < PICTURES; index++) {
      inputs.add(folder.resolve(index + ".png").toString());
    }
    call(
        new Main(),
        words(
            List.of("image", "-o", inputs.getFirst()),
            "--device cpu -- checkerboard color1=red crop width=1600 height=1200"));
    for (String copy : inputs.subList(1, PICTURES)) {
      Files.copy(Path.of(inputs.getFirst()), Path.of(copy));
    }
    return new Job(
        PICTURES + " PNGs of 2 MP",
        out ->
            words(
                Stream.concat(Stream.of("image", "-o", out.toString()), inputs.stream()).toList(),
                "-- unsharp-mask"));
  }

  static Job stencil(Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("heat.stencil"),
            """
            v[i=1:-1, j=1:-1] = 0.25 * (u[i-1,j] + u[i+1,j] + u[i,j-1] + u[i,j+1])
            swap u, v
            """);
    return new Job(
        "4096^2, 256 steps",
        out ->
            words(
                List.of("stencil", file.toString(), "--save", "u=" + out.resolve("u.npy")),
                "u=random:4096,4096 v=zeros:4096,4096 --steps 256"));
  }

  static Job sweep(Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("guide.toml"), SCENE);
    return new Job(
        "8 wavelengths", out -> List.of("fdfd", file.toString(), "-o", "" + out, "--restart"));
  }

  private static List<String> words(List<String> first, String rest) {
    return Stream.concat(first.stream(), Stream.of(rest.split(" "))).toList();
  }

  static List<Timed> run(SparkSession spark, String device, Setup setup) throws IOException {
    Path folder = Storage.scratch();
    try {
      Job job = setup.in(folder);
      Path local = Files.createDirectory(folder.resolve("local"));
      Path remote = Files.createDirectory(folder.resolve("spark"));
      double alone = time(Main::new, job.words().apply(local), device);
      double spread = time(() -> new SparkMain(spark), job.words().apply(remote), device);
      return List.of(
          new Timed("one process, " + job.size(), alone, true),
          new Timed("Spark", spread, same(local, remote)));
    } finally {
      FileUtils.deleteQuietly(folder.toFile());
    }
  }

  private static double time(Supplier<Shell> shell, List<String> words, String device)
      throws IOException {
    List<String> line = new ArrayList<>(words);
    line.addAll(1, List.of("--device", device));
    return Timed.best(2, () -> call(shell.get(), line));
  }

  private static void call(Shell shell, List<String> words) {
    var said = new ByteArrayOutputStream();
    var stream = new PrintStream(said, true, UTF_8);
    if (shell.call(stream, stream, words.toArray(String[]::new)) != 0) {
      throw Exit.failed(said.toString(UTF_8).strip());
    }
  }

  /** Byte for byte, except a sweep's state, which holds timings. */
  private static boolean same(Path one, Path other) throws IOException {
    try (Stream<Path> walk = Files.walk(one)) {
      for (Path file : walk.filter(Files::isRegularFile).map(one::relativize).toList()) {
        if (!file.startsWith("state")
            && Files.mismatch(one.resolve(file), other.resolve(file)) >= 0) {
          return false;
        }
      }
    }
    return true;
  }
}
