package dev.clove.icd;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;

/** The bytes that a query gives. */
final class Answer {
  private Answer() {}

  static byte[] integer(int value) {
    return MemorySegment.ofArray(new int[] {value}).toArray(JAVA_BYTE);
  }

  static byte[] truth(boolean value) {
    return integer(value ? 1 : 0);
  }

  /** Sizes, handles, bit fields and {@code cl_ulong}s. */
  static byte[] words(long... values) {
    return MemorySegment.ofArray(values).toArray(JAVA_BYTE);
  }

  static byte[] text(String value) {
    return (value + '\0').getBytes(UTF_8);
  }
}
