package dev.clove.stencil.generate;

import dev.clove.Scalar;
import dev.clove.stencil.bind.Action;
import dev.clove.stencil.bind.Box;
import dev.clove.stencil.bind.Layout;
import dev.clove.stencil.bind.Store;
import dev.clove.stencil.bind.Stores;
import dev.clove.stencil.bind.Value;
import dev.clove.stencil.model.Reducer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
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

  /** The rows that a work-item reduces. A processor's prefetcher follows only a few at a time. */
  private final int rowsEach;

  FoldWriter(Unit unit, Action.Fold fold) {
    this.unit = unit;
    this.fold = fold;
    type = fold.formula().precision();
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
    code.line(type + " total = " + neutral(fold.reducer(), type) + ";");
    String end = rowsEach + " * chunk + " + rowsEach;
    kernel.index(
        "end",
        rows(box) % rowsEach == 0
            ? end
            : "%s < %s ? %s : %s".formatted(end, rows(box), end, rows(box)));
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
                code.line(
                    "const "
                        + type
                        + " value = "
                        + new Expressions(kernel, type, point).print(fold.formula().value(), type)
                        + ";");
                code.line(accumulate(kernel, fold.reducer(), type, term(fold.reducer())));
              });
        });
    code.line(
        "%s[%s * chunk + lane + %s] = total;"
            .formatted(kernel.written(partials, 0), width(box), start));
    return unit.add(
        "reduce", List.of(fold.formula().text()), kernel, Target.roundUp(items, local), local);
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
    String result =
        switch (fold.reducer()) {
          case SUM, MIN, MAX, NORM1, NORMINF -> "total";
          case MEAN ->
              "total / "
                  + Expressions.literal(fold.boxes().stream().mapToDouble(Box::points).sum(), type);
          case NORM2 -> "sqrt(total)";
        };
    kernel
        .body()
        .line(
            "%s[%s] = %s;"
                .formatted(
                    kernel.written(fold.target(), 0), fold.target().layout().origin(), result));
    return unit.add("finish", List.of(), kernel, List.of(1L), List.of());
  }

  private void combine(KernelText kernel, Store partials, String first, long count, long step) {
    kernel.body().line(type + " total = " + neutral(fold.reducer(), type) + ";");
    String cell = "%s[x + %s]".formatted(kernel.pointer(partials), partials.layout().origin());
    kernel
        .body()
        .block(
            "for (%s x = %s; x < %s; x += %s)".formatted(kernel.indexType(), first, count, step),
            () -> kernel.body().line(accumulate(kernel, fold.reducer(), type, cell)));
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

  /** What a point adds to the total, from its {@code value}. */
  static String term(Reducer reducer) {
    return switch (reducer) {
      case SUM, MEAN, MIN, MAX -> "value";
      case NORM1, NORMINF -> "fabs(value)";
      case NORM2 -> "value * value";
    };
  }

  static String neutral(Reducer reducer, Scalar type) {
    return Expressions.literal(
        switch (reducer) {
          case SUM, MEAN, NORM1, NORM2, NORMINF -> 0;
          case MIN -> Double.POSITIVE_INFINITY;
          case MAX -> Double.NEGATIVE_INFINITY;
        },
        type);
  }

  static String accumulate(KernelText kernel, Reducer reducer, Scalar type, String value) {
    return switch (reducer) {
      case SUM, MEAN, NORM1, NORM2 -> "total += " + value + ";";
      case MIN, MAX, NORMINF ->
          "total = %s(total, %s);"
              .formatted(Expressions.extremum(kernel, reducer != Reducer.MIN, type), value);
    };
  }
}
