package dev.clove.stencil.generate;

import dev.clove.stencil.plan.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Decides which cells a sweep loads together as vectors, and which it carries along a pencil. */
record Slots(Task.Sweep sweep, Walk walk) {
  /** A column of registers may bridge one cell that nothing reads. */
  private static final int WIDEST_GAP = 2;

  /** Whether an address is as far from a vector's start in every work-item. */
  boolean isVector(Address address) {
    return walk.vector() > 1
        && address.factors().getLast() != 0
        && address.factors().subList(0, sweep.rank() - 1).stream()
            .allMatch(factor -> factor % walk.vector() == 0);
  }

  long misalignment(Address address) {
    return Math.floorMod(
        address.offset() - address.factors().getLast() * walk.shift(), walk.vector());
  }

  /** A vector is loaded whole if two of its cells are needed, anywhere in its column. */
  Function<Address, Registers.Slot> of(List<Address> cells, int pencilAxis) {
    Map<Address, Set<Long>> needed = new HashMap<>();
    UnaryOperator<Address> start = cell -> cell.at(cell.offset() - misalignment(cell));
    for (Address cell : cells) {
      if (isVector(cell)) {
        needed
            .computeIfAbsent(column(start.apply(cell), pencilAxis), _ -> new HashSet<>())
            .add(misalignment(cell));
      }
    }
    return cell ->
        needed.getOrDefault(column(start.apply(cell), pencilAxis), Set.of()).size() > 1
            ? new Registers.Slot(start.apply(cell), walk.vector())
            : new Registers.Slot(cell, 1);
  }

  /** The same for all the addresses that one passes through as the pencil advances. */
  private Address column(Address address, int pencilAxis) {
    return isCarried(address, pencilAxis)
        ? address.at(Math.floorMod(address.offset(), address.factors().get(pencilAxis)))
        : address;
  }

  private boolean isCarried(Address address, int pencilAxis) {
    return pencilAxis >= 0
        && address.factors().get(pencilAxis) > 0
        && address.quotients().isEmpty()
        && !sweep.targets().contains(address.store());
  }

  /**
   * Runs of slots in which each holds what the one before it will need at the pencil's next point.
   */
  List<List<Registers.Slot>> columns(List<Registers.Slot> slots, int axis) {
    Map<Registers.Slot, SortedSet<Long>> offsets = new LinkedHashMap<>();
    for (Registers.Slot slot : slots) {
      if (isCarried(slot.address(), axis)) {
        offsets
            .computeIfAbsent(slot.at(column(slot.address(), axis).offset()), _ -> new TreeSet<>())
            .add(slot.address().offset());
      }
    }
    List<List<Registers.Slot>> columns = new ArrayList<>();
    offsets.forEach(
        (slot, needed) -> {
          long step = slot.address().factors().get(axis);
          long previous = needed.first() - (WIDEST_GAP + 1) * step;
          for (long offset : needed) {
            if (offset - previous > WIDEST_GAP * step) {
              columns.add(new ArrayList<>());
              previous = offset - step;
            }
            while (previous < offset) {
              previous += step;
              columns.getLast().add(slot.at(previous));
            }
          }
        });
    return columns.stream().filter(column -> column.size() > 1).toList();
  }
}
