package dev.clove.cpu.jvm;

import dev.clove.compiler.ir.Op.Atomic.Update;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/** Atomic updates of global memory, which generated code calls. Each gives the old value. */
final class Atomics {
  static final VarHandle INT = ValueLayout.JAVA_INT.varHandle();
  static final VarHandle LONG = ValueLayout.JAVA_LONG.varHandle();

  private Atomics() {}

  /** The method of the handles that does an update in one step, or null. */
  static @Nullable String operation(Update update) {
    return switch (update) {
      case ADD -> "getAndAdd";
      case EXCHANGE -> "getAndSet";
      case COMPARE_EXCHANGE -> "compareAndExchange";
      default -> null;
    };
  }

  static int update(MemorySegment memory, long offset, int expected, int value, Update update) {
    return switch (update) {
      case ADD -> (int) INT.getAndAdd(memory, offset, value);
      case EXCHANGE -> (int) INT.getAndSet(memory, offset, value);
      case COMPARE_EXCHANGE -> (int) INT.compareAndExchange(memory, offset, expected, value);
      default -> {
        while (true) {
          int old = (int) INT.getVolatile(memory, offset);
          int next = (int) update.apply(old, expected, value);
          if (next == old || INT.compareAndSet(memory, offset, old, next)) {
            yield old;
          }
        }
      }
    };
  }

  static long update(MemorySegment memory, long offset, long expected, long value, Update update) {
    return switch (update) {
      case ADD -> (long) LONG.getAndAdd(memory, offset, value);
      case EXCHANGE -> (long) LONG.getAndSet(memory, offset, value);
      case COMPARE_EXCHANGE -> (long) LONG.compareAndExchange(memory, offset, expected, value);
      default -> {
        while (true) {
          long old = (long) LONG.getVolatile(memory, offset);
          long next = update.apply(old, expected, value);
          if (next == old || LONG.compareAndSet(memory, offset, old, next)) {
            yield old;
          }
        }
      }
    };
  }
}
