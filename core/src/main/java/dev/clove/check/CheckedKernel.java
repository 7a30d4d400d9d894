package dev.clove.check;

import dev.clove.Finding;
import dev.clove.compiler.DeepStack;
import dev.clove.compiler.KernelCode;
import dev.clove.compiler.ir.Space;
import dev.clove.cpu.Argument;
import dev.clove.cpu.CpuEngine;
import dev.clove.cpu.Grid;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** A kernel of the {@code check} device. Any thread may launch it. */
public final class CheckedKernel {
  /** For the work-items that one thread holds at a time. */
  private static final long MAX_PRIVATE_BYTES = 256L << 20;

  /** Fewer work-items are done before another thread has started. */
  private static final long ITEMS_FOR_A_THREAD = 256;

  private static final int PROCESSORS = Runtime.getRuntime().availableProcessors();

  private final DecodedKernel kernel;
  private final int threads;

  public CheckedKernel(KernelCode code, int threads) {
    this.kernel = DeepStack.call(() -> Decoder.decode(code));
    this.threads = threads;
  }

  /**
   * Runs every work-item, and gives what the checkers found.
   *
   * @param cancelled is polled by each thread. Once it holds, the launch ends with what it has.
   * @throws IllegalArgumentException if the launch needs more than the device has
   */
  public List<Finding> run(
      List<Argument> arguments, Grid grid, Consumer<String> printer, BooleanSupplier cancelled) {
    NdRange range = NdRange.of(grid, kernel.signature().requiredLocalSize());
    var invocation = new KernelInvocation(kernel, arguments, range, printer, cancelled);
    int items = kernel.hasBarriers() ? range.groupSize() : 1;
    long localBytes =
        invocation.memory.objects().stream()
            .filter(object -> object.space == Space.LOCAL)
            .mapToLong(object -> Math.min(object.bytes, Pointers.REACH))
            .sum();
    require(localBytes, CpuEngine.MAX_LOCAL_BYTES, "local memory");
    require(
        invocation.memory.privateBytes,
        MAX_PRIVATE_BYTES / items,
        "private memory for each work-item");
    long shares = Math.min(range.groupCount(), grid.global().product() / ITEMS_FOR_A_THREAD);
    // Each launch starts its own threads, and many more than processors would only cost time.
    int helpful = (int) Math.min(Math.min(threads, 4 * PROCESSORS), shares);
    if (helpful > 1 && !kernel.dependsOnOrder() && !invocation.memory.hasWritableAliases) {
      if (invocation.tryOn(helpful)) {
        return List.of();
      }
      invocation = new KernelInvocation(kernel, arguments, range, printer, cancelled);
    }
    invocation.runInOrder();
    return invocation.findings.all();
  }

  private void require(long bytes, long limit, String what) {
    if (bytes > limit) {
      throw new IllegalArgumentException(
          "kernel '%s' needs %s bytes of %s, and check has %s"
              .formatted(kernel.signature().name(), bytes, what, limit));
    }
  }
}
