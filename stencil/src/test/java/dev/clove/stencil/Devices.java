package dev.clove.stencil;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.clove.Device;

/** The devices that tests run on. */
final class Devices {
  private Devices() {}

  /**
   * The device that {@code clove.stencil.driver} names, or else PoCL; skips the test without it.
   */
  static Device driver() {
    String name = System.getProperty("clove.stencil.driver");
    if (name != null) {
      return Device.open(name);
    }
    assumeTrue(
        Device.list().stream()
            .anyMatch(device -> device.platform().contains("Portable Computing Language")),
        "PoCL is not installed");
    return Device.open("driver:pocl");
  }
}
