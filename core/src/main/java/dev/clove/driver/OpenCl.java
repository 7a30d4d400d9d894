package dev.clove.driver;

import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.clove.DeviceException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** A loaded OpenCL library. Each function is linked when it is first called. */
final class OpenCl {
  private final SymbolLookup library;
  private final AtomicReferenceArray<NativeFunction> linked =
      new AtomicReferenceArray<>(Call.values().length);

  OpenCl(SymbolLookup library) {
    this.library = library;
  }

  private NativeFunction function(Call call) {
    NativeFunction function = linked.get(call.ordinal());
    if (function == null) {
      MemorySegment address =
          library
              .find(call.symbol())
              .orElseThrow(() -> new DeviceException("the OpenCL library lacks " + call.symbol()));
      function = new NativeFunction(address, call.shape());
      linked.set(call.ordinal(), function);
    }
    return function;
  }

  /** Calls a function and gives its status. */
  int attempt(Call call, Object... arguments) {
    return function(call).integer(arguments);
  }

  /** Calls a function that must succeed. */
  void call(Call call, Object... arguments) {
    check(call, attempt(call, arguments));
  }

  /** Drops a reference. It fails only where the context is lost, which commands report. */
  void release(Call call, MemorySegment handle) {
    attempt(call, handle);
  }

  /** Calls a function that makes an object, adding its last argument, the place for the status. */
  MemorySegment create(Call call, Object... arguments) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment status = arena.allocate(JAVA_INT);
      MemorySegment handle = function(call).pointer(append(arguments, status));
      check(call, status.get(JAVA_INT, 0));
      return handle;
    }
  }

  /** The answer of a {@code clGet...Info} function, given the arguments before the size. */
  MemorySegment query(Call call, Object... question) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment size = arena.allocate(JAVA_LONG);
      call(call, append(question, 0L, NULL, size));
      long bytes = size.get(JAVA_LONG, 0);
      // The spare word ends a string, and widens a 32-bit number.
      MemorySegment answer = arena.allocate(JAVA_LONG, bytes / Long.BYTES + 1);
      if (bytes > 0) {
        call(call, append(question, bytes, answer, NULL));
      }
      return MemorySegment.ofArray(answer.toArray(JAVA_LONG));
    }
  }

  /** An unsigned number of 32 or 64 bits. */
  long number(Call call, Object... question) {
    return query(call, question).get(JAVA_LONG, 0);
  }

  String text(Call call, Object... question) {
    return query(call, question).getString(0).strip();
  }

  static void check(Call call, int status) {
    if (status != Status.SUCCESS) {
      throw new DeviceException(
          (Status.isOutOfMemory(status) ? "the device is out of memory: " : "")
              + call.symbol()
              + " failed with "
              + Status.name(status));
    }
  }

  static Object[] append(Object[] first, Object... more) {
    Object[] all = Arrays.copyOf(first, first.length + more.length);
    System.arraycopy(more, 0, all, first.length, more.length);
    return all;
  }
}
