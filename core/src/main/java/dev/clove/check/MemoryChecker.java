package dev.clove.check;

import dev.clove.Finding;
import dev.clove.check.Findings.Story;
import dev.clove.cpu.Argument;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Finds accesses that are out of bounds or misaligned, and writes to read-only memory. */
record MemoryChecker(Findings findings) implements Checker {
  @Override
  public void access(Access access) {
    long address = access.object().address + access.offset();
    if ((address & (access.alignment() - 1)) != 0) {
      report(
          Finding.Kind.MISALIGNED,
          access,
          () ->
              "misaligned access: %s '%s' at byte %s, but the address is %s past a multiple of %s, its type's alignment"
                  .formatted(
                      deed(access),
                      access.object().name(),
                      access.offset(),
                      address & (access.alignment() - 1),
                      access.alignment()));
    }
  }

  @Override
  public void refused(Access access) {
    MemoryObject object = access.object();
    if (access.isInside()) {
      report(
          Finding.Kind.READ_ONLY,
          access,
          () ->
              "write to read-only memory: %s '%s' at index %s"
                  .formatted(deed(access), object.name(), object.index(access.offset())));
    } else {
      report(
          Finding.Kind.OUT_OF_BOUNDS,
          access,
          () -> "out of bounds: " + deed(access) + " " + outside(access));
    }
  }

  private static String outside(Access access) {
    MemoryObject object = access.object();
    if (object.name().isEmpty()) {
      return "through a null or invalid pointer";
    }
    if (access.item().ended[object.number]) {
      return "'" + object.name() + "', whose function has returned";
    }
    long offset = access.offset();
    long length = object.index(object.bytes);
    return "'%s' %s, but it %s"
        .formatted(
            object.name(),
            Math.abs(offset) == Pointers.REACH
                ? "terabytes away"
                : "at index " + object.index(offset < 0 ? offset : Math.max(offset, object.bytes)),
            object.address == 0
                ? "is null"
                : "has " + length + (length == 1 ? " element" : " elements"));
  }

  @Override
  public void outsideArray(WorkItem item, int site, MemoryObject object, long index, long length) {
    findings.add(
        Finding.Kind.OUT_OF_BOUNDS,
        item,
        site,
        object.name(),
        () ->
            Story.of(
                item,
                "out of bounds: %s uses index %s in an array of %s elements inside '%s'"
                    .formatted(Findings.actor(item), index, length, object.name())));
  }

  @Override
  public void outsideImage(
      WorkItem item, int site, Access.Mode mode, MemoryObject object, long[] place) {
    findings.add(
        Finding.Kind.OUT_OF_BOUNDS,
        item,
        site,
        object.name(),
        () -> {
          Argument.Image image = Objects.requireNonNull(object.image);
          List<Long> extents = new ArrayList<>(List.of((long) image.width()));
          IntStream.of(image.height(), image.depth(), image.arraySize())
              .filter(extent -> extent > 1)
              .forEach(extent -> extents.add((long) extent));
          int axes = Math.max(extents.size(), place[2] != 0 ? 3 : place[1] != 0 ? 2 : 1);
          return Story.of(
              item,
              "out of bounds: %s %s the image '%s' at %s, but its size is %s"
                  .formatted(
                      Findings.actor(item),
                      mode.verb,
                      object.name(),
                      NdRange.tuple(Arrays.stream(place).limit(axes).boxed().toList()),
                      NdRange.tuple(extents)));
        });
  }

  private static String deed(Access access) {
    return Findings.actor(access.item()) + " " + access.mode().verb;
  }

  private void report(Finding.Kind kind, Access access, Supplier<String> message) {
    findings.add(
        kind,
        access.item(),
        access.site(),
        access.object().name(),
        () -> Story.of(access.item(), message.get()));
  }
}
