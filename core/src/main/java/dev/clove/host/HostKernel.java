package dev.clove.host;

import dev.clove.Range;
import dev.clove.backend.Binding;
import dev.clove.backend.Executable;
import dev.clove.backend.Failure;
import dev.clove.cpu.Cancellation;
import org.jspecify.annotations.Nullable;

/** A kernel that runs in this process. */
interface HostKernel extends Executable {
  /** Runs every work-item, unless cancelled, and gives the failure if the kernel was at fault. */
  @Nullable Failure run(Range range, Binding[] arguments, Cancellation cancellation);
}
