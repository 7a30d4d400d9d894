package dev.clove.stencil.generate;

import dev.clove.stencil.bind.Box;
import dev.clove.stencil.bind.Ghosts;
import dev.clove.stencil.bind.Layout;
import dev.clove.stencil.bind.Progression;
import dev.clove.stencil.bind.Value;
import dev.clove.stencil.model.Condition.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
  private final String pointer;

  GhostWriter(Ghosts ghosts, Target target) {
    this.ghosts = ghosts;
    layout = ghosts.store().layout();
    kernel =
        new KernelText(
            target,
            Stream.concat(
                Stream.of(ghosts.store()), ghosts.loads().stream().map(Value.Load::store)));
    code = kernel.body();
    pointer = kernel.written(ghosts.store(), 0);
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
    Address cell = Address.of(Value.Load.here(ghosts.store()), Box.whole(layout), here());
    String index = Code.plus(cell.base(""), cell.offset());
    kernel.index("ghost", index);
    for (int axis = face; axis >= 0; axis--) {
      Ghosts.Side side = ghosts.sides().get(axis);
      if (axis == face && side.low().kind() == Kind.DIRICHLET && side.low().equals(side.high())) {
        set(List.of(), side.low());
        return;
      }
      follow(axis, side);
    }
    code.line(pointer + "[ghost] = " + pointer + "[" + index + "];");
  }

  /** Where the index along an axis is a ghost's, sets the cell or moves the index inward. */
  private void follow(int axis, Ghosts.Side side) {
    String i = Address.counter(axis, layout.rank());
    long low = side.width();
    long high = layout.extent(axis) - low;
    Map<Ghosts.End, List<String>> values = new LinkedHashMap<>();
    var moves = new StringBuilder();
    for (boolean lower : List.of(true, false)) {
      Ghosts.End end = lower ? side.low() : side.high();
      String beyond = lower ? i + " < " + low : i + " >= " + high;
      switch (end.kind()) {
        case DIRICHLET -> values.computeIfAbsent(end, _ -> new ArrayList<>()).add(beyond);
        case PERIODIC ->
            moves.append(
                "%s ? %s : ".formatted(beyond, Code.plus(i, lower ? high - low : low - high)));
        case NEUMANN ->
            moves.append("%s ? %s - %s : ".formatted(beyond, 2 * (lower ? low : high) - 1, i));
      }
    }
    values.forEach((end, places) -> set(List.of(String.join(" || ", places)), end));
    if (!moves.isEmpty()) {
      code.line(i + " = " + moves + i + ";");
    }
  }

  private void set(List<String> conditions, Ghosts.End end) {
    code.when(
        conditions,
        () -> {
          Expressions.Point point = Registers.scalar(kernel).point(Box.whole(layout), here());
          String value =
              new Expressions(kernel, ghosts.precision(), point).print(end.value(), layout.type());
          code.line(pointer + "[ghost] = " + value + ";");
          code.line("return;");
        });
  }

  private List<Long> here() {
    return Collections.nCopies(layout.rank(), 0L);
  }

  private void declare(int axis, String value) {
    code.line(
        kernel.indexType() + " " + Address.counter(axis, layout.rank()) + " = " + value + ";");
  }
}
