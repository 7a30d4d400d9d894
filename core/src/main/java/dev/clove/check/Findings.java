package dev.clove.check;

import dev.clove.Diagnostic;
import dev.clove.Diagnostic.Severity;
import dev.clove.Finding;
import dev.clove.compiler.source.Position;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** The findings of a run: the first at each site, with a count of the rest. */
final class Findings {
  /** A work-item at fault this often is taken to be in a loop that its fault keeps going. */
  private static final int FAULTS_IN_A_ROW = 1_000_000;

  /** Another place that has a part in a finding. */
  record Note(int site, String message) {}

  /** What happened, and to which work-item. */
  record Story(List<Long> workItem, String message, List<Note> notes) {
    /** Of what a work-item is doing now, with the calls that it is in. */
    static Story of(WorkItem item, String message, Note... notes) {
      List<Note> all = new ArrayList<>();
      item.callers().forEach(site -> all.add(new Note(site, "called from here")));
      all.addAll(List.of(notes));
      return new Story(item.globalId(), message, all);
    }
  }

  private record Key(Finding.Kind kind, int site, int otherSite, String variable) {}

  private static final class Tally {
    final int site;
    final Story story;
    long count;

    Tally(int site, Story story) {
      this.site = site;
      this.story = story;
    }
  }

  private final DecodedKernel kernel;
  private final BooleanSupplier isTrial;
  private final Map<Key, Tally> tallies = new LinkedHashMap<>();
  private long culprit = -1;
  private int inARow;

  Findings(DecodedKernel kernel, BooleanSupplier isTrial) {
    this.kernel = kernel;
    this.isTrial = isTrial;
  }

  /** Counts a fault. Its story is asked for only the first time. */
  void add(Finding.Kind kind, WorkItem item, int site, String variable, Supplier<Story> story) {
    add(new Key(kind, site, site, variable), item, site, story);
  }

  /** Counts a race, as one with those between the same sites the other way round. */
  void race(
      Access access,
      long offset,
      int otherSite,
      Supplier<String> other,
      Access.Mode otherMode,
      String why) {
    int site = access.site();
    WorkItem item = access.item();
    MemoryObject object = access.object();
    add(
        new Key(
            Finding.Kind.DATA_RACE,
            Math.min(site, otherSite),
            Math.max(site, otherSite),
            object.name()),
        item,
        site,
        () ->
            Story.of(
                item,
                "data race: %s %s '%s' at index %s"
                    .formatted(
                        actor(item), access.mode().verb, object.name(), object.index(offset)),
                new Note(
                    otherSite, "%s %s it here, %s".formatted(other.get(), otherMode.verb, why))));
  }

  /** Who makes the access that a work-item has in hand. */
  static String actor(WorkItem item) {
    return item.copying
        ? "an asynchronous copy of " + item.group.invocation.range.groupName(item.group.number)
        : NdRange.itemName(item.globalId());
  }

  private void add(Key key, WorkItem item, int site, Supplier<Story> story) {
    if (isTrial.getAsBoolean()) {
      throw new KernelInvocation.Halt();
    }
    Tally tally = tallies.computeIfAbsent(key, _ -> new Tally(site, story.get()));
    tally.count++;
    long who = item.group.number * item.group.invocation.range.groupSize() + item.index;
    inARow = who == culprit ? inARow + 1 : 1;
    culprit = who;
    if (inARow == FAULTS_IN_A_ROW) {
      tally
          .story
          .notes()
          .add(
              new Note(
                  site,
                  "the launch was stopped here, after %s faults of %s"
                      .formatted(FAULTS_IN_A_ROW, NdRange.itemName(item.globalId()))));
      throw new KernelInvocation.Halt();
    }
  }

  List<Finding> all() {
    List<Finding> all = new ArrayList<>();
    tallies.forEach(
        (key, tally) ->
            all.add(
                new Finding(
                    key.kind(),
                    kernel.signature().name(),
                    key.variable(),
                    tally.story.workItem(),
                    tally.count,
                    diagnostic(Severity.ERROR, tally.site, tally.story.message()),
                    tally.story.notes().stream()
                        .map(note -> diagnostic(Severity.NOTE, note.site(), note.message()))
                        .toList())));
    return all;
  }

  int site(Position position) {
    return kernel.sites().indexOf(position);
  }

  private Diagnostic diagnostic(Severity severity, int site, String message) {
    Position at = kernel.sites().get(site);
    return new Diagnostic(severity, at.file(), at.line(), at.column(), message, at.lineText());
  }
}
