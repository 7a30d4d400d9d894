package dev.clove.host;

import dev.clove.Range;
import dev.clove.backend.Binding;
import dev.clove.backend.Executable;
import dev.clove.backend.Failure;
import dev.clove.cpu.Cancellation;
import dev.clove.cpu.CpuEngine;
import org.jspecify.annotations.Nullable;

/** A kernel that runs in this process. */
interface HostKernel extends Executable {
  @Override
  default long maxGroupSize() {
    return CpuEngine.MAX_GROUP_ITEMS;
  }

  /** Runs every work-item, unless cancelled, and gives the failure if the kernel was at fault. */
  @Nullable Failure run(Range range, Binding[] arguments, Cancellation cancellation);
}
