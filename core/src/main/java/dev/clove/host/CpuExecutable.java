package dev.clove.host;

import dev.clove.DeviceException;
import dev.clove.Explanation;
import dev.clove.ImageFormat;
import dev.clove.ImageShape;
import dev.clove.KernelException;
import dev.clove.Range;
import dev.clove.Sampler;
import dev.clove.backend.Binding;
import dev.clove.backend.Binding.Region;
import dev.clove.backend.Failure;
import dev.clove.backend.Signature;
import dev.clove.backend.Translation;
import dev.clove.compiler.source.CompileException;
import dev.clove.cpu.Argument;
import dev.clove.cpu.Cancellation;
import dev.clove.cpu.CpuEngine;
import dev.clove.cpu.CpuKernel;
import dev.clove.cpu.Fault;
import dev.clove.cpu.Grid;
import dev.clove.cpu.Grid.Triple;
import dev.clove.cpu.Plan;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A kernel of the CPU engine, in the API's terms. */
record CpuExecutable(CpuKernel kernel, Signature signature, Consumer<String> printer)
    implements HostKernel {
  @Override
  public long maxGroupSize() {
    return CpuEngine.MAX_GROUP_ITEMS;
  }

  @Override
  public Explanation explain(@Nullable Range range) {
    try {
      Plan plan = range == null ? kernel.explain() : kernel.explain(grid(range));
      Explanation.Path path = plan.lanes() > 1 ? Explanation.Path.VECTOR : Explanation.Path.SCALAR;
      return new Explanation(
          path, plan.lanes(), plan.dimension(), plan.reason(), plan.laneByLane());
    } catch (CompileException refused) {
      throw Translation.rejected(refused);
    }
  }

  @Override
  public @Nullable Failure run(Range range, Binding[] bindings, Cancellation cancellation) {
    var arguments = new Argument[bindings.length];
    for (int index = 0; index < arguments.length; index++) {
      arguments[index] = argument(bindings[index]);
    }
    try {
      kernel.run(Arrays.asList(arguments), grid(range), printer, cancellation);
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

  static Grid grid(Range range) {
    return new Grid(
        range.dimensions(),
        new Triple(range.global(0), range.global(1), range.global(2)),
        range.local(0).isEmpty()
            ? null
            : new Triple(
                range.local(0).orElse(1), range.local(1).orElse(1), range.local(2).orElse(1)),
        new Triple(range.offset(0), range.offset(1), range.offset(2)));
  }

  static Argument argument(Binding binding) {
    return switch (binding) {
      case Region region ->
          new Argument.Memory(HostMemory.segmentOf(region), HostMemory.isHeld(region));
      case Binding.Bytes(byte[] content) -> new Argument.Bytes(MemorySegment.ofArray(content));
      case Binding.LocalBytes(long bytes) -> new Argument.Local(bytes);
      case Binding.Null _ -> new Argument.Memory(MemorySegment.NULL, true);
      case Binding.Sampling(Sampler sampler) ->
          new Argument.Bytes(MemorySegment.ofArray(new int[] {flags(sampler)}));
      case Binding.Pixels(Region region, ImageFormat format, ImageShape shape) ->
          new Argument.Image(
              HostMemory.segmentOf(region),
              HostMemory.isHeld(region),
              shape.width(),
              shape.height(),
              shape.depth(),
              shape.layers(),
              format.order().code(),
              format.type().code());
    };
  }

  /** A sampler as the compiler's {@code CLK_} macros spell it. */
  private static int flags(Sampler sampler) {
    int addressing =
        switch (sampler.addressing()) {
          case NONE -> 0;
          case CLAMP_TO_EDGE -> 2;
          case CLAMP -> 4;
          case REPEAT -> 6;
          case MIRRORED_REPEAT -> 8;
        };
    int filter =
        switch (sampler.filter()) {
          case NEAREST -> 0x10;
          case LINEAR -> 0x20;
        };
    return addressing | filter | (sampler.normalised() ? 1 : 0);
  }
}
