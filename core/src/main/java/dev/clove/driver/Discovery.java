package dev.clove.driver;

import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.clove.DeviceException;
import dev.clove.DeviceInfo;
import dev.clove.backend.Candidate;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Loads the ICD loader and lists the devices of its platforms. One that fails hides no other. */
final class Discovery {
  private static final long CL_DEVICE_TYPE_ALL = 0xFFFFFFFFL;
  private static final int CL_PLATFORM_NAME = 0x0902;

  private final OpenCl cl;
  private final SignalGuard signals;
  private final List<Candidate> devices = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  private Discovery(OpenCl cl, SignalGuard signals) {
    this.cl = cl;
    this.signals = signals;
  }

  /** Uses the loader of this name or path, or the system's if it is blank. */
  static Drivers run(String library) {
    String name = library.isBlank() ? systemLoader() : library;
    try {
      var signals = new SignalGuard();
      return signals.around(() -> new Discovery(load(name), signals).listPlatforms());
    } catch (IllegalCallerException denied) {
      return new Drivers(List.of(), List.of("drivers need java's --enable-native-access"));
    } catch (DeviceException unusable) {
      return new Drivers(List.of(), List.of(String.valueOf(unusable.getMessage())));
    }
  }

  private static String systemLoader() {
    String system = System.getProperty("os.name", "");
    if (system.startsWith("Windows")) {
      return "OpenCL.dll";
    }
    return system.startsWith("Mac")
        ? "/System/Library/Frameworks/OpenCL.framework/OpenCL"
        : "libOpenCL.so.1";
  }

  @SuppressWarnings("restricted") // Calling C is this package's job.
  private static OpenCl load(String name) {
    try {
      return new OpenCl(SymbolLookup.libraryLookup(name, Arena.global()));
    } catch (IllegalArgumentException missing) {
      throw new DeviceException("the OpenCL loader " + name + " could not be loaded", missing);
    }
  }

  private Drivers listPlatforms() {
    List<MemorySegment> platforms = handles(Status.PLATFORM_NOT_FOUND, Call.GET_PLATFORM_IDS);
    if (platforms.isEmpty()) {
      notes.add("no OpenCL driver is installed");
    }
    platforms.forEach(this::listDevices);
    return new Drivers(List.copyOf(devices), List.copyOf(notes));
  }

  private void listDevices(MemorySegment platform) {
    String name = "a platform";
    try {
      name = cl.text(Call.GET_PLATFORM_INFO, platform, CL_PLATFORM_NAME);
      if (name.equals("Clove")) {
        // Clove's own system platform offers only the built-in devices again.
        return;
      }
      for (MemorySegment handle :
          signals.around(
              () ->
                  handles(
                      Status.DEVICE_NOT_FOUND,
                      Call.GET_DEVICE_IDS,
                      platform,
                      CL_DEVICE_TYPE_ALL))) {
        add(name, platform, handle);
      }
    } catch (DeviceException broken) {
      notes.add(name + " is left out: " + broken.getMessage());
    }
  }

  private void add(String platformName, MemorySegment platform, MemorySegment handle) {
    long gpus = devices.stream().filter(seen -> seen.info().type() == DeviceInfo.Type.GPU).count();
    DriverDevice device = new DriverDevice(cl, signals, platformName, platform, handle, gpus);
    device
        .whyUnusable()
        .ifPresentOrElse(
            why -> notes.add(device.name() + " is left out: " + why), () -> devices.add(device));
  }

  /** The handles that a function lists after these arguments. {@code none} is its word for none. */
  private List<MemorySegment> handles(int none, Call call, Object... first) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment found = arena.allocate(JAVA_INT);
      int status = cl.attempt(call, OpenCl.append(first, 0, NULL, found));
      OpenCl.check(call, status == none ? Status.SUCCESS : status);
      int count = found.get(JAVA_INT, 0);
      if (status == none || count == 0) {
        return List.of();
      }
      MemorySegment list = arena.allocate(ADDRESS, count);
      cl.call(call, OpenCl.append(first, count, list, NULL));
      return IntStream.range(0, count).mapToObj(index -> list.getAtIndex(ADDRESS, index)).toList();
    }
  }
}
