package dev.clove.cli;

import dev.clove.Device;
import java.time.Duration;
import java.util.List;

/** Runs one suite of {@code clove bench}, and reports it as a table and as a field of the JSON. */
interface SuiteReport {
  /** How long to go on launching after a time has stopped falling. */
  Duration PATIENCE = Duration.ofSeconds(2);

  String name();

  List<String> benchmarks();

  /** Returns whether every result was right. */
  boolean run(List<String> chosen, List<Device> devices, Report report);

  static double millis(Duration duration) {
    return duration.toNanos() / 1e6;
  }
}
