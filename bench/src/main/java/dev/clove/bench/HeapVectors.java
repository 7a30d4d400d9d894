package dev.clove.bench;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.List;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.ShortVector;

/**
 * Uses the Vector API on segments over two kinds of array, as an application around Clove may. The
 * JIT's type profiles within the API are shared, so this can slow all code that is compiled later.
 */
final class HeapVectors {
  private static final int BYTES = 4096;

  /** Several times what the JIT needs to profile and compile {@link #add}. */
  private static final int CALLS = 2000;

  private static final ByteOrder ORDER = ByteOrder.nativeOrder();

  private HeapVectors() {}

  static void use() {
    List<MemorySegment> segments =
        List.of(
            MemorySegment.ofArray(new byte[BYTES]),
            MemorySegment.ofArray(new float[BYTES / Float.BYTES]));
    for (int call = 0; call < CALLS; call++) {
      add(segments.get(call % 2));
    }
  }

  private static void add(MemorySegment segment) {
    for (long at = 0; at < BYTES; at += ByteVector.SPECIES_PREFERRED.vectorByteSize()) {
      ByteVector.fromMemorySegment(ByteVector.SPECIES_PREFERRED, segment, at, ORDER)
          .add((byte) 1)
          .intoMemorySegment(segment, at, ORDER);
      ShortVector.fromMemorySegment(ShortVector.SPECIES_PREFERRED, segment, at, ORDER)
          .add((short) 1)
          .intoMemorySegment(segment, at, ORDER);
      IntVector.fromMemorySegment(IntVector.SPECIES_PREFERRED, segment, at, ORDER)
          .add(1)
          .intoMemorySegment(segment, at, ORDER);
      LongVector.fromMemorySegment(LongVector.SPECIES_PREFERRED, segment, at, ORDER)
          .add(1)
          .intoMemorySegment(segment, at, ORDER);
      FloatVector.fromMemorySegment(FloatVector.SPECIES_PREFERRED, segment, at, ORDER)
          .add(1)
          .intoMemorySegment(segment, at, ORDER);
      DoubleVector.fromMemorySegment(DoubleVector.SPECIES_PREFERRED, segment, at, ORDER)
          .add(1)
          .intoMemorySegment(segment, at, ORDER);
    }
  }
}
