package dev.clove.fdfd;

import static dev.clove.fdfd.internal.Host.show;

import dev.clove.DeviceException;
import dev.clove.DeviceInfo;

/**
 * What a solve takes on a device.
 *
 * @param bytes in all
 * @param largest in one buffer
 */
record Memory(long bytes, long largest) {
  /** Enough for the iteration's state, its copies, and the partial sums of a small problem. */
  static final long SCALARS = 1 << 13;

  void require(DeviceInfo device, String what) {
    if (bytes > device.memoryBytes()) {
      throw new DeviceException(
          "%s needs %s of memory, and %s has %s"
              .formatted(what, show(bytes), device.id(), show(device.memoryBytes())));
    }
    if (largest > device.maxBufferBytes()) {
      throw new DeviceException(
          "%s needs %s of memory in buffers of up to %s, and those of %s hold %s"
              .formatted(
                  what, show(bytes), show(largest), device.id(), show(device.maxBufferBytes())));
    }
  }
}
