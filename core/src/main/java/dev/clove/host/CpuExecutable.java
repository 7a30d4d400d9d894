package dev.clove.host;

import dev.clove.DeviceException;
import dev.clove.Explanation;
import dev.clove.KernelException;
import dev.clove.Range;
import dev.clove.backend.Binding;
import dev.clove.backend.Failure;
import dev.clove.backend.Signature;
import dev.clove.backend.Translation;
import dev.clove.compiler.source.CompileException;
import dev.clove.cpu.Cancellation;
import dev.clove.cpu.CpuKernel;
import dev.clove.cpu.Fault;
import dev.clove.cpu.Plan;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A kernel of the CPU engine, in the API's terms. */
record CpuExecutable(CpuKernel kernel, Signature signature, Consumer<String> printer)
    implements HostKernel {
  @Override
  public Explanation explain(@Nullable Range range) {
    try {
      Plan plan = range == null ? kernel.explain() : kernel.explain(EngineTypes.grid(range));
      Explanation.Path path = plan.lanes() > 1 ? Explanation.Path.VECTOR : Explanation.Path.SCALAR;
      return new Explanation(
          path, plan.lanes(), plan.dimension(), plan.reason(), plan.laneByLane());
    } catch (CompileException refused) {
      throw Translation.rejected(refused);
    }
  }

  @Override
  public @Nullable Failure run(Range range, Binding[] bindings, Cancellation cancellation) {
    try {
      kernel.run(EngineTypes.arguments(bindings), EngineTypes.grid(range), printer, cancellation);
      return null;
    } catch (CancellationException stopped) {
      if (!cancellation.isRequested()) {
        throw stopped;
      }
      return null;
    } catch (DeviceException noMemory) {
      return new Failure(() -> new DeviceException(String.valueOf(noMemory.getMessage())));
    } catch (Fault fault) {
      String message = String.valueOf(fault.getMessage());
      return new Failure(
          () -> new KernelException(message, fault.kernel(), fault.file(), fault.line()));
    } catch (CompileException refused) {
      return new Failure(() -> Translation.rejected(refused));
    } catch (IllegalArgumentException tooLarge) {
      return new Failure(
          () -> new DeviceException(String.valueOf(tooLarge.getMessage()), tooLarge));
    }
  }
}
