package dev.clove.cpu.classify;

import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Type;
import dev.clove.cpu.classify.Shape.Indexed;
import dev.clove.cpu.classify.Shape.Linear;
import dev.clove.cpu.lane.Batch;
import dev.clove.cpu.lane.LaneType;
import dev.clove.cpu.prepare.DeviceOp;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * How a few register-wide windows cover what a batch reads or writes. Places are counted in
 * components from the first lane's address.
 *
 * @param items where each lane's value starts
 * @param windows where each window starts, in rising order
 * @param windowLength the components in a window
 * @param tight whether each window starts and ends with a component that a lane needs
 * @param expected for a varying index, the offsets that a test must find it to have
 */
public record Footprint(
    Offsets items,
    List<Long> windows,
    int windowLength,
    boolean tight,
    @Nullable Offsets expected) {
  /** Past this many windows for each register of the result, lane by lane is cheaper. */
  private static final int SPARSEST = 4;

  /** The type that a load or a store moves. */
  public static Type moved(Instruction access) {
    return (access.op() instanceof DeviceOp.Read ? access : access.operand(2)).type();
  }

  /** The footprint of a load or a store, or null if it has to go lane by lane. */
  public static @Nullable Footprint of(Instruction access, Shapes shapes, Batch batch) {
    if (!shapes.of(access.operand(0)).isUniform()) {
      return null;
    }
    Type type = moved(access);
    boolean writes = access.op() instanceof DeviceOp.Write;
    return switch (shapes.of(access.operand(1))) {
      case Linear linear -> cover(linear.offsets(), null, type, writes, batch);
      case Indexed indexed when indexed.index() instanceof Linear index ->
          index.offsets().isModest()
              ? cover(
                  indexed.offsets().plus(index.offsets(), indexed.scale()),
                  null,
                  type,
                  writes,
                  batch)
              : null;
      case Shape shape when shape.isUniform() || shape.scattered() -> null;
      case Indexed indexed -> guess(indexed.offsets(), indexed.scale(), type, writes, batch);
      default -> guess(Offsets.of(batch.lanes(), _ -> 0), 1, type, writes, batch);
    };
  }

  /** Supposes that the lanes reach consecutive elements. */
  private static @Nullable Footprint guess(
      Offsets offsets, long scale, Type type, boolean writes, Batch batch) {
    long stride = Math.max(scale, type.bytes());
    Offsets consecutive = Offsets.of(batch.lanes(), lane -> lane * stride);
    Offsets fromIndex = consecutive.plus(offsets, -1);
    return scale > 0 && fromIndex.isModest() && fromIndex.map(p -> p % scale).isZero()
        ? cover(consecutive, fromIndex.map(p -> p / scale), type, writes, batch)
        : null;
  }

  private static @Nullable Footprint cover(
      Offsets bytes, @Nullable Offsets expected, Type type, boolean writes, Batch batch) {
    int size = type.kind().bytes();
    if (!bytes.isModest() || !bytes.map(p -> p % size).isZero()) {
      return null;
    }
    Offsets items = bytes.map(p -> p / size);
    TreeSet<Long> places = new TreeSet<>();
    for (int lane = 0; lane < batch.lanes(); lane++) {
      for (int component = 0; component < type.width(); component++) {
        places.add(items.get(lane) + component);
      }
    }
    int length = LaneType.scalar(type.kind()).vector().lanes(batch.registerBits());
    List<Long> windows = new ArrayList<>();
    boolean tight = true;
    for (Long next = places.first(); next != null; next = places.ceiling(next + length)) {
      long start = Math.max(places.first(), Math.min(next, places.last() - length + 1));
      windows.add(start);
      tight &= places.contains(start) && places.contains(start + length - 1);
    }
    int needed = batch.lanes() * type.width();
    int covered = windows.size() * length;
    boolean worthwhile =
        writes
            ? covered == needed && places.size() == needed
            : covered <= SPARSEST * needed && 2 * windows.size() <= needed;
    return worthwhile ? new Footprint(items, windows, length, tight, expected) : null;
  }

  /** The lane, counted through all the windows, that holds a component of an item. */
  public int lane(int item, int component) {
    long place = items.get(item) + component;
    int window = 0;
    while (place >= windows.get(window) + windowLength) {
      window++;
    }
    return window * windowLength + (int) (place - windows.get(window));
  }
}
