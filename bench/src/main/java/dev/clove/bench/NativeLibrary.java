package dev.clove.bench;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A peer's shared library. Each call takes its signature from its arguments. */
@SuppressWarnings("restricted") // Calling C is the purpose.
record NativeLibrary(SymbolLookup symbols, Runnable afterEachCall) {
  /** Stands among the arguments where a function's prototype has its ellipsis. */
  static final Object VARIADIC = new Object();

  private static final int SIGILL = 4;

  /** More than any system's {@code struct sigaction}. */
  private static final int ACTION_BYTES = 256;

  /** The first of these files that the system has. It stays loaded, since peers keep threads. */
  static Optional<NativeLibrary> find(String... names) {
    Runnable restore = restorerOfHandler();
    for (String name : names) {
      try {
        return Optional.of(
            new NativeLibrary(SymbolLookup.libraryLookup(name, Arena.global()), restore));
      } catch (IllegalArgumentException absent) {
        // Another system names it otherwise.
      }
    }
    return Optional.empty();
  }

  /**
   * Peers probe the processor under a handler of their own for illegal instructions, and leave none
   * behind. The JVM's compiled code needs its own back.
   */
  private static Runnable restorerOfHandler() {
    var system = new NativeLibrary(Linker.nativeLinker().defaultLookup(), () -> {});
    if (system.symbols.find("sigaction").isEmpty()) {
      return () -> {};
    }
    MemorySegment action = Arena.ofAuto().allocate(ACTION_BYTES, Long.BYTES);
    system.run("sigaction", SIGILL, MemorySegment.NULL, action);
    return () -> system.run("sigaction", SIGILL, action, MemorySegment.NULL);
  }

  void run(String function, Object... arguments) {
    call(null, function, arguments);
  }

  int integer(String function, Object... arguments) {
    return (int) Objects.requireNonNull(call(JAVA_INT, function, arguments));
  }

  MemorySegment pointer(String function, Object... arguments) {
    return (MemorySegment) Objects.requireNonNull(call(ADDRESS, function, arguments));
  }

  String text(String function, Object... arguments) {
    return pointer(function, arguments).reinterpret(Integer.MAX_VALUE).getString(0);
  }

  private @Nullable Object call(@Nullable MemoryLayout result, String function, Object[] given) {
    int ellipsis = Arrays.asList(given).indexOf(VARIADIC);
    try (Arena arena = Arena.ofConfined()) {
      Object[] values =
          Stream.of(given)
              .filter(each -> each != VARIADIC)
              .map(each -> each instanceof String text ? arena.allocateFrom(text) : each)
              .toArray();
      MemoryLayout[] layouts =
          Stream.of(values).map(NativeLibrary::layout).toArray(MemoryLayout[]::new);
      return Linker.nativeLinker()
          .downcallHandle(
              symbols.findOrThrow(function),
              result == null
                  ? FunctionDescriptor.ofVoid(layouts)
                  : FunctionDescriptor.of(result, layouts),
              ellipsis < 0
                  ? new Linker.Option[0]
                  : new Linker.Option[] {Linker.Option.firstVariadicArg(ellipsis)})
          .invokeWithArguments(values);
    } catch (Throwable failure) {
      throw new IllegalStateException("cannot call " + function, failure);
    } finally {
      afterEachCall.run();
    }
  }

  private static MemoryLayout layout(Object value) {
    return switch (value) {
      case Integer _ -> JAVA_INT;
      case Long _ -> JAVA_LONG;
      case Double _ -> JAVA_DOUBLE;
      default -> ADDRESS;
    };
  }
}
