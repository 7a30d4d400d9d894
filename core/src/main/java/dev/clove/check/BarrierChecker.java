package dev.clove.check;

import dev.clove.Finding;
import dev.clove.check.Findings.Note;
import dev.clove.check.Findings.Story;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Finds barriers that only part of a group reaches, or that it reaches in different ways. */
record BarrierChecker(Findings findings) implements Checker {
  private static final int NONE = -1;

  @Override
  public void barrier(WorkGroup group) {
    int index = 0;
    while (group.items[index].barrier == null) {
      index++;
    }
    WorkItem first = group.items[index];
    for (WorkItem other : group.items) {
      if (!isAtSamePlace(first, other)
          || first.fences() != other.fences()
          || unevenLoop(first, other) != NONE) {
        findings.add(
            Finding.Kind.BARRIER_DIVERGENCE, first, site(first), "", () -> story(first, other));
        return;
      }
    }
  }

  private static boolean isAtSamePlace(WorkItem a, WorkItem b) {
    return a.barrier == b.barrier && Arrays.equals(a.returns, 0, a.depth, b.returns, 0, b.depth);
  }

  /** For two at the same place, the counter of the outermost loop in which their rounds differ. */
  private static int unevenLoop(WorkItem a, WorkItem b) {
    Step[] steps = a.group.invocation.kernel.steps();
    for (int level = 0; level <= a.depth; level++) {
      Step step = level < a.depth ? steps[a.returns[level] - 1] : Objects.requireNonNull(a.barrier);
      for (int counter : step.rounds) {
        if (a.registers[counter] != b.registers[counter]) {
          return counter;
        }
      }
    }
    return NONE;
  }

  private static int site(WorkItem item) {
    return item.site(Objects.requireNonNull(item.barrier));
  }

  private static Story story(WorkItem first, WorkItem other) {
    WorkGroup group = first.group;
    String name = Findings.actor(first);
    String otherName = Findings.actor(other);
    int counter = isAtSamePlace(first, other) ? unevenLoop(first, other) : NONE;
    if (counter != NONE) {
      return Story.of(
          first,
          "barrier divergence: %s waits in round %s of a loop, and %s in round %s"
              .formatted(name, first.registers[counter], otherName, other.registers[counter]));
    }
    if (isAtSamePlace(first, other)) {
      return Story.of(
          first,
          "barrier divergence: %s gives the fence flags %s, and %s gives %s"
              .formatted(name, first.fences(), otherName, other.fences()));
    }
    String message =
        "barrier divergence: %s waits at a barrier that only %s of the %s in %s reach"
            .formatted(
                name,
                Arrays.stream(group.items).filter(item -> isAtSamePlace(first, item)).count(),
                group.items.length,
                group.invocation.range.groupName(group.number));
    if (other.barrier == null) {
      return Story.of(first, message + ", but " + otherName + " has returned");
    }
    List<Note> notes = new ArrayList<>(List.of(new Note(site(other), otherName + " waits here")));
    other.callers().forEach(site -> notes.add(new Note(site, "called from here")));
    return Story.of(first, message, notes.toArray(Note[]::new));
  }
}
