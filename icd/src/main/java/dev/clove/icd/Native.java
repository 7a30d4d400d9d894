package dev.clove.icd;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/** The process's memory and C functions, by address. */
@SuppressWarnings("restricted") // Serving C is this module's job.
final class Native {
  private static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

  /** A C function ignores the registers that it does not name, so one type serves for all. */
  private static final MethodHandle FUNCTION =
      Linker.nativeLinker()
          .downcallHandle(
              FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG));

  private static final long CALLOC =
      Linker.nativeLinker().defaultLookup().findOrThrow("calloc").address();
  private static final long FREE =
      Linker.nativeLinker().defaultLookup().findOrThrow("free").address();

  private Native() {}

  static long call(long function, long first, long second, long third, long fourth) {
    try {
      return (long)
          FUNCTION.invokeExact(MemorySegment.ofAddress(function), first, second, third, fourth);
    } catch (RuntimeException | Error unchecked) {
      throw unchecked;
    } catch (Throwable impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  /** Zeroed memory, whose pages cost nothing until they are touched; or 0. */
  static long allocate(long bytes) {
    return call(CALLOC, bytes, 1, 0, 0);
  }

  static void free(long address) {
    call(FREE, address, 0, 0, 0);
  }

  /** These bytes, in the global scope, where kernels run at full speed. */
  static MemorySegment segment(long address, long bytes) {
    return ALL.asSlice(address, bytes);
  }

  static void copy(long source, long target, long bytes) {
    if (source != target) {
      MemorySegment.copy(ALL, source, ALL, target, bytes);
    }
  }

  static byte[] bytes(long address, long count) {
    return segment(address, count).toArray(JAVA_BYTE);
  }

  static void put(long address, byte[] bytes) {
    MemorySegment.copy(bytes, 0, ALL, JAVA_BYTE, address, bytes.length);
  }

  static String text(long address) {
    return ALL.getString(address);
  }

  /** The bytes before the first zero. */
  static byte[] terminated(long address) {
    long end = address;
    while (ALL.get(JAVA_BYTE, end) != 0) {
      end++;
    }
    return bytes(address, end - address);
  }

  static int intAt(long array, long index) {
    return ALL.get(JAVA_INT_UNALIGNED, array + index * Integer.BYTES);
  }

  static long wordAt(long array, long index) {
    return ALL.get(JAVA_LONG_UNALIGNED, array + index * Long.BYTES);
  }

  static long[] words(long array, long count) {
    return segment(array, count * Long.BYTES).toArray(JAVA_LONG_UNALIGNED);
  }

  static void putIntIfWanted(long address, int value) {
    if (address != 0) {
      ALL.set(JAVA_INT_UNALIGNED, address, value);
    }
  }

  static void putWordIfWanted(long address, long value) {
    if (address != 0) {
      ALL.set(JAVA_LONG_UNALIGNED, address, value);
    }
  }
}
