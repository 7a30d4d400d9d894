package dev.clove.cli;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;

/** Takes back the standard error that {@code ./clove} withholds while the JVM starts. */
final class StandardError {
  private static final int DESCRIPTOR = 2;

  private StandardError() {}

  /** Returns false if it was withheld and stays so. */
  @SuppressWarnings("restricted")
  static boolean restore() {
    Integer parked = Integer.getInteger("clove.stderr");
    if (parked == null) {
      return true;
    }
    Linker linker = Linker.nativeLinker();
    try {
      return DESCRIPTOR
          == (int)
              linker
                  .downcallHandle(
                      linker.defaultLookup().findOrThrow("dup2"),
                      FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_INT))
                  .invokeExact(parked.intValue(), DESCRIPTOR);
    } catch (Throwable unsupported) {
      return false;
    }
  }
}
