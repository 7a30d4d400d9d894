package dev.clove.imaging.engine;

import dev.clove.Buffer;
import dev.clove.Device;
import dev.clove.Scalar;
import dev.clove.formats.ElementType;
import dev.clove.imaging.Region;
import java.util.Collections;
import java.util.List;

/**
 * A buffer that holds a region's pixels.
 *
 * @param stride the pixels from one row to the next
 */
record View(Buffer buffer, Region region, int stride) {
  static View dense(Buffer buffer, Region region) {
    return new View(buffer, region, region.width());
  }

  /** Memory for pixels of any type, in the units that kernels address. */
  static Buffer allocate(Device device, long bytes) {
    return device.buffer(Scalar.FLOAT, Math.max(4, Math.ceilDiv(bytes, 16) * 4));
  }

  /** The same bytes, as a kernel that takes {@code type} wants them. */
  static Buffer typed(Buffer buffer, ElementType type) {
    return type.isInteger() ? buffer.as(Scalar.UINT) : buffer;
  }

  void addTo(List<Object> arguments) {
    Collections.addAll(arguments, buffer, region.x(), region.y(), stride);
  }
}
