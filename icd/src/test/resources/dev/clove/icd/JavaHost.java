import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;

/** Prints the name of the first device, from a JVM that knows nothing of Clove. */
class JavaHost {
  static final Arena ARENA = Arena.global();

  public static void main(String[] arguments) throws Throwable {
    MemorySegment out = ARENA.allocate(JAVA_LONG, 32);
    call("clGetPlatformIDs", 1, out.address(), 0, 0, 0);
    call("clGetDeviceIDs", out.get(JAVA_LONG, 0), 2, 1, out.address(), 0);
    call("clGetDeviceInfo", out.get(JAVA_LONG, 0), 0x102B, out.byteSize(), out.address(), 0);
    System.out.println(out.getString(0));
  }

  static void call(String name, long a, long b, long c, long d, long e) throws Throwable {
    var type =
        FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);
    MemorySegment function = SymbolLookup.libraryLookup("libOpenCL.so.1", ARENA).findOrThrow(name);
    int status =
        (int) Linker.nativeLinker().downcallHandle(function, type).invokeExact(a, b, c, d, e);
    if (status != 0) {
      throw new IllegalStateException(name + " gave " + status);
    }
  }
}
