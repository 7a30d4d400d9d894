package dev.clove.driver;

import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/** A C function, called with boxed arguments. That adds nanoseconds to a driver's microseconds. */
final class NativeFunction {
  private final MethodHandle handle;

  /** Links the function at an address, whose shape is written as in {@link Call}. */
  @SuppressWarnings("restricted") // Calling C is this package's job.
  NativeFunction(MemorySegment address, String shape) {
    MethodHandle exact = Linker.nativeLinker().downcallHandle(address, Call.descriptor(shape));
    handle =
        exact
            .asType(exact.type().generic())
            .asSpreader(Object[].class, exact.type().parameterCount());
  }

  int integer(Object... arguments) {
    return (Integer) invoke(arguments);
  }

  MemorySegment pointer(Object... arguments) {
    return (MemorySegment) invoke(arguments);
  }

  private Object invoke(Object[] arguments) {
    try {
      return (Object) handle.invokeExact(arguments);
    } catch (RuntimeException | Error unchecked) {
      throw unchecked;
    } catch (Throwable checked) {
      throw new AssertionError("C throws nothing", checked);
    }
  }
}
