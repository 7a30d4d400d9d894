package dev.clove.cli.shell;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.function.ToIntFunction;

/** Moves the process's standard output and error, which native code writes to as well. */
public final class StandardStreams {
  private static final int OUTPUT = 1;
  private static final int ERROR = 2;
  private static final int FAILED = -1;

  private StandardStreams() {}

  /**
   * Takes back the standard error that {@code ./clove} withholds while the JVM starts. Returns
   * false if it was withheld and stays so.
   */
  static boolean restoreError() {
    Integer parked = Integer.getInteger("clove.stderr");
    return parked == null || redirect(ERROR, parked);
  }

  /**
   * Runs a command that has standard output to itself, and gives its status. What a driver prints
   * meanwhile goes to standard error.
   */
  static int withOutputReserved(ToIntFunction<PrintStream> command) {
    int parked = duplicate(OUTPUT);
    if (parked == FAILED || !redirect(OUTPUT, ERROR)) {
      return command.applyAsInt(System.out);
    }
    var held = new ByteArrayOutputStream();
    int status = command.applyAsInt(new PrintStream(held, true, System.out.charset()));
    redirect(OUTPUT, parked);
    System.out.writeBytes(held.toByteArray());
    System.out.flush();
    return status;
  }

  /** A process whose parent passes its standard error on is told. */
  public static boolean errorIsTerminal() {
    if (Boolean.getBoolean("clove.terminal")) {
      return true;
    }
    try {
      return (int) function("isatty", JAVA_INT).invokeExact(ERROR) == 1;
    } catch (Throwable unsupported) {
      return false;
    }
  }

  private static int duplicate(int descriptor) {
    try {
      return (int) function("dup", JAVA_INT).invokeExact(descriptor);
    } catch (Throwable unsupported) {
      return FAILED;
    }
  }

  /** Points a descriptor where {@code target} points, once C has written what it holds for it. */
  private static boolean redirect(int descriptor, int target) {
    try {
      if (descriptor == OUTPUT) {
        var _ = (int) function("fflush", ADDRESS).invokeExact(MemorySegment.NULL);
      }
      return (int) function("dup2", JAVA_INT, JAVA_INT).invokeExact(target, descriptor) != FAILED;
    } catch (Throwable unsupported) {
      return false;
    }
  }

  @SuppressWarnings("restricted") // Java has no other way to move a descriptor.
  private static MethodHandle function(String name, MemoryLayout... parameters) {
    Linker linker = Linker.nativeLinker();
    return linker.downcallHandle(
        linker.defaultLookup().findOrThrow(name), FunctionDescriptor.of(JAVA_INT, parameters));
  }
}
