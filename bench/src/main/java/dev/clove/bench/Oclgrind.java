package dev.clove.bench;

import dev.clove.BuildOption;
import dev.clove.Range;
import dev.clove.bench.Workload.Input;
import dev.clove.bench.Workload.Output;
import java.io.File;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Runs a workload under Oclgrind's program for single kernels, which reads it from a script. */
final class Oclgrind {
  private static final String PROGRAM = "oclgrind-kernel";

  private Oclgrind() {}

  static boolean isInstalled() {
    return Pattern.compile(File.pathSeparator)
        .splitAsStream(Objects.requireNonNullElse(System.getenv("PATH"), ""))
        .anyMatch(folder -> new File(folder, PROGRAM).canExecute());
  }

  static Duration time(Workload workload) throws IOException {
    Path folder = Files.createTempDirectory("clove-oclgrind");
    Path source = folder.resolve("kernel.cl");
    Path script = folder.resolve("launch.sim");
    try {
      Files.writeString(source, workload.source.text());
      Files.writeString(script, script(workload));
      String options =
          workload.options.stream().map(BuildOption::toString).collect(Collectors.joining(" "));
      Duration rest = run(script, "--build-options", options, "--quick");
      return run(script, "--build-options", options).minus(rest);
    } finally {
      Files.deleteIfExists(source);
      Files.deleteIfExists(script);
      Files.delete(folder);
    }
  }

  /** Where a workload leaves the local size open, Oclgrind gets groups of up to 16 a side. */
  private static String script(Workload workload) {
    Range range = workload.range;
    List<String> lines =
        new ArrayList<>(List.of("kernel.cl", workload.kernel, triple(range::global)));
    lines.add(triple(d -> range.local(d).orElse(Math.min(16, Long.lowestOneBit(range.global(d))))));
    for (int i = 0; i < workload.arguments.size(); i++) {
      lines.add(
          switch (workload.arguments.get(i)) {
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

  private static Duration run(Path script, String... options) throws IOException {
    List<String> command = new ArrayList<>(List.of(PROGRAM, "--data-races", "--uninitialized"));
    command.addAll(List.of(options));
    command.add(script.toString());
    long start = System.nanoTime();
    String said =
        Programs.run(new ProcessBuilder(command).directory(script.resolveSibling("").toFile()));
    Duration time = Duration.ofNanos(System.nanoTime() - start);
    if (!said.isEmpty()) {
      throw new IOException(
          "Oclgrind did not run cleanly: " + said.lines().findFirst().orElseThrow());
    }
    return time;
  }
}
