package dev.clove.stencil.generate;

import dev.clove.stencil.bind.Box;
import dev.clove.stencil.bind.Ghosts;
import dev.clove.stencil.bind.Layout;
import dev.clove.stencil.bind.Progression;
import dev.clove.stencil.bind.Value;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes the one kernel that fills all ghost cells of a grid. Each cell follows its conditions,
 * from the last axis to the first, to a Dirichlet value or to an inner cell, so none depends on
 * another.
 *
 * <p>The third dimension of the range picks an axis and one of its layers of ghost cells. The first
 * runs along the fastest other axis, and the second over the rest.
 */
final class GhostWriter {
  private final Ghosts ghosts;
  private final Layout layout;
  private final KernelText kernel;
  private final Code code;

  GhostWriter(Ghosts ghosts, Target target) {
    this.ghosts = ghosts;
    layout = ghosts.store().layout();
    kernel =
        new KernelText(
            target,
            Stream.concat(
                Stream.of(ghosts.store()), ghosts.loads().stream().map(Value.Load::store)));
    code = kernel.body();
  }

  Step.Launch write(Unit unit) {
    long layers = ghosts.sides().stream().mapToLong(side -> 2 * side.width()).sum();
    List<Long> items =
        List.of(
            IntStream.range(0, layout.rank()).mapToLong(this::length).max().orElseThrow(),
            IntStream.range(0, layout.rank()).mapToLong(this::rows).max().orElseThrow(),
            layers);
    List<Integer> tile = unit.target().usualTile();
    List<Long> local = tile.isEmpty() ? List.of() : unit.target().fit(tile, items);
    kernel.index("along", "get_global_id(0)");
    kernel.index("row", "get_global_id(1)");
    kernel.index("layer", "get_global_id(2)");
    long first = 0;
    for (int axis = 0; axis < layout.rank(); axis++) {
      int face = axis;
      String layer = Code.plus("layer", -first);
      first += 2 * width(axis);
      code.block(
          (axis == 0 ? "" : "else ") + "if (layer < " + first + ")", () -> face(face, layer));
    }
    return unit.add(
        "boundary", List.of(ghosts.text()), kernel, Target.roundUp(items, local), local);
  }

  private long width(int axis) {
    return ghosts.sides().get(axis).width();
  }

  /** A face's cells along another axis. Those in the ghost cells of a later axis are that one's. */
  private Progression span(int face, int axis) {
    long margin = axis > face ? width(axis) : 0;
    return Progression.between(margin, layout.extent(axis) - margin);
  }

  /** The other axes, fastest first. */
  private List<Integer> others(int face) {
    return IntStream.range(0, layout.rank())
        .filter(axis -> axis != face)
        .boxed()
        .toList()
        .reversed();
  }

  private long length(int face) {
    return others(face).stream()
        .limit(1)
        .mapToLong(axis -> span(face, axis).count())
        .findFirst()
        .orElse(1);
  }

  private long rows(int face) {
    return others(face).stream()
        .skip(1)
        .mapToLong(axis -> span(face, axis).count())
        .reduce(1, (a, b) -> a * b);
  }

  private void face(int face, String layer) {
    if (length(face) * rows(face) == 0) {
      return;
    }
    code.line("if (along >= %s || row >= %s) return;".formatted(length(face), rows(face)));
    long width = width(face);
    declare(
        face,
        "%s < %s ? %s : %s"
            .formatted(layer, width, layer, Code.plus(layer, layout.extent(face) - 2 * width)));
    List<Integer> others = others(face);
    for (int n = 0; n < others.size(); n++) {
      String counter =
          n == 0
              ? "along"
              : others.size() == 2
                  ? "row"
                  : "row " + (n == 1 ? "% " : "/ ") + span(face, others.get(1)).count();
      declare(others.get(n), Code.plus(counter, span(face, others.get(n)).start()));
    }
    Box whole = Box.whole(layout);
    List<Long> here = Collections.nCopies(layout.rank(), 0L);
    Address cell = Address.of(Value.Load.here(ghosts.store()), whole, here);
    String index = Code.plus(cell.base(""), cell.offset());
    String pointer = kernel.written(ghosts.store(), 0);
    kernel.index("ghost", index);
    for (int axis = face; axis >= 0; axis--) {
      Ghosts.Side side = ghosts.sides().get(axis);
      String i = Address.counter(axis, layout.rank());
      long low = side.width();
      long high = layout.extent(axis) - low;
      String moved = "%s = %s < %s ? %s : %s >= %s ? %s : %s;";
      switch (side.kind()) {
        case PERIODIC ->
            code.line(
                moved.formatted(
                    i, i, low, Code.plus(i, high - low), i, high, Code.plus(i, low - high), i));
        case NEUMANN ->
            code.line(
                moved.formatted(
                    i, i, low, (2 * low - 1) + " - " + i, i, high, (2 * high - 1) + " - " + i, i));
        case DIRICHLET -> {
          code.when(
              axis == face ? List.of() : List.of("%s < %s || %s >= %s".formatted(i, low, i, high)),
              () -> {
                var printer =
                    new Expressions(
                        kernel, ghosts.precision(), Registers.scalar(kernel).point(whole, here));
                code.line(
                    pointer + "[ghost] = " + printer.print(side.value(), layout.type()) + ";");
                code.line("return;");
              });
          if (axis == face) {
            return;
          }
        }
      }
    }
    code.line(pointer + "[ghost] = " + pointer + "[" + index + "];");
  }

  private void declare(int axis, String value) {
    code.line(
        kernel.indexType() + " " + Address.counter(axis, layout.rank()) + " = " + value + ";");
  }
}
