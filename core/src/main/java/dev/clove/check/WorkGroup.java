package dev.clove.check;

import dev.clove.compiler.ir.Space;
import java.util.Arrays;
import java.util.List;

/** Runs work-groups on one thread, one after another. Work-items take turns in their order. */
final class WorkGroup {
  static final int LOCAL_FENCE = 1;
  static final int GLOBAL_FENCE = 2;

  final KernelInvocation invocation;
  final Checker[] checkers;
  final Storage localMemory;

  /** All of the group's if the kernel has barriers, and otherwise one. */
  final WorkItem[] items;

  final long[] id = new long[3];
  long number;

  private final List<MemoryObject> localObjects;

  WorkGroup(KernelInvocation invocation) {
    this.invocation = invocation;
    checkers = invocation.checkers();
    localMemory = new Storage(invocation.memory.localBytes);
    localObjects =
        invocation.memory.objects().stream().filter(object -> object.space == Space.LOCAL).toList();
    items = new WorkItem[invocation.kernel.hasBarriers() ? invocation.range.groupSize() : 1];
    Arrays.setAll(items, _ -> new WorkItem(this));
  }

  void run(long groupNumber) {
    number = groupNumber;
    Arrays.setAll(id, d -> invocation.range.groupId(groupNumber, d));
    localObjects.forEach(localMemory::forget);
    for (Checker checker : checkers) {
      checker.groupBegins(this);
    }
    Step[] steps = invocation.kernel.steps();
    boolean waits = false;
    int size = invocation.range.groupSize();
    for (int index = 0; index < size; index++) {
      WorkItem item = items[items.length == 1 ? 0 : index];
      poll();
      item.begin(index);
      Interpreter.run(steps, item);
      waits |= item.barrier != null;
    }
    while (waits) {
      for (Checker checker : checkers) {
        checker.barrier(this);
      }
      waits = false;
      for (WorkItem item : items) {
        if (item.barrier != null) {
          Interpreter.run(steps, item);
          waits |= item.barrier != null;
        }
      }
    }
    for (Checker checker : checkers) {
      checker.groupEnds(this);
    }
  }

  /** The fences that every waiting work-item asks for. */
  int fences() {
    int fences = LOCAL_FENCE | GLOBAL_FENCE;
    for (WorkItem item : items) {
      fences &= item.barrier == null ? fences : item.fences();
    }
    return fences;
  }

  /** Called wherever a kernel might go on for long. */
  void poll() {
    invocation.stopIfAsked();
  }
}
