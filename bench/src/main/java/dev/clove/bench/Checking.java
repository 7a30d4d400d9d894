package dev.clove.bench;

import dev.clove.BuildOption;
import dev.clove.Device;
import dev.clove.Range;
import dev.clove.bench.Workload.Input;
import dev.clove.bench.Workload.Output;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The {@code check} device beside Oclgrind, with its checks for races and uninitialised values. */
public final class Checking {
  private static final String PEER = "oclgrind-kernel";

  private Checking() {}

  /** Ordinary kernels, at sizes that Oclgrind runs in seconds. */
  public static List<Workload> workloads() {
    return Stream.concat(
            named(8, Set.of("triad", "stencil in tiles", "transpose")),
            named(16, Set.of("convolution", "mandelbrot", "histogram", "product")))
        .toList();
  }

  private static Stream<Workload> named(int shrinking, Set<String> names) {
    return Kernels.shrunk(shrinking).stream().filter(workload -> names.contains(workload.name()));
  }

  /** Times a workload on {@code check}, whose results must be those of {@code reference}. */
  public static Measurement measure(
      Workload workload, Device reference, Device check, Duration patience) {
    return Race.against(reference, workload, check, patience);
  }

  /**
   * Times one launch under Oclgrind, or nothing if that is not on the {@code PATH}. The time of a
   * run of two work-groups is taken off, which leaves out its start, its build and its input.
   */
  public static Optional<Duration> underOclgrind(Workload workload) throws IOException {
    if (Pattern.compile(File.pathSeparator)
        .splitAsStream(Objects.requireNonNullElse(System.getenv("PATH"), ""))
        .noneMatch(folder -> Files.isExecutable(Path.of(folder, PEER)))) {
      return Optional.empty();
    }
    Path folder = Files.createTempDirectory("clove-oclgrind");
    Path source = folder.resolve("kernel.cl");
    Path script = folder.resolve("launch.sim");
    try {
      Files.writeString(source, workload.source().text());
      Files.writeString(script, script(workload));
      String options =
          workload.options().stream().map(BuildOption::toString).collect(Collectors.joining(" "));
      Duration rest = Stopwatch.time(() -> run(script, "--build-options", options, "--quick"));
      return Optional.of(Stopwatch.time(() -> run(script, "--build-options", options)).minus(rest));
    } finally {
      Files.deleteIfExists(source);
      Files.deleteIfExists(script);
      Files.delete(folder);
    }
  }

  /** Where a workload leaves the local size open, Oclgrind gets groups of up to 16 a side. */
  private static String script(Workload workload) {
    Range range = workload.range();
    List<String> lines =
        new ArrayList<>(List.of("kernel.cl", workload.kernel(), triple(range::global)));
    lines.add(triple(d -> range.local(d).orElse(Math.min(16, Long.lowestOneBit(range.global(d))))));
    for (int i = 0; i < workload.arguments().size(); i++) {
      lines.add(
          switch (workload.arguments().get(i)) {
            case Input input -> values(input, i);
            case Output output ->
                "<size=%s uchar fill=0>".formatted(output.type().bytes() * output.length());
            case Integer value -> "<size=4 int> " + value;
            case Float value -> "<size=4 float> " + value;
            default ->
                throw new IllegalArgumentException(
                    workload.name() + " has an argument that a script cannot give");
          });
    }
    return String.join("\n", lines) + "\n";
  }

  private static String triple(IntToLongFunction size) {
    return IntStream.range(0, 3)
        .mapToLong(size)
        .mapToObj(Long::toString)
        .collect(Collectors.joining(" "));
  }

  private static String values(Input input, int seed) {
    try (Arena arena = Arena.ofConfined()) {
      Components content = Components.of(input, seed, arena);
      long bytes = content.bytes().byteSize();
      return LongStream.range(0, bytes / content.type().bytes())
          .mapToDouble(content::get)
          .mapToObj(
              value ->
                  content.type().isFloatingPoint()
                      ? Double.toString(value)
                      : Long.toString((long) value))
          .collect(Collectors.joining(" ", "<size=%s %s> ".formatted(bytes, content.type()), ""));
    }
  }

  private static void run(Path script, String... options) {
    List<String> command = new ArrayList<>(List.of(PEER, "--data-races", "--uninitialized"));
    command.addAll(List.of(options));
    command.add(script.toString());
    try {
      Process process =
          new ProcessBuilder(command)
              .directory(script.resolveSibling("").toFile())
              .redirectErrorStream(true)
              .start();
      String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      if (process.waitFor() != 0 || !output.isBlank()) {
        throw new IOException(
            "Oclgrind did not run cleanly: "
                + output.strip().lines().findFirst().orElse("it stopped"));
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    } catch (InterruptedException interrupt) {
      Thread.currentThread().interrupt();
      throw new UncheckedIOException(new InterruptedIOException("Oclgrind was interrupted"));
    }
  }
}
