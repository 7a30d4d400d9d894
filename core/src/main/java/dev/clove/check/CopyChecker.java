package dev.clove.check;

import dev.clove.Finding;
import dev.clove.check.Findings.Note;
import dev.clove.check.Findings.Story;
import dev.clove.compiler.ir.Space;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds asynchronous copies that a group's work-items do not all start and await alike, and uses of
 * a copy's memory that a barrier, but no wait, separates from its start.
 */
final class CopyChecker implements Checker {
  /** A copy that has not been waited for, as the first work-item started it. */
  private static final class Pending {
    final AsyncCopy copy;
    final List<Long> starter;
    int starters;
    boolean awaited;

    /** Until memory has been fenced, a use of it shows as an ordinary race. */
    int fences;

    Pending(AsyncCopy copy, WorkItem starter) {
      this.copy = copy;
      this.starter = starter.globalId();
    }
  }

  private record Wait(int site, List<Long> events, List<Long> waiter) {}

  private final Findings findings;

  /** By how many copies their work-item had started. */
  private final Map<Long, Pending> pending = new LinkedHashMap<>();

  private @Nullable Wait firstWait;
  private long completed;
  private boolean anyFenced;

  CopyChecker(Findings findings) {
    this.findings = findings;
  }

  @Override
  public void groupBegins(WorkGroup group) {
    pending.clear();
    firstWait = null;
    completed = 0;
    anyFenced = false;
  }

  @Override
  public void copy(WorkItem item, AsyncCopy copy) {
    if (item.copies <= completed && !pending.containsKey(item.copies)) {
      return; // This work-item missed an earlier copy, which has been reported.
    }
    Pending first = pending.computeIfAbsent(item.copies, _ -> new Pending(copy, item));
    first.starters++;
    if (!first.copy.equals(copy)) {
      String how =
          first.copy.site() == copy.site() ? "with other arguments than" : "elsewhere than";
      report(
          item,
          copy.site(),
          name(item, copy),
          () ->
              Story.of(
                  item,
                  "divergent copy: %s starts a copy %s %s"
                      .formatted(
                          NdRange.itemName(item.globalId()), how, NdRange.itemName(first.starter)),
                  new Note(
                      first.copy.site(), NdRange.itemName(first.starter) + " starts it here")));
    }
  }

  @Override
  public void await(WorkItem item, int site, List<Long> events) {
    Wait first = firstWait;
    if (first != null && first.site() == site && !first.events().equals(events)) {
      report(
          item,
          site,
          "",
          () ->
              Story.of(
                  item,
                  "divergent wait: %s waits for other events than %s"
                      .formatted(Findings.actor(item), NdRange.itemName(first.waiter()))));
    }
    for (long event : events) {
      boolean isKnown = event == 0;
      for (Pending copy : pending.values()) {
        copy.awaited |= copy.copy.event() == event;
        isKnown |= copy.copy.event() == event;
      }
      if (!isKnown) {
        report(
            item,
            site,
            "",
            () ->
                Story.of(
                    item,
                    "invalid wait: %s waits for an event that no copy in progress has"
                        .formatted(Findings.actor(item))));
      }
    }
    firstWait = first == null ? new Wait(site, events, item.globalId()) : first;
  }

  @Override
  public void barrier(WorkGroup group) {
    firstWait = null;
    anyFenced = false;
    for (var entries = pending.entrySet().iterator(); entries.hasNext(); ) {
      Map.Entry<Long, Pending> entry = entries.next();
      if (entry.getValue().awaited) {
        requireAll(group, entry.getValue());
        completed = Math.max(completed, entry.getKey());
        entries.remove();
      } else {
        entry.getValue().fences |= group.fences();
        anyFenced = true;
      }
    }
  }

  @Override
  public void groupEnds(WorkGroup group) {
    for (Pending copy : pending.values()) {
      requireAll(group, copy);
      report(
          group,
          copy,
          "unfinished copy: %s returns without waiting for it"
              .formatted(group.invocation.range.groupName(group.number)));
    }
  }

  private void requireAll(WorkGroup group, Pending copy) {
    NdRange range = group.invocation.range;
    if (copy.starters != range.groupSize()) {
      report(
          group,
          copy,
          "divergent copy: only %s of the %s work-items in %s start it"
              .formatted(copy.starters, range.groupSize(), range.groupName(group.number)));
    }
  }

  @Override
  public void access(Access access) {
    if (!anyFenced || access.object().space == Space.PRIVATE) {
      return;
    }
    WorkItem item = access.item();
    boolean isLocal = access.object().space == Space.LOCAL;
    for (Pending started : pending.values()) {
      AsyncCopy copy = started.copy;
      boolean isWritten = isLocal == copy.inwards();
      if ((started.fences & (isLocal ? WorkGroup.LOCAL_FENCE : WorkGroup.GLOBAL_FENCE)) != 0
          && (isWritten || access.mode() != Access.Mode.READ)
          && overlaps(access, copy, isLocal)) {
        findings.race(
            access,
            access.offset(),
            copy.site(),
            () ->
                "an asynchronous copy of "
                    + item.group.invocation.range.groupName(item.group.number),
            isWritten ? Access.Mode.WRITE : Access.Mode.READ,
            "and has not been waited for");
        return;
      }
    }
  }

  private static boolean overlaps(Access access, AsyncCopy copy, boolean isLocal) {
    long start = access.item().memory.address(isLocal ? copy.local() : copy.global());
    long from = access.object().address + access.offset() - start;
    long pitch = Math.max(1, copy.elementBytes() * (isLocal ? 1 : copy.stride()));
    // The first element that ends after the access starts.
    long element = Math.max(0, Math.floorDiv(from - copy.elementBytes(), pitch) + 1);
    return element < copy.count() && element * pitch < from + access.bytes();
  }

  private static String name(WorkItem item, AsyncCopy copy) {
    return item.memory
        .object(Pointers.object(copy.inwards() ? copy.local() : copy.global()))
        .name();
  }

  private void report(WorkGroup group, Pending copy, String message) {
    WorkItem any = group.items[0];
    report(
        any,
        copy.copy.site(),
        name(any, copy.copy),
        () -> new Story(copy.starter, message, new ArrayList<>()));
  }

  private void report(WorkItem item, int site, String variable, Supplier<Story> story) {
    findings.add(Finding.Kind.ASYNC_COPY, item, site, variable, story);
  }
}
