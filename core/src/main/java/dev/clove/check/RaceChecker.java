package dev.clove.check;

import dev.clove.check.Access.Mode;
import dev.clove.compiler.ir.Space;

/**
 * Finds data races. Only a barrier with the memory's fence orders two work-items, and nothing
 * orders two groups. Writes of the value that is there already do not race with each other.
 *
 * <p>An access leaves a stamp: its group, its epoch (the count of fences so far), its actor and its
 * site. Two stamps for each mode are enough: if any earlier access is concurrent with a new one,
 * one of the two is.
 */
final class RaceChecker implements Checker {
  /** Asynchronous copies are actors of their own, numbered after the group's work-items. */
  private static final int COPY_ACTORS = 16;

  private final Findings findings;
  private final NdRange range;
  private final History local;
  private final boolean isTrial;
  private final int groupSize;
  private final int actorShift;
  private final int epochShift;
  private final int groupShift;
  private long localEpoch;
  private long globalEpoch;

  RaceChecker(KernelInvocation invocation) {
    findings = invocation.findings;
    range = invocation.range;
    local = new History(invocation.memory.localBytes);
    isTrial = invocation.isTrial();
    groupSize = range.groupSize();
    actorShift = bits(invocation.kernel.sites().size());
    epochShift = actorShift + bits(groupSize + (long) COPY_ACTORS);
    groupShift = Long.SIZE - 1 - bits(range.groupCount());
    requireRoomFor(1);
  }

  private static int bits(long largest) {
    return Long.SIZE - Long.numberOfLeadingZeros(largest);
  }

  private void requireRoomFor(long epoch) {
    if (epochShift + bits(epoch) > groupShift) {
      throw new IllegalArgumentException(
          "the launch has more work-items and barriers than check can tell apart");
    }
  }

  @Override
  public void groupBegins(WorkGroup group) {
    local.clear();
    localEpoch = 1;
    globalEpoch = 1;
  }

  @Override
  public void barrier(WorkGroup group) {
    int fences = group.fences();
    localEpoch += (fences & WorkGroup.LOCAL_FENCE) == 0 ? 0 : 1;
    globalEpoch += (fences & WorkGroup.GLOBAL_FENCE) == 0 ? 0 : 1;
    requireRoomFor(Math.max(localEpoch, globalEpoch));
  }

  @Override
  public void access(Access access) {
    MemoryObject object = access.object();
    boolean isLocal = object.space == Space.LOCAL;
    History history = isLocal ? local : object.history;
    if (history == null) {
      return;
    }
    WorkItem item = access.item();
    long actor = item.copying ? groupSize + item.copies % COPY_ACTORS : item.index;
    long stamp =
        (item.group.number << groupShift)
            | ((isLocal ? localEpoch : globalEpoch) << epochShift)
            | (actor << actorShift)
            | access.site();
    long from = object.start + access.offset();
    if (access.used() == Demand.ALL) {
      visit(access, stamp, history, from, from + access.bytes(), false);
      return;
    }
    boolean raced = false;
    for (int i = 0; i < access.registers().length; i++, from += access.size()) {
      if ((access.used() & (1 << i)) != 0) {
        raced = visit(access, stamp, history, from, from + access.size(), raced);
      }
    }
  }

  /** Tells whether the access has been reported, which happens at most once. */
  private boolean visit(
      Access access, long stamp, History history, long from, long to, boolean reported) {
    boolean raced = reported;
    for (long start = from & -History.PAGE; start < to; start += History.PAGE) {
      History.Page page = history.page(start);
      int first = (int) Math.max(from - start, 0);
      int end = (int) Math.min(to - start, History.PAGE);
      if (isTrial && history != local) {
        synchronized (page) {
          raced = visit(access, stamp, page, start, first, end, raced);
        }
      } else {
        raced = visit(access, stamp, page, start, first, end, raced);
      }
    }
    return raced;
  }

  private boolean visit(
      Access access,
      long stamp,
      History.Page page,
      long start,
      int first,
      int end,
      boolean reported) {
    page.divideAt(first, end);
    boolean raced = reported;
    for (int cell = first >> page.grain; cell < end >> page.grain; cell++) {
      long offset = start + ((long) cell << page.grain) - access.object().start;
      raced =
          raced
              || races(access, stamp, page, cell, offset, Mode.WRITE)
              || (access.mode() != Mode.READ && races(access, stamp, page, cell, offset, Mode.READ))
              || (access.mode() != Mode.ATOMIC
                  && races(access, stamp, page, cell, offset, Mode.ATOMIC));
      remember(page, 2 * access.mode().ordinal(), cell, stamp);
    }
    return raced;
  }

  private boolean races(
      Access access, long stamp, History.Page page, int cell, long offset, Mode mode) {
    long other = page.get(2 * mode.ordinal(), cell);
    if (other == 0) {
      return false;
    }
    if (!areConcurrent(other, stamp)) {
      other = page.get(2 * mode.ordinal() + 1, cell);
      if (other == 0 || !areConcurrent(other, stamp)) {
        return false;
      }
    }
    // In a trial the other group's write may not have reached memory yet.
    if (mode == Mode.WRITE
        && access.mode() == Mode.WRITE
        && !(isTrial
            && (inOtherGroups(other, stamp) || sharedByGroups(page, 2 * mode.ordinal(), cell)))
        && !access.changes(offset, offset + (1L << page.grain))) {
      return false;
    }
    report(access, offset, other, mode);
    return true;
  }

  private void remember(History.Page page, int slot, int cell, long stamp) {
    long first = page.get(slot, cell);
    if (first == 0 || !areConcurrent(first, stamp)) {
      page.set(slot, cell, stamp);
    } else if (!sharedByGroups(page, slot, cell)) {
      page.set(slot + 1, cell, stamp);
    }
  }

  private boolean sharedByGroups(History.Page page, int slot, int cell) {
    long second = page.get(slot + 1, cell);
    return second != 0 && inOtherGroups(page.get(slot, cell), second);
  }

  private boolean inOtherGroups(long a, long b) {
    return (a ^ b) >>> groupShift != 0;
  }

  private boolean areConcurrent(long a, long b) {
    return inOtherGroups(a, b) || ((a ^ b) >>> epochShift == 0 && (a ^ b) >>> actorShift != 0);
  }

  private void report(Access access, long offset, long other, Mode otherMode) {
    int otherSite = (int) (other & ((1L << actorShift) - 1));
    long otherActor = (other & ((1L << epochShift) - 1)) >>> actorShift;
    long otherGroup = other >>> groupShift;
    findings.race(
        access,
        offset,
        otherSite,
        () ->
            otherActor >= groupSize
                ? "an asynchronous copy of " + range.groupName(otherGroup)
                : NdRange.itemName(range.globalId(otherGroup, otherActor)),
        otherMode,
        otherGroup != access.item().group.number
            ? "in another work-group, which no barrier can order"
            : otherActor >= groupSize
                ? "and has not been waited for"
                : access.object().space == Space.LOCAL
                    ? "with no barrier(CLK_LOCAL_MEM_FENCE) in between"
                    : "with no barrier(CLK_GLOBAL_MEM_FENCE) in between");
  }
}
