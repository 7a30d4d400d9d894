package dev.clove.icd;

import static dev.clove.icd.Refusal.require;

import dev.clove.Device;
import dev.clove.DeviceChoice;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** The platform: its one device, its objects, and the threads that run its queues. */
final class ClPlatform {
  static final String NAME = "Clove";
  static final String VERSION = "OpenCL 1.2 Clove";
  static final String PROFILE = "FULL_PROFILE";

  /** What the shim answers to {@code clGetPlatformInfo}, with no JVM. */
  static final Map<Integer, String> TEXTS =
      Map.of(
          Cl.PLATFORM_PROFILE,
          PROFILE,
          Cl.PLATFORM_VERSION,
          VERSION,
          Cl.PLATFORM_NAME,
          NAME,
          Cl.PLATFORM_VENDOR,
          NAME,
          Cl.PLATFORM_EXTENSIONS,
          "cl_khr_icd",
          Cl.PLATFORM_ICD_SUFFIX_KHR,
          "CLOVE");

  final long handle;
  final Handles handles;
  final ClDevice device;
  final Executor threads =
      Executors.newCachedThreadPool(Thread.ofPlatform().name("clove-icd-", 0).daemon().factory());

  ClPlatform(long dispatch, long handle, long deviceHandle, long print) {
    this.handle = handle;
    this.handles = new Handles(dispatch);
    // Any other name is meant for Clove's Java programs, and this platform has no such device.
    boolean checks =
        System.getenv().getOrDefault("CLOVE_DEVICE", "").strip().equalsIgnoreCase("check");
    DeviceChoice choice =
        DeviceChoice.named(checks ? "check" : "cpu").withPrinter(text -> print(print, text));
    this.device = new ClDevice(deviceHandle, handle, Device.open(choice));
  }

  private static void print(long function, String text) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment bytes = arena.allocateFrom(text);
      Native.call(function, bytes.address(), bytes.byteSize() - 1, 0, 0);
    }
  }

  ClDevice device(long deviceHandle) {
    require(deviceHandle == device.handle, Cl.INVALID_DEVICE);
    return device;
  }
}
