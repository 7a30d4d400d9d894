package dev.clove.check;

import dev.clove.compiler.ir.Kind;

/** Reads memory. A read that is refused gives zeros. */
record Load(int pointer, Kind kind, int[] results, int alignment, int used) implements Step.Action {
  @Override
  public void run(WorkItem item, Step step) {
    Access access =
        Access.begin(item, step, Access.Mode.READ, pointer, kind.bytes(), results, alignment, used);
    if (access != null) {
      access.load();
      return;
    }
    for (int result : results) {
      item.set(result, 0);
    }
  }
}
