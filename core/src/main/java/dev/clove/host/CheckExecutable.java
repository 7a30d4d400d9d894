package dev.clove.host;

import dev.clove.CheckException;
import dev.clove.DeviceException;
import dev.clove.Explanation;
import dev.clove.Finding;
import dev.clove.Range;
import dev.clove.backend.Binding;
import dev.clove.backend.Failure;
import dev.clove.backend.Signature;
import dev.clove.check.CheckedKernel;
import dev.clove.cpu.Argument;
import dev.clove.cpu.Cancellation;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A kernel of the checking engine, in the API's terms. */
record CheckExecutable(CheckedKernel kernel, Signature signature, Consumer<String> printer)
    implements HostKernel {
  @Override
  public Explanation explain(@Nullable Range range) {
    return new Explanation(
        Explanation.Path.SCALAR, 1, 0, "check interprets one work-item at a time", List.of());
  }

  /** A launch that is cancelled fails with the findings that it has by then, if any. */
  @Override
  public @Nullable Failure run(Range range, Binding[] bindings, Cancellation cancellation) {
    List<Argument> arguments = EngineTypes.arguments(bindings);
    try {
      List<Finding> findings =
          kernel.run(arguments, EngineTypes.grid(range), printer, cancellation::isRequested);
      return findings.isEmpty() ? null : new Failure(() -> new CheckException(findings));
    } catch (IllegalArgumentException tooLarge) {
      return new Failure(
          () -> new DeviceException(String.valueOf(tooLarge.getMessage()), tooLarge));
    } catch (DeviceException noMemory) {
      return new Failure(() -> new DeviceException(String.valueOf(noMemory.getMessage())));
    } catch (IllegalStateException closed) {
      if (arguments.stream().noneMatch(CheckExecutable::isFreed)) {
        throw closed;
      }
      String message = "kernel '%s' uses wrapped memory that was freed".formatted(signature.name());
      return new Failure(() -> new DeviceException(message, closed));
    } catch (OutOfMemoryError full) {
      String message =
          "check is out of Java heap for its record of the accesses of kernel '%s' (%s): launch less, or give the JVM more"
              .formatted(signature.name(), full.getMessage());
      return new Failure(() -> new DeviceException(message, full));
    }
  }

  private static boolean isFreed(Argument argument) {
    return switch (argument) {
      case Argument.Memory memory -> !memory.content().scope().isAlive();
      case Argument.Image image -> !image.content().scope().isAlive();
      case Argument.Bytes _, Argument.Local _ -> false;
    };
  }
}
