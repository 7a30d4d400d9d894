package dev.clove.cli.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clove.Device;
import dev.clove.cli.shell.Exit;
import dev.clove.cli.shell.Json;
import dev.clove.cli.shell.Report;
import dev.clove.cli.spark.SparkOptions;
import dev.clove.cli.spark.SparkProcess;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * The {@code spark} suite, which runs in Spark's process. That prints a line for each time: the
 * benchmark, the way it ran, milliseconds, and whether its result equals that of the first way.
 */
final class SparkReport implements SuiteReport {
  @Override
  public String name() {
    return "spark";
  }

  @Override
  public List<String> benchmarks() {
    return List.of("start", "tasks", "light-kernel", "heavy-kernel", "images", "stencil", "sweep");
  }

  @Override
  public boolean run(List<String> chosen, List<Device> devices, Report report) {
    String device = devices.getFirst().info().id();
    List<String> words = new ArrayList<>(List.of("--master", "local[*]", "bench"));
    words.addAll(List.of("--device", device));
    words.addAll(chosen);
    var options = new SparkOptions();
    options.master = "local[*]";
    var lines = new ByteArrayOutputStream();
    try {
      SparkProcess process = SparkProcess.start(options, words, false);
      if (process.relay(new PrintStream(lines, true, UTF_8), report.notes()) != 0) {
        throw Exit.failed("the spark suite failed");
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return show(lines.toString(UTF_8), device, report);
  }

  static boolean show(String lines, String device, Report report) {
    List<Json.Fields> results = new ArrayList<>();
    report.field("spark", results);
    report.line("%-14s%-34s%10s%10s".formatted("spark", "local[*] on " + device, "ms", "ratio"));
    boolean right = true;
    String benchmark = "";
    double first = 0;
    for (String line : lines.lines().toList()) {
      String[] cells = line.split("\t", -1);
      double millis = Double.parseDouble(cells[2]);
      boolean same = Boolean.parseBoolean(cells[3]);
      boolean opens = !cells[0].equals(benchmark);
      benchmark = cells[0];
      first = opens ? millis : first;
      right &= same;
      results.add(
          new Json.Fields()
              .with("name", benchmark)
              .with("way", cells[1])
              .with("ms", millis)
              .with("correct", same));
      report.line(
          String.format(Locale.ROOT, "%-14s%-34s%10.1f", opens ? benchmark : "", cells[1], millis)
              + (opens ? "" : String.format(Locale.ROOT, "%10.2f", millis / first))
              + (same ? "" : "  DIFFERS"));
    }
    return right;
  }
}
