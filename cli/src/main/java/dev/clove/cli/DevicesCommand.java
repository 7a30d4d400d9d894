package dev.clove.cli;

import dev.clove.Device;
import dev.clove.DeviceInfo;
import dev.clove.cli.shell.DeviceOption;
import dev.clove.cli.shell.Json;
import dev.clove.cli.shell.Report;
import dev.clove.cli.shell.Subcommand;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "devices", description = "List the devices. A * marks the one that is used.")
final class DevicesCommand extends Subcommand {
  @Mixin DeviceOption deviceOption = new DeviceOption();

  @Override
  protected void run(Report report) {
    List<DeviceInfo> devices = Device.list();
    report.field("devices", devices.stream().map(DevicesCommand::fields).toList());
    String chosen = "";
    try (Device device = DeviceOption.open(deviceOption.choice(report), report)) {
      chosen = device.info().id();
    } finally { // Whoever names a device that is not there needs the list most.
      int width = devices.stream().mapToInt(device -> device.id().length()).max().orElseThrow();
      for (DeviceInfo device : devices) {
        String padding = " ".repeat(width - device.id().length() + 2);
        report.line(
            (device.id().equals(chosen) ? "* " : "  ") + device.id() + padding + describe(device));
      }
    }
  }

  private static String describe(DeviceInfo device) {
    return String.format(
        Locale.ROOT,
        "%s (%s): %d compute units, %.1f GiB%s%s",
        device.name(),
        device.platform(),
        device.computeUnits(),
        (double) device.memoryBytes() / (1 << 30),
        device.supportsDoubles() ? ", doubles" : "",
        device.supportsImages() ? ", images" : "");
  }

  private static Json.Fields fields(DeviceInfo device) {
    return new Json.Fields()
        .with("id", device.id())
        .with("name", device.name())
        .with("platform", device.platform())
        .with("version", device.version())
        .with("type", device.type().name().toLowerCase(Locale.ROOT))
        .with("driver", device.usesDriver())
        .with("compute_units", device.computeUnits())
        .with("memory_bytes", device.memoryBytes())
        .with("max_buffer_bytes", device.maxBufferBytes())
        .with("max_local_bytes", device.maxLocalBytes())
        .with("max_group_size", device.maxGroupSize())
        .with("doubles", device.supportsDoubles())
        .with("images", device.supportsImages());
  }
}
