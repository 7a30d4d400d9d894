package dev.clove.icd;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import com.sun.management.HotSpotDiagnosticMXBean;
import dev.clove.CloveException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.stream.Stream;

/** Where the shim's calls arrive. An exception that left here would end the process. */
final class Entry {
  private final List<ApiFunction> table = ApiFunction.table();
  private final ClPlatform platform;

  private Entry(ClPlatform platform) {
    this.platform = platform;
  }

  /** Called once by the shim, with its addresses. Gives the address of {@link #call}, or 0. */
  @SuppressWarnings("restricted")
  static long start(long dispatch, long platform, long device, long print, boolean hostIsJava)
      throws ReflectiveOperationException {
    if (hostIsJava && collectorWaitsForPinnedArrays()) {
      System.err.println(
          "clove: with this garbage collector, a call that passes a Java array through JNI, as JOCL's do, can hang. Start the JVM with -XX:+UseG1GC.");
    }
    Entry entry;
    try {
      entry = new Entry(new ClPlatform(dispatch, platform, device, print));
    } catch (IllegalArgumentException | CloveException wrongSetting) {
      System.err.println("clove: " + wrongSetting.getMessage());
      return 0;
    }
    MethodHandle call =
        MethodHandles.lookup()
            .bind(entry, "call", MethodType.methodType(long.class, long.class, long.class));
    return Linker.nativeLinker()
        .upcallStub(call, FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG), Arena.global())
        .address();
  }

  /**
   * Such a collector cannot run during the call that pinned the array, yet Clove may need it to.
   */
  private static boolean collectorWaitsForPinnedArrays() {
    HotSpotDiagnosticMXBean options =
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    return Stream.of("UseSerialGC", "UseParallelGC", "UseZGC")
        .anyMatch(name -> Boolean.parseBoolean(options.getVMOption(name).getValue()));
  }

  long call(long index, long arguments) {
    ApiFunction function = table.get((int) index);
    long value = 0;
    int status = Cl.SUCCESS;
    try {
      value = Dispatcher.run(function, new Call(platform, arguments));
    } catch (Refusal refusal) {
      status = refusal.status;
      value = refusal.object;
    } catch (OutOfMemoryError exhausted) {
      status = Cl.OUT_OF_HOST_MEMORY;
    } catch (Throwable unexpected) {
      status = Cl.OUT_OF_RESOURCES;
      complain(function, unexpected);
    }
    if (function.result() == ApiFunction.Result.OBJECT) {
      Native.putIntIfWanted(Native.wordAt(arguments, function.arity() - 1), status);
    }
    return function.result() == ApiFunction.Result.STATUS ? status : value;
  }

  private static void complain(ApiFunction function, Throwable unexpected) {
    try {
      System.err.println("clove: internal error in " + function.name() + ": " + unexpected);
    } catch (VirtualMachineError exhausted) {
      // The status still tells the host.
    }
  }
}
