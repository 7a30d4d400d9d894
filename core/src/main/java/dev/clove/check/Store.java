package dev.clove.check;

import dev.clove.compiler.ir.Kind;

/** Writes memory. A write that is refused does nothing. */
record Store(int pointer, Kind kind, int[] values, int alignment) implements Step.Action {
  @Override
  public void run(WorkItem item, Step step) {
    Access access =
        Access.begin(
            item, step, Access.Mode.WRITE, pointer, kind.bytes(), values, alignment, Demand.ALL);
    if (access != null) {
      access.store(step, values);
    }
  }
}
