package dev.clove.cli.shell;

import dev.clove.Device;
import dev.clove.DeviceChoice;
import dev.clove.DeviceException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --device}. */
public final class DeviceOption {
  @Option(
      names = "--device",
      order = 100,
      paramLabel = "D",
      description =
          "auto, cpu, check, gpu, gpu:N, or driver:TEXT for a driver's device whose platform or name"
              + " contains TEXT. Default: CLOVE_DEVICE, or else auto.")
  @Nullable String name;

  /** The name that was given, or else that in {@code CLOVE_DEVICE}, or else {@code auto}. */
  public String name() {
    return (name == null ? DeviceChoice.standard() : DeviceChoice.named(name)).toString();
  }

  public DeviceChoice choice(Report report) {
    return (name == null ? DeviceChoice.standard() : DeviceChoice.named(name))
        .withPrinter(report::kernelOutput);
  }

  public static Device open(DeviceChoice choice, Report report) {
    try {
      Device device = Device.open(choice);
      report.device(device.info());
      return device;
    } catch (DeviceException missing) {
      throw Exit.wrong(String.valueOf(missing.getMessage()));
    }
  }
}
