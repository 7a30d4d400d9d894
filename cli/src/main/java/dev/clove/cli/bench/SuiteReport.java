package dev.clove.cli.bench;

import dev.clove.Device;
import dev.clove.DeviceInfo;
import dev.clove.cli.shell.Report;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Runs one suite of {@code clove bench}, and reports it as a table and as a field of the JSON. */
interface SuiteReport {
  /** How long to go on launching after a time has stopped falling. */
  Duration PATIENCE = Duration.ofSeconds(2);

  String name();

  List<String> benchmarks();

  /** Returns whether every result was right. */
  boolean run(List<String> chosen, List<Device> devices, Report report);

  static String label(DeviceInfo device) {
    return device.usesDriver() ? device.platform() : device.id();
  }

  /** A dash stands for NaN, which is what was not measured. */
  static String fixed(int decimals, double value) {
    return Double.isNaN(value) ? "-" : String.format(Locale.ROOT, "%." + decimals + "f", value);
  }

  static double millis(Duration duration) {
    return duration.toNanos() / 1e6;
  }
}
