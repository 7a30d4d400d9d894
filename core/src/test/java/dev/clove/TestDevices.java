package dev.clove;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * The devices that tests run on. Use {@code @ParameterizedTest} with
 * {@code @MethodSource(TestDevices.ALL)} and a {@link Target} parameter. A test on a device that
 * this machine lacks is skipped, with the reason.
 */
public final class TestDevices {
  /** Each path of {@code cpu}, PoCL, Intel's runtime and a GPU. */
  public static final String ALL = "dev.clove.TestDevices#all";

  /** Each path of {@code cpu}. */
  public static final String CPU = "dev.clove.TestDevices#cpu";

  /** PoCL, Intel's runtime and a GPU. */
  public static final String DRIVERS = "dev.clove.TestDevices#drivers";

  private static final Map<Target, Device> SHARED = new ConcurrentHashMap<>();

  /** A device that a machine may have. */
  public enum Target {
    CPU_VECTOR("cpu"),
    CPU_SCALAR("cpu"),
    /** As users have it. Short tests never leave its start-up code. */
    CPU_TIERED("cpu"),
    /** Not among the others, since some of their tests are at fault on purpose. */
    CHECK("check"),
    POCL("driver:pocl"),
    INTEL("driver:Intel(R) OpenCL"),
    GPU("gpu");

    private final String deviceName;

    Target(String deviceName) {
      this.deviceName = deviceName;
    }

    /** How to open it. */
    public DeviceChoice choice() {
      return DeviceChoice.named(deviceName)
          .withVectorisation(this != CPU_SCALAR)
          .withTiers(this == CPU_TIERED);
    }

    /** A device for the caller to close. Skips the test if there is none. */
    public Device open() {
      try {
        return Device.open(choice());
      } catch (DeviceException failure) {
        assumeTrue(!failure.getMessage().startsWith("there is no device"), failure::getMessage);
        throw failure;
      }
    }

    /** A device that all tests share and none closes. Skips the test if there is none. */
    public Device shared() {
      return SHARED.computeIfAbsent(this, Target::open);
    }
  }

  private TestDevices() {}

  public static List<Target> all() {
    return Stream.concat(cpu().stream(), drivers().stream()).toList();
  }

  public static List<Target> cpu() {
    return List.of(Target.CPU_VECTOR, Target.CPU_SCALAR, Target.CPU_TIERED);
  }

  public static List<Target> drivers() {
    return List.of(Target.POCL, Target.INTEL, Target.GPU);
  }
}
