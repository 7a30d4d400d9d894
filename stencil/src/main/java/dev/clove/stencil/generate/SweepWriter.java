package dev.clove.stencil.generate;

import dev.clove.Scalar;
import dev.clove.stencil.bind.Value;
import dev.clove.stencil.plan.Task;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Writes the kernel of a sweep. A block that lies inside every part takes straight-line code, and
 * one that is cut by an edge takes its rows one at a time.
 */
final class SweepWriter {
  /** A pencil up to this long is unrolled, so that its loads can all be in flight at once. */
  private static final int LONGEST_UNROLLED = 8;

  private final Task.Sweep sweep;
  private final Strategy strategy;
  private final Walk walk;
  private final Slots slots;
  private final KernelText kernel;
  private final Code code;
  private final int last;

  /** Whether to write out a short pencil, since the JIT optimises only the innermost loop well. */
  private final boolean straightens;

  /** The sweep before it was widened to whole registers. */
  private final Task.Sweep stated;

  SweepWriter(Task.Sweep stated, Strategy strategy, Target target) {
    this.stated = stated;
    sweep =
        target.kind() == Target.Kind.BUILT_IN && strategy.vector() == 1
            ? Blend.widen(stated).orElse(stated)
            : stated;
    this.strategy = strategy;
    walk = new Walk(sweep, strategy, target);
    slots = new Slots(sweep, walk);
    kernel =
        new KernelText(
            target,
            Stream.concat(sweep.targets().stream(), sweep.loads().stream().map(Value.Load::store)));
    code = kernel.body();
    last = sweep.rank() - 1;
    straightens = target.kind() == Target.Kind.BUILT_IN;
  }

  Step.Launch write(Unit unit) {
    walk.begin(kernel);
    List<String> whole = new ArrayList<>();
    for (int axis = 0; axis < guardedAxes(); axis++) {
      if (walk.items(axis) * walk.block(axis) > sweep.commonCount(axis)) {
        whole.add(walk.counter(axis) + " < " + (sweep.commonCount(axis) - walk.block(axis) + 1));
      }
    }
    if (whole.isEmpty()) {
      wholeBlock();
    } else if (walk.rows() == 1 && walk.pencilAxis() < 0) {
      cutBlock(0);
    } else {
      code.when(
          whole,
          () -> {
            wholeBlock();
            code.line("return;");
          });
      cutBlock(0);
    }
    List<String> comments =
        new ArrayList<>(
            sweep.parts().stream().map(part -> part.formula().text()).distinct().toList());
    comments.add("Schedule " + strategy);
    return unit.add("sweep", comments, kernel, walk.range(), walk.local());
  }

  /** A vector that an edge cuts is computed whole. Its {@link Lanes} guard what it accesses. */
  private int guardedAxes() {
    return walk.vector() > 1 ? last : last + 1;
  }

  private void wholeBlock() {
    int axis = walk.pencilAxis();
    if (axis >= 0 && !(straightens && walk.block(axis) <= LONGEST_UNROLLED)) {
      march(axis);
      return;
    }
    List<List<List<Long>>> planes =
        LongStream.range(0, axis < 0 ? 1 : walk.block(axis))
            .mapToObj(plane -> points(plane, walk.rows()))
            .toList();
    var registers =
        new Registers(kernel, slots.of(cells(planes.stream().flatMap(List::stream).toList()), -1));
    planes.forEach(points -> sweep.parts().forEach(part -> part(part, points, registers)));
  }

  /** Loops along the pencil, passing each column of cells down through its registers. */
  private void march(int axis) {
    List<List<Long>> points = points(0, walk.rows());
    List<Address> cells = cells(points);
    Function<Address, Registers.Slot> fetching = slots.of(cells, axis);
    var registers = new Registers(kernel, fetching);
    List<List<Registers.Slot>> columns = slots.columns(cells.stream().map(fetching).toList(), axis);
    Map<Registers.Slot, String> carried = new HashMap<>();
    for (List<Registers.Slot> column : columns) {
      column
          .subList(0, column.size() - 1)
          .forEach(slot -> carried.put(slot, registers.load(slot, "")));
    }
    if (walk.block(axis) <= LONGEST_UNROLLED) {
      code.line("#pragma unroll");
    }
    code.block(
        "for (int p = 0; p < %s; p++, %s++)".formatted(walk.block(axis), walk.counter(axis)),
        () -> {
          var inLoop = new Registers(kernel, fetching);
          columns.forEach(
              column -> carried.put(column.getLast(), inLoop.load(column.getLast(), "const ")));
          carried.forEach(inLoop::holds);
          sweep.parts().forEach(part -> part(part, points, inLoop));
          for (List<Registers.Slot> column : columns) {
            code.line(
                IntStream.range(1, column.size())
                    .mapToObj(
                        i ->
                            carried.get(column.get(i - 1))
                                + " = "
                                + carried.get(column.get(i))
                                + ";")
                    .collect(Collectors.joining(" ")));
          }
        });
  }

  /** Loops over the block from this axis on. */
  private void cutBlock(int axis) {
    if (axis < last && walk.block(axis) == 1) {
      cutBlock(axis + 1);
    } else if (axis < last) {
      String counter = walk.counter(axis);
      String first = counter + "_first";
      kernel.index(first, counter);
      code.block(
          "for (; %s < %s + %s && %s < %s; %s++)"
              .formatted(counter, first, walk.block(axis), counter, sweep.count(axis), counter),
          () -> cutBlock(axis + 1));
      if (IntStream.range(0, axis).anyMatch(outer -> walk.block(outer) > 1)) {
        code.line(counter + " = " + first + ";");
      }
    } else {
      var registers = new Registers(kernel, slots.of(cells(points(0, 1)), -1));
      for (Task.Part part : sweep.parts()) {
        List<String> inside =
            IntStream.range(0, guardedAxes())
                .filter(a -> part.box().axis(a).count() < sweep.count(a))
                .mapToObj(a -> walk.counter(a) + " < " + part.box().axis(a).count())
                .toList();
        code.when(
            inside,
            () -> part(part, points(0, 1), inside.isEmpty() ? registers : registers.inner()));
        registers.forget(part.target());
      }
    }
  }

  /** Computes a part at some points of the block, and then stores them. */
  private void part(Task.Part part, List<List<Long>> points, Registers registers) {
    Scalar type = part.target().layout().type();
    Task.Part narrow = stated.parts().get(sweep.parts().indexOf(part));
    String keeps = narrow.equals(part) ? "" : Blend.keeps(narrow, part);
    loadTargets(part, points, registers);
    List<String> values = new ArrayList<>();
    for (List<Long> ahead : points) {
      Expressions.Point point = registers.point(part.box(), ahead);
      String value =
          new Expressions(kernel, part.formula().precision(), point)
              .print(part.formula().value(), type);
      if (!keeps.isEmpty()) {
        value = keeps + " ? " + point.load(Value.Load.here(part.target())) + " : " + value;
      }
      values.add(kernel.local("r"));
      code.line("const " + type + " " + values.getLast() + " = " + value + ";");
    }
    kernel.written(part.target(), narrow.box().margin(part.target().layout()));
    List<Address> targets =
        points.stream()
            .map(ahead -> Address.of(Value.Load.here(part.target()), part.box(), ahead))
            .toList();
    for (int first = 0; first < values.size(); first += walk.vector()) {
      store(
          part,
          targets.subList(first, first + walk.vector()),
          values.subList(first, first + walk.vector()),
          registers);
    }
    registers.forget(part.target());
  }

  /**
   * Loads those cells of the sweep's own targets that only the outer lanes of a vector read. Where
   * such lanes lie outside, the cells are another work-item's to write, so zeros stand in for them.
   */
  private void loadTargets(Task.Part part, List<List<Long>> points, Registers registers) {
    var lanes = new Lanes(walk, part.box());
    if (lanes.allInside().isEmpty()) {
      return;
    }
    Map<Registers.Slot, Map<Address, Set<Integer>>> readers = new LinkedHashMap<>();
    for (Value.Load load : part.formula().value().loads()) {
      if (sweep.targets().contains(load.store())) {
        registers.forget(load.store());
        for (List<Long> ahead : points) {
          Address cell = Address.of(load, part.box(), ahead);
          readers
              .computeIfAbsent(registers.slot(cell), _ -> new LinkedHashMap<>())
              .computeIfAbsent(cell, _ -> new TreeSet<>())
              .add(ahead.getLast().intValue());
        }
      }
    }
    readers.forEach(
        (slot, cells) -> {
          Map<Address, String> guards = new LinkedHashMap<>();
          cells.forEach((cell, readBy) -> guards.put(cell, lanes.anyInside(readBy)));
          if (!guards.values().stream().allMatch(String::isEmpty)) {
            registers.loadGuarded(slot, guards, lanes.allInside());
          }
        });
  }

  private void store(
      Task.Part part, List<Address> lanes, List<String> values, Registers registers) {
    var cut = new Lanes(walk, part.box());
    List<String> stores = new ArrayList<>();
    for (int lane = 0; lane < lanes.size(); lane++) {
      List<String> inside = cut.inside(lane);
      String guard = inside.isEmpty() ? "" : "if (" + String.join(" && ", inside) + ") ";
      stores.add(
          guard
              + registers.memory(new Registers.Slot(lanes.get(lane), 1), "")
              + " = "
              + values.get(lane)
              + ";");
    }
    Address first = lanes.getFirst();
    if (first.factors().getLast() != 1
        || !slots.isVector(first)
        || slots.misalignment(first) != 0) {
      stores.forEach(code::line);
      return;
    }
    var slot = new Registers.Slot(first, walk.vector());
    String wide =
        "%s = (%s)(%s);"
            .formatted(registers.memory(slot, ""), slot.type(), String.join(", ", values));
    code.when(cut.allInside(), () -> code.line(wide));
    if (!cut.allInside().isEmpty()) {
      code.block("else", () -> stores.forEach(code::line));
    }
  }

  /** How far each point of some rows lies ahead of the counters, row by row. */
  private List<List<Long>> points(long plane, long rows) {
    List<List<Long>> points = new ArrayList<>();
    for (long row = 0; row < rows; row++) {
      for (long lane = 0; lane < walk.vector(); lane++) {
        List<Long> ahead = new ArrayList<>(Collections.nCopies(last + 1, 0L));
        ahead.set(Math.max(0, last - 1), row);
        ahead.set(last, lane);
        if (plane > 0) {
          ahead.set(walk.pencilAxis(), plane);
        }
        points.add(ahead);
      }
    }
    return points;
  }

  /** Every cell that those points read. */
  private List<Address> cells(List<List<Long>> points) {
    Set<Address> cells = new LinkedHashSet<>();
    for (Task.Part part : sweep.parts()) {
      for (Value.Load load : part.formula().value().loads()) {
        points.forEach(ahead -> cells.add(Address.of(load, part.box(), ahead)));
      }
    }
    return List.copyOf(cells);
  }
}
