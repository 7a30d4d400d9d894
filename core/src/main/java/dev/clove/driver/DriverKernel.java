package dev.clove.driver;

import dev.clove.Explanation;
import dev.clove.Range;
import dev.clove.backend.Executable;
import dev.clove.backend.Signature;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/**
 * A kernel object.
 *
 * @param arguments held from the first {@code clSetKernelArg} of a launch until it is enqueued
 */
record DriverKernel(
    MemorySegment handle, Signature signature, long maxGroupSize, String platform, Lock arguments)
    implements Executable {
  @Override
  public Explanation explain(@Nullable Range range) {
    return new Explanation(
        Explanation.Path.DRIVER, 1, 0, "the driver of " + platform + " compiles it", List.of());
  }
}
