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
  final long[] longs;
  final float[] floats;
  final double[] doubles;

  /** Which routines of optimised code have been entered. */
  protected final boolean[] hasRun;

  protected Frame(int inputs, int objects, int routines, Slots slots) {
    hasRun = new boolean[routines + Long.BYTES * PADDING];
    this.inputs = new long[inputs + PADDING];
    this.objects = new MemorySegment[objects];
    ints = new int[slots.length(Kind.I32) + PADDING];
    longs = new long[slots.length(Kind.I64) + PADDING];
    floats = new float[slots.length(Kind.F32) + PADDING];
    doubles = new double[slots.length(Kind.F64) + PADDING];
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
