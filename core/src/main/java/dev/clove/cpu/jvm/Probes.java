package dev.clove.cpu.jvm;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;

/**
 * Gets the routines of {@link Tier#OPTIMISED} code compiled without running them, and finds out
 * whether they are. The JVM has no call for either. So a routine that is given no frame counts to
 * {@link #TURNS} and returns: HotSpot adds the call and the turns to the counts that bring in C2,
 * and C2 removes the loop, after which the call takes no time.
 */
public final class Probes {
  private static final int TURNS = 32;

  /** So many calls are long beside the tick of any system's clock. */
  private static final int CALLS = 16;

  /** HotSpot starts a method's profile within this many calls, and looks at it as often. */
  private static final int CALLS_TO_NOTICE = 256;

  /** Compiled calls are at least this much faster than the fastest interpreted ones. */
  private static final int GAIN = 4;

  /** Any one timing may be interrupted. */
  private static final int ATTEMPTS = 3;

  private final Entry entry;
  private final long interpretedNanos;

  /** Has HotSpot start the routines' profiles, so that all they run from now on is recorded. */
  public Probes(Entry entry, int routines) {
    this.entry = entry;
    long fastest = Long.MAX_VALUE;
    for (int routine = 0; routine < routines; routine++) {
      for (int calls = 0; calls < CALLS_TO_NOTICE + CALLS; calls += CALLS) {
        fastest = Math.min(fastest, time(routine));
      }
    }
    interpretedNanos = fastest;
  }

  public boolean isCompiled(int routine) {
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      if (GAIN * time(routine) < interpretedNanos) {
        return true;
      }
    }
    return false;
  }

  /** Makes a routine look hot. HotSpot drops one from its queue that then goes 50 ms unused. */
  public void urge(int routine) {
    for (int calls = 0; calls < CALLS_TO_NOTICE; calls++) {
      entry.probe(routine);
    }
  }

  private long time(int routine) {
    long start = System.nanoTime();
    for (int call = 0; call < CALLS; call++) {
      entry.probe(routine);
    }
    return System.nanoTime() - start;
  }

  /** Prints the start of a routine that returns {@code result}. */
  static void print(CodeBuilder code, TypeKind result) {
    Label work = code.newLabel();
    int turns = code.allocateLocal(TypeKind.INT);
    code.aload(Stack.FRAME_SLOT).ifnonnull(work).loadConstant(TURNS).istore(turns);
    Label turn = code.newBoundLabel();
    code.iinc(turns, -1).iload(turns).ifgt(turn);
    if (result != TypeKind.VOID) {
      code.iconst_0();
    }
    code.return_(result).labelBinding(work);
  }
}
