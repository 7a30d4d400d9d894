package dev.clove.spark;

import dev.clove.DeviceInfo;
import dev.clove.Range;
import java.io.Serializable;

/**
 * How rows become ranges.
 *
 * @param rows the most in a batch, or 0 for what suits the device
 * @param group the local size, or 0 for the device's choice
 */
record Launches(int rows, int itemsPerRow, int group) implements Serializable {
  /**
   * Short launches keep {@code cpu} longer in start-up code, and do not outweigh a driver's calls.
   */
  int rowsOn(DeviceInfo device) {
    return rows != 0 ? rows : device.type() == DeviceInfo.Type.CPU ? 1 << 16 : 1 << 18;
  }

  /** The rows that a launch over these reaches. */
  int padded(int count) {
    return Math.toIntExact(Math.ceilDiv(items(count), itemsPerRow));
  }

  Range range(int count) {
    return group == 0 ? Range.of(items(count)) : Range.of(items(count)).withLocal(group);
  }

  private long items(int count) {
    long step = Math.max(1, group);
    return Math.ceilDiv((long) count * itemsPerRow, step) * step;
  }
}
