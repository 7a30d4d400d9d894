package dev.clove.cpu.jvm;

import dev.clove.compiler.ir.Kind;
import dev.clove.cpu.lane.LaneOp;
import dev.clove.cpu.lane.Site;
import dev.clove.cpu.lane.Slots;
import java.lang.foreign.MemorySegment;

/** All that generated code reaches, for one thread. A launch fills the inputs and the objects. */
public abstract class Frame {
  /** Keeps the arrays of two threads out of one cache line. */
  private static final int PADDING = 32;

  protected final long[] inputs;
  protected final MemorySegment[] objects;
  protected final int[] ints;

  /** For each object, its address and how many bytes may be read and written there. */
  final long[] starts;

  final long[] readable;
  final long[] writable;
  final long[] longs;
  final float[] floats;
  final double[] doubles;

  /** Which routines of optimised code have been entered. */
  protected final boolean[] hasRun;

  protected Frame(int inputs, int objects, int routines, Slots slots) {
    hasRun = new boolean[routines + Long.BYTES * PADDING];
    this.inputs = new long[inputs + PADDING];
    this.objects = new MemorySegment[objects];
    starts = new long[objects + PADDING];
    readable = new long[objects + PADDING];
    writable = new long[objects + PADDING];
    ints = new int[slots.length(Kind.I32) + PADDING];
    longs = new long[slots.length(Kind.I64) + PADDING];
    floats = new float[slots.length(Kind.F32) + PADDING];
    doubles = new double[slots.length(Kind.F64) + PADDING];
  }

  /** The frame keeps the memory reachable, and the launch keeps it from being freed. */
  protected final void place(int object, MemorySegment memory) {
    objects[object] = memory;
    starts[object] = memory.address();
    readable[object] = memory.byteSize();
    writable[object] = memory.isReadOnly() ? 0 : memory.byteSize();
  }

  /** The exception for the first part of a span that may not be accessed. */
  final RuntimeException fault(
      RuntimeException cause, LaneOp.Locate span, int object, long offset) {
    for (LaneOp.Locate.Part part : span.parts()) {
      long start = offset + part.distance();
      if (start < 0 || start > readable[object] - part.bytes()) {
        return fault(cause, part.site(), object, start);
      }
    }
    return fault(
        new IllegalArgumentException("read-only"), span.parts().getFirst().site(), object, offset);
  }

  /** The exception for an access that {@code cause} refused. */
  protected abstract RuntimeException fault(
      RuntimeException cause, Site site, int object, long offset);

  /** The object that a pointer with this integer value points into. */
  protected abstract int objectAt(long address);

  /** Throws if this thread's launch is to stop. Loops call it while the {@link Alarm} is raised. */
  protected abstract void poll();

  /** Prints components, each a boxed scalar. */
  protected abstract void print(LaneOp.Print format, Object[] components);
}
