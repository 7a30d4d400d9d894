package dev.clove.driver;

import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Puts back the signal handlers that a driver replaces as it starts or compiles. The JVM needs its
 * own for division by zero, null checks, safepoints and Ctrl-C. Windows has nothing to restore.
 */
final class SignalGuard {
  private static final int SIGFPE = 8;
  private static final int LAST_SIGNAL = 31;

  /** More than any system's {@code struct sigaction}, whose first member is the handler. */
  private static final int ACTION_BYTES = 256;

  private final @Nullable NativeFunction sigaction =
      Linker.nativeLinker()
          .defaultLookup()
          .find("sigaction")
          .map(address -> new NativeFunction(address, "i ipp"))
          .orElse(null);

  /** The action of each signal. Slot 0 belongs to none, and serves as scratch. */
  private final MemorySegment saved =
      Arena.ofAuto().allocate(ACTION_BYTES * (LAST_SIGNAL + 1L), Long.BYTES);

  private int guarded;
  private boolean divisionShared;

  /** Runs a driver's code. Any number of threads may, and each restores what the first saved. */
  <T> T around(Supplier<T> action) {
    if (sigaction == null) {
      return action.get();
    }
    save(sigaction);
    try {
      return action.get();
    } finally {
      restore(sigaction);
    }
  }

  private synchronized void save(NativeFunction sigaction) {
    if (guarded++ == 0) {
      for (int signal = 1; signal <= LAST_SIGNAL; signal++) {
        sigaction.integer(signal, NULL, action(signal));
      }
    }
  }

  private synchronized void restore(NativeFunction sigaction) {
    guarded--;
    MemorySegment current = action(0);
    long divisionHandler = 0;
    for (int signal = 1; signal <= LAST_SIGNAL; signal++) {
      if (sigaction.integer(signal, NULL, current) == 0
          && handler(current) != handler(action(signal))) {
        sigaction.integer(signal, action(signal), NULL);
        divisionHandler = signal == SIGFPE ? handler(current) : divisionHandler;
      }
    }
    if (divisionHandler != 0 && !divisionShared) {
      DivisionTrap.sharedWith(divisionHandler)
          .ifPresent(
              shared -> {
                action(SIGFPE).set(JAVA_LONG, 0, shared);
                sigaction.integer(SIGFPE, action(SIGFPE), NULL);
                divisionShared = true;
              });
    }
  }

  private MemorySegment action(int signal) {
    return saved.asSlice((long) signal * ACTION_BYTES, ACTION_BYTES);
  }

  private static long handler(MemorySegment action) {
    return action.get(JAVA_LONG, 0);
  }
}
