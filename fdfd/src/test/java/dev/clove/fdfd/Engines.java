package dev.clove.fdfd;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.clove.Device;
import dev.clove.DeviceInfo;
import java.util.EnumMap;
import java.util.Map;

/** The solvers that tests share, since kernels take time to compile. They last as the JVM does. */
public enum Engines {
  CPU,
  POCL,
  /** The GPU's kernels: on a GPU if there is one, or else on PoCL. */
  FUSED,
  CHECK,
  /** The GPU's kernels on {@code check}. */
  CHECK_FUSED;

  private static final Map<Engines, Solver> OPEN = new EnumMap<>(Engines.class);

  public Solver solver() {
    return OPEN.computeIfAbsent(this, Engines::open);
  }

  private Solver open() {
    if (this == CPU) {
      return Solver.on(Device.open("cpu"));
    }
    if (this == CHECK || this == CHECK_FUSED) {
      Device device = Device.open("check");
      return this == CHECK ? Solver.on(device) : new Solver(device, new Target(32, 1));
    }
    if (this == FUSED
        && Device.list().stream()
            .anyMatch(info -> info.type() == DeviceInfo.Type.GPU && info.supportsDoubles())) {
      return Solver.on(Device.open("gpu"));
    }
    assumeTrue(
        Device.list().stream().anyMatch(info -> info.platform().contains("Portable Computing")),
        "PoCL is not installed");
    Device device = Device.open("driver:pocl");
    return this == POCL ? Solver.on(device) : new Solver(device, new Target(32, 1));
  }
}
