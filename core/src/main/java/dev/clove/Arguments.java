package dev.clove;

import dev.clove.backend.Binding;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks the arguments of a launch against a kernel's parameters. */
final class Arguments {
  private Arguments() {}

  /** Java passes a lone {@code null} as the array itself. */
  static @Nullable Object[] orOneNull(@Nullable Object @Nullable [] arguments) {
    return arguments == null ? new @Nullable Object[1] : arguments;
  }

  static Binding[] bind(Kernel kernel, @Nullable Object[] arguments) {
    List<Parameter> parameters = kernel.parameters();
    kernel.device().checkOpen();
    checkCount(kernel, parameters, arguments.length);
    var bindings = new Binding[arguments.length];
    long localBytesLeft = kernel.device().info().maxLocalBytes();
    for (int index = 0; index < bindings.length; index++) {
      Parameter parameter = parameters.get(index);
      try {
        bindings[index] = bind(kernel.device(), parameter, arguments[index]);
        if (bindings[index] instanceof Binding.LocalBytes(long bytes)) {
          checkLocal(kernel.device(), bytes, localBytesLeft);
          localBytesLeft -= bytes;
        }
      } catch (IllegalArgumentException wrong) {
        throw new IllegalArgumentException(at(kernel, parameter) + wrong.getMessage(), wrong);
      } catch (IllegalStateException closed) {
        throw new IllegalStateException(at(kernel, parameter) + closed.getMessage(), closed);
      }
    }
    return bindings;
  }

  /** {@code callee} is shown in the message, and should list the parameters. */
  static void checkCount(Object callee, List<Parameter> parameters, int given) {
    int expected = parameters.size();
    if (given != expected) {
      throw new IllegalArgumentException(
          "%s takes %s argument%s, not %s%s"
              .formatted(
                  callee,
                  expected,
                  expected == 1 ? "" : "s",
                  given,
                  given < expected ? ": '" + parameters.get(given).name() + "' has none" : ""));
    }
  }

  private static void checkLocal(Device device, long bytes, long left) {
    if (bytes > left) {
      throw new IllegalArgumentException(
          "%s more bytes of local memory exceed the %s that a work-group has on this device"
              .formatted(bytes, device.info().maxLocalBytes()));
    }
  }

  private static String at(Kernel kernel, Parameter parameter) {
    return "kernel '%s', parameter '%s' (%s): "
        .formatted(kernel.name(), parameter.name(), parameter.spelling());
  }

  private static Binding bind(Device device, Parameter parameter, @Nullable Object argument) {
    return switch (parameter) {
      case Parameter.OfValue value -> new Binding.Bytes(Values.encode(value.type(), argument));
      case Parameter.OfPointer pointer when pointer.space() == Parameter.Space.LOCAL ->
          local(pointer, argument);
      case Parameter.OfPointer pointer -> buffer(device, pointer, argument);
      case Parameter.OfImage image -> image(device, image, argument);
      case Parameter.OfSampler _ when argument instanceof Sampler sampler ->
          new Binding.Sampling(sampler);
      case Parameter.OfSampler _ -> throw Values.expected("a Sampler", argument);
    };
  }

  private static Binding local(Parameter.OfPointer pointer, @Nullable Object argument) {
    if (!(argument instanceof Local local)) {
      throw Values.expected("Local.of(elements)", argument);
    }
    if (local.countsElements() && pointer.element().bytes() == 0) {
      throw new IllegalArgumentException(
          "the size of " + pointer.element() + " is not known: use Local.ofBytes");
    }
    return new Binding.LocalBytes(local.bytes(pointer.element()));
  }

  private static Binding buffer(
      Device device, Parameter.OfPointer pointer, @Nullable Object argument) {
    if (argument == null) {
      return Binding.Null.POINTER;
    }
    if (!(argument instanceof Buffer buffer)) {
      throw Values.expected("a Buffer", argument);
    }
    checkUsable(device, buffer.allocation(), buffer.region());
    if (!Values.interchangeable(buffer.type(), pointer.element())) {
      throw Values.expected("a buffer of " + pointer.element(), buffer);
    }
    return buffer.region();
  }

  private static Binding image(
      Device device, Parameter.OfImage parameter, @Nullable Object argument) {
    if (!(argument instanceof Image image) || image.shape().kind() != parameter.kind()) {
      throw Values.expected("an " + parameter.kind(), argument);
    }
    checkUsable(device, image.allocation(), image.pixels().region());
    return image.pixels();
  }

  private static void checkUsable(Device device, Allocation allocation, Binding.Region region) {
    allocation.checkOwner(device);
    allocation.checkOpen();
    int alignment = device.info().sliceAlignment();
    if (region.offset() % alignment != 0 && region.bytes() > 0) {
      throw new IllegalArgumentException(
          ("the slice starts at byte %s, but this device's driver takes only slices that start at"
                  + " a multiple of %s; pass the whole buffer and an index instead")
              .formatted(region.offset(), alignment));
    }
  }
}
