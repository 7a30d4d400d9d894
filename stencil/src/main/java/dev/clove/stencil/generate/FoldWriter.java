package dev.clove.stencil.generate;

import dev.clove.Scalar;
import dev.clove.stencil.bind.Action;
import dev.clove.stencil.bind.Box;
import dev.clove.stencil.bind.Layout;
import dev.clove.stencil.bind.Store;
import dev.clove.stencil.bind.Stores;
import dev.clove.stencil.bind.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Writes the kernels of a reduction: one for each box, whose work-items each reduce a few points,
 * and then a tree over their partial results. The order is fixed, so every run gives the same bits.
 */
final class FoldWriter {
  private static final int WIDEST_ROW = 1024;

  /** The partial results that a work-item of the tree combines. */
  private static final int FAN_IN = 32;

  /** The most partial results that are left to the last work-item. */
  private static final int LAST = 128;

  private final Unit unit;
  private final Action.Fold fold;
  private final Scalar type;
  private final Totals totals;

  /** The rows that a work-item reduces. A processor's prefetcher follows only a few at a time. */
  private final int rowsEach;

  FoldWriter(Unit unit, Action.Fold fold) {
    this.unit = unit;
    this.fold = fold;
    type = fold.formula().precision();
    totals = new Totals(fold.reducer(), type);
    rowsEach = unit.target().kind() == Target.Kind.GPU ? 32 : 8;
  }

  List<Step> write(Stores stores) {
    long count = fold.boxes().stream().mapToLong(box -> width(box) * chunks(box)).sum();
    Store partials = stores.scratch("partials", Layout.row(type, count));
    List<Step> steps = new ArrayList<>();
    long start = partials.layout().origin();
    for (Box box : fold.boxes()) {
      steps.add(box(box, partials, start));
      start += width(box) * chunks(box);
    }
    for (; count > LAST; count = Math.ceilDiv(count, FAN_IN)) {
      steps.add(level(partials, count));
    }
    steps.add(root(partials, count));
    return steps;
  }

  /** A long row is cut into equal pieces, which then count as rows. */
  private static long pieces(Box box) {
    return Math.ceilDiv(box.axes().getLast().count(), WIDEST_ROW);
  }

  private static long width(Box box) {
    return Math.ceilDiv(box.axes().getLast().count(), pieces(box));
  }

  private static long rows(Box box) {
    return box.points() / box.axes().getLast().count() * pieces(box);
  }

  private long chunks(Box box) {
    return Math.ceilDiv(rows(box), rowsEach);
  }

  private Step box(Box box, Store partials, long start) {
    var kernel =
        new KernelText(
            unit.target(),
            Stream.concat(Stream.of(partials), fold.loads().stream().map(Value.Load::store)));
    Code code = kernel.body();
    List<Long> items = List.of(width(box), chunks(box));
    List<Long> local = begin(kernel, List.of("lane", "chunk"), items);
    String end = rowsEach + " * chunk + " + rowsEach;
    kernel.index(
        "end",
        rows(box) % rowsEach == 0
            ? end
            : "%s < %s ? %s : %s".formatted(end, rows(box), end, rows(box)));
    totals.ofValues(kernel, add -> overRows(kernel, box, add));
    code.line(
        "%s[%s * chunk + lane + %s] = total;"
            .formatted(kernel.written(partials, 0), width(box), start));
    return unit.add(
        "reduce", List.of(fold.formula().text()), kernel, Target.roundUp(items, local), local);
  }

  /** The loop over the points of one lane of a chunk. */
  private void overRows(KernelText kernel, Box box, Consumer<String> add) {
    Code code = kernel.body();
    code.block(
        "for (%s row = %s * chunk; row < end; row++)".formatted(kernel.indexType(), rowsEach),
        () -> {
          kernel.index(
              "x",
              pieces(box) == 1
                  ? "lane"
                  : "row %% %s * %s + lane".formatted(pieces(box), width(box)));
          long below = pieces(box);
          for (int axis = box.rank() - 2; axis >= 0; axis--) {
            long count = box.axis(axis).count();
            kernel.index(
                Address.counter(axis, box.rank()),
                (below == 1 ? "row" : "row / " + below) + (axis == 0 ? "" : " % " + count));
            below *= count;
          }
          long length = box.axes().getLast().count();
          code.when(
              pieces(box) * width(box) > length ? List.of("x < " + length) : List.of(),
              () -> {
                Expressions.Point point =
                    Registers.scalar(kernel).point(box, Collections.nCopies(box.rank(), 0L));
                add.accept(
                    new Expressions(kernel, type, point).print(fold.formula().value(), type));
              });
        });
  }

  /** Each work-item combines every so-many'th result into the first of them. */
  private Step level(Store partials, long count) {
    var kernel = new KernelText(unit.target(), Stream.of(partials));
    List<Long> items = List.of(Math.ceilDiv(count, FAN_IN));
    List<Long> local = begin(kernel, List.of("lane"), items);
    combine(kernel, partials, "lane", count, items.getFirst());
    kernel
        .body()
        .line(
            "%s[lane + %s] = total;"
                .formatted(kernel.written(partials, 0), partials.layout().origin()));
    return unit.add("combine", List.of(), kernel, Target.roundUp(items, local), local);
  }

  private Step root(Store partials, long count) {
    var kernel = new KernelText(unit.target(), Stream.of(partials));
    combine(kernel, partials, "0", count, 1);
    String result = totals.result(fold.boxes().stream().mapToDouble(Box::points).sum());
    kernel
        .body()
        .line(
            "%s[%s] = %s;"
                .formatted(
                    kernel.written(fold.target(), 0), fold.target().layout().origin(), result));
    return unit.add("finish", List.of(), kernel, List.of(1L), List.of());
  }

  private void combine(KernelText kernel, Store partials, String first, long count, long step) {

    String cell = "%s[x + %s]".formatted(kernel.pointer(partials), partials.layout().origin());
    String head =
        "for (%s x = %s; x < %s; x += %s)".formatted(kernel.indexType(), first, count, step);
    totals.ofTotals(kernel, add -> kernel.body().block(head, () -> add.accept(cell)));
  }

  /** Declares the work-item's ids, ends it if it is a spare one, and returns the local size. */
  private List<Long> begin(KernelText kernel, List<String> ids, List<Long> items) {
    List<Integer> tile = unit.target().usualTile();
    List<Long> local = tile.isEmpty() ? List.of() : unit.target().fit(tile, items);
    for (int d = 0; d < ids.size(); d++) {
      kernel.index(ids.get(d), "get_global_id(" + d + ")");
      if (!local.isEmpty() && items.get(d) % local.get(d) != 0) {
        kernel.body().line("if (%s >= %s) return;".formatted(ids.get(d), items.get(d)));
      }
    }
    return local;
  }
}
