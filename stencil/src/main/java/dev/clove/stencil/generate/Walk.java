package dev.clove.stencil.generate;

import dev.clove.stencil.bind.Value;
import dev.clove.stencil.plan.Task;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * How a sweep's counters map to work-items. A work-item takes a block of points: a vector along the
 * last axis, some rows along the one before, and a pencil along the one before that.
 */
final class Walk {
  private final Task.Sweep sweep;
  private final int rank;
  private final int pencilAxis;
  private final long[] block;

  /** How far the first vector starts before the first point, so that its store is aligned. */
  private final long shift;

  /** If not 0, the range runs through all planes of this many rows before it takes the next. */
  private final long band;

  private final List<Long> range;
  private final List<Long> local;

  Walk(Task.Sweep sweep, Strategy strategy, Target target) {
    this.sweep = sweep;
    rank = sweep.rank();
    block = new long[rank];
    Arrays.fill(block, 1);
    pencilAxis = rank > 1 && strategy.pencil() > 1 ? Math.max(0, rank - 3) : -1;
    if (rank > 1) {
      block[rank - 2] = Math.min(strategy.unroll(), sweep.commonCount(rank - 2));
    }
    if (pencilAxis >= 0) {
      block[pencilAxis] = Math.min(strategy.pencil(), sweep.commonCount(pencilAxis));
    }
    block[rank - 1] = takesVectors(sweep) ? strategy.vector() : 1;
    Address first = store(sweep.parts().getFirst());
    shift = first.factors().getLast() == 1 ? first.offset() % vector() : 0;

    List<Integer> tile = strategy.tile().isEmpty() ? target.usualTile() : strategy.tile();
    boolean banded =
        target.kind() == Target.Kind.BUILT_IN
            && rank > 2
            && tile.size() > 1
            && tile.get(1) < items(rank - 2);
    band = banded ? Math.ceilDiv(items(rank - 2), Math.ceilDiv(items(rank - 2), tile.get(1))) : 0;
    List<Long> items = new ArrayList<>(List.of(items(rank - 1)));
    if (rank > 1) {
      items.add(banded ? band : items(rank - 2));
    }
    if (rank > 2) {
      items.add(planes() * (banded ? Math.ceilDiv(items(rank - 2), band) : 1));
    }
    local =
        tile.isEmpty() || target.kind() == Target.Kind.BUILT_IN
            ? List.of()
            : target.fit(tile, items);
    range = Target.roundUp(List.copyOf(items), local);
  }

  /**
   * The idle lanes of a vector compute on whatever lies beside the row. That stays within a grid's
   * slack if every access moves at most two cells a lane.
   */
  private static boolean takesVectors(Task.Sweep sweep) {
    int last = sweep.rank() - 1;
    List<Long> here = Collections.nCopies(sweep.rank(), 0L);
    return sweep.count(last) > 1
        && sweep.count(last) - sweep.commonCount(last) <= 1
        && sweep.parts().stream()
            .flatMap(
                part ->
                    Stream.concat(
                        Stream.of(store(part)),
                        part.formula().value().loads().stream()
                            .map(load -> Address.of(load, part.box(), here))))
            .allMatch(
                address ->
                    address.quotients().isEmpty()
                        && address.factors().getLast() >= 0
                        && address.factors().getLast() <= 2);
  }

  private static Address store(Task.Part part) {
    return Address.of(
        Value.Load.here(part.target()), part.box(), Collections.nCopies(part.box().rank(), 0L));
  }

  int vector() {
    return (int) block[rank - 1];
  }

  long shift() {
    return shift;
  }

  long block(int axis) {
    return block[axis];
  }

  /** The axis along which a work-item marches, or -1. */
  int pencilAxis() {
    return pencilAxis >= 0 && block[pencilAxis] > 1 ? pencilAxis : -1;
  }

  /** The rows that a work-item takes at each point of its pencil. */
  long rows() {
    return rank > 1 && pencilAxis != rank - 2 ? block[rank - 2] : 1;
  }

  List<Long> range() {
    return range;
  }

  List<Long> local() {
    return local;
  }

  /** The blocks along an axis. */
  long items(int axis) {
    return Math.ceilDiv(sweep.count(axis) + (axis == rank - 1 ? shift : 0), block[axis]);
  }

  private long planes() {
    return items(rank - 3) * (rank == 4 ? items(0) : 1);
  }

  String counter(int axis) {
    return Address.counter(axis, rank);
  }

  /** Declares the counters of the block's first point, and ends the work-items that have none. */
  void begin(KernelText kernel) {
    String[] blocks = new String[rank];
    boolean[] spare = new boolean[rank];
    for (int d = 0; d < Math.min(rank, 3); d++) {
      blocks[rank - 1 - d] = "(" + kernel.indexType() + ")get_global_id(" + d + ")";
      spare[rank - 1 - d] = range.get(d) > (d == 2 ? planes() : items(rank - 1 - d));
    }
    if (band > 0) {
      kernel.index("band", blocks[rank - 3] + " / " + planes());
      blocks[rank - 2] = "(" + band + " * band + " + blocks[rank - 2] + ")";
      blocks[rank - 3] = "(" + blocks[rank - 3] + " - " + planes() + " * band)";
      spare[rank - 2] = items(rank - 2) % band != 0;
      spare[rank - 3] = false;
    }
    if (rank == 4) {
      blocks[0] = blocks[1] + " / " + items(1);
      blocks[1] = "(" + blocks[1] + " % " + items(1) + ")";
      spare[0] = spare[1];
      spare[1] = false;
    }
    var outside = new StringJoiner(" || ");
    for (int axis = rank - 1; axis >= 0; axis--) {
      String first =
          Code.plus(Code.times(block[axis], blocks[axis]), axis == rank - 1 ? -shift : 0);
      boolean moves = axis < rank - 1 && block[axis] > 1;
      kernel
          .body()
          .line(
              (moves ? "" : "const ")
                  + kernel.indexType()
                  + " "
                  + counter(axis)
                  + " = "
                  + first
                  + ";");
      if (spare[axis]) {
        outside.add(counter(axis) + " >= " + sweep.count(axis));
      }
    }
    if (outside.length() > 0) {
      kernel.body().line("if (" + outside + ") return;");
    }
  }
}
