package dev.clove.check;

import dev.clove.compiler.ir.Space;
import dev.clove.compiler.ir.Variable;
import dev.clove.cpu.Argument;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.jspecify.annotations.Nullable;

/** What a pointer can point into during a launch: an argument or a variable. */
final class MemoryObject {
  /** Its name, space, size and place in the source. */
  final Variable variable;

  final Space space;
  final long bytes;

  /** Its content, unless that is in a work-item's or a work-group's {@link Storage}. */
  MemorySegment segment = MemorySegment.NULL;

  /** Where it starts in its storage, or in the run of buffers that it overlaps. */
  long start;

  /** The integer value of a pointer to it, which is 0 for a null argument. */
  long address;

  /** What its pointers call it. */
  int number;

  boolean readOnly;
  boolean ofLibrary;
  Argument.@Nullable Image image;

  /** Of global memory that the kernel may change. Overlapping buffers share one. */
  @Nullable History history;

  @Nullable Journal journal;

  MemoryObject(Variable variable) {
    this.variable = variable;
    space = variable.space();
    bytes = variable.bytes();
    readOnly = space == Space.CONSTANT;
  }

  String name() {
    return variable.name();
  }

  boolean holds(long offset, long length) {
    return offset >= 0 && offset <= bytes - length;
  }

  long index(long offset) {
    return Math.floorDiv(offset, variable.elementBytes());
  }

  /** A scalar of the segment, sign-extended. */
  static long read(MemorySegment segment, long offset, int size) {
    return switch (size) {
      case 4 -> segment.get(ValueLayout.JAVA_INT_UNALIGNED, offset);
      case 8 -> segment.get(ValueLayout.JAVA_LONG_UNALIGNED, offset);
      case 1 -> segment.get(ValueLayout.JAVA_BYTE, offset);
      default -> segment.get(ValueLayout.JAVA_SHORT_UNALIGNED, offset);
    };
  }

  void write(long offset, int size, long value) {
    switch (size) {
      case 4 -> segment.set(ValueLayout.JAVA_INT_UNALIGNED, offset, (int) value);
      case 8 -> segment.set(ValueLayout.JAVA_LONG_UNALIGNED, offset, value);
      case 1 -> segment.set(ValueLayout.JAVA_BYTE, offset, (byte) value);
      default -> segment.set(ValueLayout.JAVA_SHORT_UNALIGNED, offset, (short) value);
    }
  }
}
