package dev.clove.stencil.divide;

import dev.clove.stencil.bind.Box;
import dev.clove.stencil.bind.Progression;
import dev.clove.stencil.bind.Store;
import dev.clove.stencil.bind.Subscript;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What one block must hold and compute in a round. It goes through the instructions backward from
 * the cells that the block owns: a write is computed where it is needed, and its reads are needed
 * before it. What is still needed at the start, and lies in other blocks, is the halo.
 *
 * <p>Needs are kept as boxes, one a window. A read far from all of them, as across a periodic
 * boundary or of a transpose, opens another window.
 */
final class Demand {
  /**
   * The points of one box that are computed for one window, or for a reduction.
   *
   * @param sources the window of each cluster of reads
   */
  record Piece(int box, Box points, List<Window> sources) {}

  /**
   * The pieces that go into one window.
   *
   * @param needed the window's cells that must be right afterwards
   */
  record Write(Window target, Cells needed, List<Piece> pieces) {}

  /** The work of the instruction at a {@code position} in the round. */
  sealed interface Work {}

  /** If it is not {@code direct}, all pieces are computed before any window is changed. */
  record Writing(int position, List<Write> writes, boolean direct) implements Work {}

  record Reducing(int position, List<Piece> pieces) implements Work {}

  final List<Window> windows = new ArrayList<>();

  /** For each grid that the round changes, by its number, the window that has it in the end. */
  final Map<Integer, Window> results = new HashMap<>();

  private final List<Work> backward = new ArrayList<>();
  private final Division division;
  private final int block;
  private long computed;

  private Demand(Division division, int block) {
    this.division = division;
    this.block = block;
  }

  /** Gives up, and returns nothing, if several instructions need over {@code mostWindows}. */
  static Optional<Demand> of(Division division, int block, List<Integer> round, int mostWindows) {
    var demand = new Demand(division, block);
    List<Instruction> instructions =
        round.stream().map(division.listing().instructions::get).toList();
    for (Instruction instruction : instructions) {
      switch (instruction) {
        case Instruction.Update update -> demand.keep(update.target());
        case Instruction.Swap swap -> List.of(swap.first(), swap.second()).forEach(demand::keep);
        case Instruction.Fold _, Instruction.Arithmetic _ -> {}
      }
    }
    for (int position = round.size() - 1; position >= 0; position--) {
      switch (instructions.get(position)) {
        case Instruction.Update update -> demand.update(position, update);
        case Instruction.Fold fold -> demand.fold(position, fold);
        case Instruction.Swap swap -> demand.swap(swap.first(), swap.second());
        case Instruction.Arithmetic _ -> {}
      }
      if (demand.windows.size() > mostWindows && round.size() > 1) {
        return Optional.empty();
      }
    }
    return Optional.of(demand);
  }

  List<Work> work() {
    return backward.reversed();
  }

  /** The bytes that the block computes. */
  long computed() {
    return computed;
  }

  /** The bytes of all windows. */
  long held() {
    return windows.stream().mapToLong(window -> window.bytes(window.extent)).sum();
  }

  /** The bytes that come from other blocks. */
  long halo() {
    long bytes = 0;
    for (Window window : windows) {
      Cells own = window.needed.intersection(division.owned(block, window.grid.number()));
      bytes += window.bytes(window.needed) - window.bytes(own);
    }
    return bytes;
  }

  private void keep(Store grid) {
    Cells own = division.owned(block, grid.number());
    if (!own.isEmpty()) {
      results.computeIfAbsent(grid.number(), _ -> open(grid, own));
    }
  }

  private Window open(Store grid, Cells cells) {
    windows.add(new Window(windows.size(), grid, cells));
    return windows.getLast();
  }

  private List<Window> windowsOnto(Store grid) {
    return windows.stream().filter(window -> window.grid.number() == grid.number()).toList();
  }

  private void swap(Store first, Store second) {
    List<Window> ofSecond = windowsOnto(second);
    windowsOnto(first).forEach(window -> window.grid = second);
    ofSecond.forEach(window -> window.grid = first);
  }

  private void update(int position, Instruction.Update update) {
    List<Write> writes = new ArrayList<>();
    for (Window window : windowsOnto(update.target())) {
      var write = new Write(window, window.needed, new ArrayList<>());
      for (int box = 0; box < update.boxes().size(); box++) {
        Box points = write.needed().clip(update.boxes().get(box));
        if (points.points() > 0) {
          write.pieces().add(new Piece(box, points, new ArrayList<>()));
          computed += points.points() * update.target().layout().type().bytes();
          if (Cells.spanning(points).count() == points.points()) {
            window.overwrite(Cells.spanning(points));
          }
        }
      }
      if (!write.pieces().isEmpty()) {
        writes.add(write);
      }
    }
    boolean direct = update.inPlace();
    for (Write write : writes) {
      for (Piece piece : write.pieces()) {
        for (Reads.Cluster cluster : update.reads().clusters()) {
          Cells cells = cluster.footprint(piece.points());
          Window source = read(cluster.grid(), cells, List.of(write.target()));
          piece.sources().add(source);
          // Another window's copy of a cell may get its new value first.
          direct &= source == write.target() || !isWritten(source, cells, writes);
        }
      }
    }
    backward.add(new Writing(position, writes, direct));
  }

  private static boolean isWritten(Window window, Cells cells, List<Write> writes) {
    return writes.stream()
        .filter(write -> write.target() == window)
        .flatMap(write -> write.pieces().stream())
        .anyMatch(piece -> cells.clip(piece.points()).points() > 0);
  }

  private Window read(Store grid, Cells cells, List<Window> preferred) {
    Window window =
        windowsOnto(grid).stream()
            .filter(each -> each.suits(cells))
            .min(
                Comparator.<Window, Boolean>comparing(each -> !preferred.contains(each))
                    .thenComparingLong(
                        each -> each.extent.hull(cells).count() - each.extent.count()))
            .orElseGet(() -> open(grid, cells));
    window.need(cells);
    return window;
  }

  private void fold(int position, Instruction.Fold fold) {
    List<Piece> pieces = new ArrayList<>();
    for (int box = 0; box < fold.boxes().size(); box++) {
      Box points = share(fold.reads(), fold.boxes().get(box));
      if (points.points() > 0) {
        List<Window> sources = new ArrayList<>();
        for (Reads.Cluster cluster : fold.reads().clusters()) {
          sources.add(read(cluster.grid(), cluster.footprint(points), List.of()));
        }
        pieces.add(new Piece(box, points, sources));
      }
    }
    backward.add(new Reducing(position, pieces));
  }

  /** The points of a reduction at which its widest read falls into this block. */
  private Box share(Reads reads, Box box) {
    Reads.Cluster widest =
        reads.clusters().stream()
            .max(Comparator.comparingLong(cluster -> cluster.footprint(box).count()))
            .orElseThrow();
    int grid = widest.grid().number();
    int cut = division.axis(grid);
    Cells own = division.owned(block, grid);
    Subscript subscript = widest.first(cut).overCounters(box);
    Progression range = box.axis(subscript.axis());
    long first = countBefore(subscript, own.low()[cut], range.count());
    long second = countBefore(subscript, own.high()[cut], range.count());
    return box.with(
        subscript.axis(),
        new Progression(
            range.start() + range.step() * Math.min(first, second),
            range.step(),
            Math.abs(second - first)));
  }

  /** How many counters pass before a subscript crosses the lower edge of an index. */
  private static long countBefore(Subscript subscript, long index, long count) {
    long distance = index * subscript.divisor() - subscript.offset();
    if (subscript.isConstant()) {
      return distance > 0 ? count : 0;
    }
    return Math.clamp(
        subscript.scale() > 0
            ? Math.ceilDiv(distance, subscript.scale())
            : Math.floorDiv(distance, subscript.scale()) + 1,
        0,
        count);
  }
}
