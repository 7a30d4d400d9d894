package dev.clove.imaging.engine;

import dev.clove.imaging.Region;
import dev.clove.imaging.model.Picture;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The work for one tile: which regions of which stages and pictures, in what order and buffers. */
final class Schedule {
  /**
   * A region to compute or to fetch. It lives in a slot, which others use once it has been read.
   */
  static final class Task {
    final Stage.Port origin;
    final List<Launch> launches = new ArrayList<>();
    Region region;
    int slot = -1;
    private int readers;

    /** Whether a plain kernel reads it, and so it must be just the region that was asked for. */
    private final boolean exact;

    private Task(Stage.Port origin, Region region, boolean exact) {
      this.origin = origin;
      this.exact = exact;
      this.region = region;
    }

    /**
     * Computed rows are an odd number of 128-byte lines apart, so that a column spreads over a
     * cache.
     */
    int stride() {
      return origin.picture().isPresent() || exact || origin.node().isPlain()
          ? region.width()
          : 8 * (Math.ceilDiv(region.width(), 8) | 1);
    }

    long bytes() {
      return (long) stride()
          * region.height()
          * origin.picture().map(Picture::pixelBytes).orElse(16);
    }
  }

  /**
   * One launch of a stage.
   *
   * @param inputs for each port, the task that holds what it reads, unless it reads nothing
   */
  record Launch(Stage stage, Region region, List<Optional<Task>> inputs) {}

  private final Map<Object, List<Task>> byOrigin = new HashMap<>();
  private final Set<Task> order = new LinkedHashSet<>();
  private final List<Long> slotBytes = new ArrayList<>();
  private final BitSet busy = new BitSet();
  private final boolean resident;
  private final Task result;

  /**
   * @param resident whether the pictures are on the device already, and so need no slots
   */
  Schedule(List<Stage> stages, Region tile, boolean resident) {
    this.resident = resident;
    result =
        request(
            new Stage.Port(stages.getLast().node(), Optional.empty(), UnaryOperator.identity()),
            tile,
            false);
    for (Stage stage : stages.reversed()) {
      byOrigin.getOrDefault(stage.node(), List.of()).forEach(task -> expand(stage, task));
    }
    for (Stage stage : stages) {
      byOrigin.getOrDefault(stage.node(), List.of()).forEach(this::place);
    }
  }

  private void expand(Stage stage, Task task) {
    for (Region piece : Demand.pieces(stage.node().step, task.region)) {
      List<Optional<Task>> inputs = new ArrayList<>();
      for (Stage.Port port : stage.ports()) {
        Region needed = port.demand().apply(piece);
        inputs.add(
            needed.isEmpty()
                ? Optional.empty()
                : Optional.of(request(port, needed, stage.node().isPlain())));
      }
      task.launches.add(new Launch(stage, piece, inputs));
    }
  }

  /** Requests that lie close together share a task; those far apart do not drag in all between. */
  private Task request(Stage.Port port, Region region, boolean exact) {
    Object origin = port.picture().isPresent() ? port.picture().get() : port.node();
    List<Task> tasks = byOrigin.computeIfAbsent(origin, _ -> new ArrayList<>());
    for (Task task : tasks) {
      Region both = task.region.union(region);
      if (!exact && both.area() <= task.region.area() + region.area()) {
        task.region = both;
        task.readers++;
        return task;
      }
    }
    tasks.add(new Task(port, region, exact));
    tasks.getLast().readers++;
    return tasks.getLast();
  }

  private void place(Task task) {
    if (order.contains(task)) {
      return;
    }
    List<Task> inputs = new ArrayList<>();
    task.launches.forEach(launch -> launch.inputs().forEach(input -> input.ifPresent(inputs::add)));
    inputs.forEach(this::place);
    order.add(task);
    if (task != result && !(resident && task.origin.picture().isPresent())) {
      task.slot = busy.nextClearBit(0);
      busy.set(task.slot);
      if (task.slot == slotBytes.size()) {
        slotBytes.add(0L);
      }
      slotBytes.set(task.slot, Math.max(slotBytes.get(task.slot), task.bytes()));
    }
    for (Task input : inputs) {
      input.readers--;
      if (input.readers == 0 && input.slot >= 0) {
        busy.clear(input.slot);
      }
    }
  }

  /** Each task after those that it reads, and the tile itself last. */
  Set<Task> tasks() {
    return order;
  }

  Task result() {
    return result;
  }

  List<Long> slotBytes() {
    return slotBytes;
  }

  /** The pixels computed and fetched, margins included. */
  long work() {
    return order.stream().mapToLong(task -> task.region.area()).sum();
  }

  /** All that is read of a picture. */
  Region reads(Picture picture) {
    return byOrigin.getOrDefault(picture, List.of()).stream()
        .map(task -> task.region)
        .reduce(Region.EMPTY, Region::union);
  }
}
