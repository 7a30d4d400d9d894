package dev.clove.driver;

import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Puts back the signal handlers that a driver replaces as it starts or compiles. The JVM needs its
 * own for division by zero, null checks, safepoints and Ctrl-C. Windows has nothing to restore.
 */
final class SignalGuard {
  private static final int SIGFPE = 8;
  private static final int SIGSEGV = 11;
  private static final int LAST_SIGNAL = 31;
  private static final long WATCH_NANOSECONDS = 100_000;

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
  private @Nullable Thread watcher;
  private boolean divisionShared;

  /** Runs a driver's code. Any number of threads may, and each restores what the first saved. */
  <T> T around(Supplier<T> action) {
    if (sigaction == null) {
      return action.get();
    }
    enter(sigaction);
    try {
      return action.get();
    } finally {
      leave(sigaction);
    }
  }

  private synchronized void enter(NativeFunction sigaction) {
    if (guarded++ > 0) {
      return;
    }
    for (int signal = 1; signal <= LAST_SIGNAL; signal++) {
      sigaction.integer(signal, NULL, action(signal));
    }
    if (watcher == null) {
      watcher = Thread.ofPlatform().name("clove-signals").daemon().start(() -> watch(sigaction));
    }
  }

  private synchronized void leave(NativeFunction sigaction) {
    guarded--;
    restoreAll(sigaction);
  }

  /**
   * Other threads go on raising signals meanwhile. LLVM takes a safepoint's for a crash, deletes
   * the files it is writing and installs its handlers anew; put back before it sees one, they stay
   * away.
   */
  private void watch(NativeFunction sigaction) {
    while (look(sigaction)) {
      LockSupport.parkNanos(WATCH_NANOSECONDS);
    }
  }

  private synchronized boolean look(NativeFunction sigaction) {
    if (guarded == 0) {
      watcher = null;
    } else if (restore(sigaction, SIGSEGV) || restore(sigaction, SIGFPE)) {
      restoreAll(sigaction);
    }
    return guarded > 0;
  }

  private void restoreAll(NativeFunction sigaction) {
    for (int signal = 1; signal <= LAST_SIGNAL; signal++) {
      restore(sigaction, signal);
    }
  }

  /** Whether the signal's handler had been replaced. */
  private boolean restore(NativeFunction sigaction, int signal) {
    MemorySegment found = action(0);
    if (sigaction.integer(signal, NULL, found) != 0 || handler(found) == handler(action(signal))) {
      return false;
    }
    sigaction.integer(signal, action(signal), found);
    if (signal == SIGFPE && !divisionShared) {
      DivisionTrap.sharedWith(handler(found))
          .ifPresent(
              shared -> {
                action(SIGFPE).set(JAVA_LONG, 0, shared);
                sigaction.integer(SIGFPE, action(SIGFPE), NULL);
                divisionShared = true;
              });
    }
    return true;
  }

  private MemorySegment action(int signal) {
    return saved.asSlice((long) signal * ACTION_BYTES, ACTION_BYTES);
  }

  private static long handler(MemorySegment action) {
    return action.get(JAVA_LONG, 0);
  }
}
