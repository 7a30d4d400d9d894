package dev.clove.fdfd;

import static dev.clove.BuildOption.define;

import dev.clove.BuildOption;
import dev.clove.DeviceInfo;
import java.util.List;

/**
 * How the kernels spread their work on a kind of device.
 *
 * @param group the items of a work-group, which share one partial sum; 1 on a processor
 * @param lanes the items that sweep a row together on a processor; 1 on a GPU
 */
record Target(int group, int lanes) {
  private static final int GROUP = 128;
  private static final int LANES = 8;

  /** A GPU, and the processor that takes the most memory. */
  static final List<Target> KINDS = List.of(new Target(GROUP, 1), new Target(1, LANES));

  static Target of(DeviceInfo device) {
    if (device.type() != DeviceInfo.Type.CPU) {
      return new Target((int) Math.min(GROUP, Long.highestOneBit(device.maxGroupSize())), 1);
    }
    // A driver does not vectorise across items that loop, so there each item walks memory alone.
    return new Target(1, device.usesDriver() ? 1 : LANES);
  }

  boolean hasGroups() {
    return group > 1;
  }

  List<BuildOption> defines() {
    return List.of(define("GROUP", group), define("LANES", lanes));
  }
}
