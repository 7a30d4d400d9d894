package dev.clove.cli.bench;

import static dev.clove.cli.bench.SuiteReport.millis;

import dev.clove.Device;
import dev.clove.DeviceInfo;
import dev.clove.bench.ImageTime;
import dev.clove.bench.Images;
import dev.clove.cli.Main;
import dev.clove.cli.shell.Json;
import dev.clove.cli.shell.Report;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** {@code clove bench imaging}: a table for each device, with the peers' rows under each job. */
final class ImagesReport implements SuiteReport {
  private final boolean devicesWereNamed;
  private final List<Json.Fields> results = new ArrayList<>();

  ImagesReport(boolean devicesWereNamed) {
    this.devicesWereNamed = devicesWereNamed;
  }

  @Override
  public String name() {
    return "imaging";
  }

  @Override
  public List<String> benchmarks() {
    return Images.names();
  }

  @Override
  public boolean run(List<String> chosen, List<Device> devices, Report report) {
    boolean right = true;
    for (Device device : devices) {
      DeviceInfo info = device.info();
      if (devicesWereNamed || !info.usesDriver() || info.type() != DeviceInfo.Type.CPU) {
        int side = Images.standardSide(info);
        try (var suite = new Images(device, side, PATIENCE, command(info))) {
          right &= table(suite, side, chosen, info, report);
        } catch (IOException failure) {
          throw new UncheckedIOException(failure);
        }
      }
    }
    return right;
  }

  /** Another JVM like this one. On a GPU a whole run would time little but the files. */
  private static List<String> command(DeviceInfo device) {
    List<String> words = new ArrayList<>();
    if (device.type() == DeviceInfo.Type.CPU) {
      words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
      ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
          .filter(option -> !option.startsWith("-Dclove.stderr"))
          .forEach(words::add);
      Collections.addAll(words, "-cp", System.getProperty("java.class.path"), Main.class.getName());
      Collections.addAll(words, "image", "--device", device.id());
    }
    return words;
  }

  boolean table(Images suite, int side, List<String> chosen, DeviceInfo device, Report report)
      throws IOException {
    report.field(name(), results);
    for (String peer : List.of("libvips", "GEGL")) {
      if (device.type() == DeviceInfo.Type.CPU
          && suite.peers().stream().noneMatch(each -> each.startsWith(peer))) {
        report.note(peer + " is left out: its library is not installed");
      }
    }
    Duration copy = suite.copy();
    report.line(
        String.format(
            Locale.ROOT,
            "%s%s (%s), %d^2 float RGBA: one read and write takes %.3f ms",
            results.isEmpty() ? "" : "\n",
            device.id(),
            device.name(),
            side,
            millis(copy)));
    report.line(
        String.format(
            "%-20s %-13s %10s %8s %9s %9s %11s",
            "job", "library", "warm ms", "copies", "of Clove", "whole ms", "difference"));
    boolean right = true;
    for (String name : chosen) {
      List<ImageTime> times = suite.measure(name);
      for (ImageTime time : times) {
        right &= time.correct();
        row(name, time, times.getFirst(), copy, report)
            .with("device", device.id())
            .with("side", side);
      }
    }
    return right;
  }

  private Json.Fields row(
      String name, ImageTime time, ImageTime own, Duration copy, Report report) {
    double warm = millis(time.warm());
    double copies = warm / millis(copy);
    double ratio = warm / millis(own.warm());
    report.line(
        String.format(
            Locale.ROOT,
            "%-20s %-13s %10.2f %8.1f %9.1f %9s %11.1e%s",
            time == own ? name : "",
            time.library(),
            warm,
            copies,
            ratio,
            time.whole().map(whole -> Long.toString(whole.toMillis())).orElse("-"),
            time.difference(),
            time.correct() ? "" : ": THE RESULT DIFFERS"));
    var fields =
        new Json.Fields()
            .with("name", name)
            .with("library", time.library())
            .with("ms", warm)
            .with("copies", copies)
            .with("ratio", ratio)
            .with("difference", time.difference())
            .with("correct", time.correct());
    time.whole().ifPresent(whole -> fields.with("whole_ms", millis(whole)));
    results.add(fields);
    return fields;
  }
}
