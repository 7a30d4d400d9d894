package dev.clove.imaging.engine;

import java.util.List;
import java.util.stream.IntStream;

/**
 * The device memory that serves some tiles.
 *
 * @param slots the bytes of each slot
 * @param fetched the bytes of the largest part of a picture that goes to the device at once
 */
record Footprint(List<Long> slots, long fetched) {
  static final Footprint NONE = new Footprint(List.of(), 0);

  static Footprint of(Schedule schedule) {
    long fetched =
        schedule.tasks().stream()
            .filter(task -> task.slot >= 0 && task.origin.picture().isPresent())
            .mapToLong(Schedule.Task::bytes)
            .max()
            .orElse(0);
    return new Footprint(schedule.slotBytes(), fetched);
  }

  /** Enough for the tiles of either. */
  Footprint or(Footprint other) {
    List<Long> both =
        IntStream.range(0, Math.max(slots.size(), other.slots.size()))
            .mapToObj(i -> Math.max(slot(i), other.slot(i)))
            .toList();
    return new Footprint(both, Math.max(fetched, other.fetched));
  }

  private long slot(int index) {
    return index < slots.size() ? slots.get(index) : 0;
  }

  long total() {
    return slots.stream().mapToLong(Long::longValue).sum() + fetched;
  }

  long largest() {
    return slots.stream().reduce(0L, Math::max);
  }
}
