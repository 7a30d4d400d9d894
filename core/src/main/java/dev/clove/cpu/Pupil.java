package dev.clove.cpu;

import dev.clove.cpu.jvm.Probes;
import java.util.BitSet;
import java.util.List;

/** Optimised code under watch: which of its routines run, and whether C2 has compiled them. */
final class Pupil {
  final Variant variant;
  final Boxing boxing;
  private final Probes probes;

  /** The routines that have been seen to run. The others are left to HotSpot. */
  private volatile BitSet routines = new BitSet();

  /** The code must not have run yet. */
  Pupil(Variant variant) {
    this.variant = variant;
    boxing = new Boxing(!variant.target.batch().isScalar());
    probes = new Probes(variant.entry, variant.routines);
  }

  /** Takes note of the routines that a workspace of this code has run. */
  void observe(Workspace workspace) {
    for (int routine = 0; routine < variant.routines; routine++) {
      if (workspace.hasRun(routine) && !routines.get(routine)) {
        add(routine);
      }
    }
  }

  private synchronized void add(int routine) {
    BitSet more = (BitSet) routines.clone();
    more.set(routine);
    routines = more;
  }

  boolean isCompiled() {
    BitSet seen = routines;
    for (int routine = seen.nextSetBit(0); routine >= 0; routine = seen.nextSetBit(routine + 1)) {
      if (!probes.isCompiled(routine)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Brings the next {@code count} routines that are not compiled to C2's notice, and gives them.
   */
  List<Integer> urge(int count) {
    List<Integer> late =
        routines.stream()
            .filter(routine -> !probes.isCompiled(routine))
            .limit(count)
            .boxed()
            .toList();
    late.forEach(probes::urge);
    return late;
  }
}
