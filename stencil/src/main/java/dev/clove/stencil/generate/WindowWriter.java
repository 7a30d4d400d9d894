package dev.clove.stencil.generate;

import dev.clove.Range;
import dev.clove.Scalar;
import dev.clove.stencil.bind.Box;
import dev.clove.stencil.bind.Formula;
import dev.clove.stencil.bind.Store;
import dev.clove.stencil.bind.Subscript;
import dev.clove.stencil.bind.Value;
import dev.clove.stencil.model.Reducer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Writes a kernel that computes a formula on any part of a box, in windows onto its grids. Places
 * and sizes are arguments, so one kernel serves every block and every step.
 *
 * <p>Each store of the formula stands for one window. Its {@link #origin} is where, in the window's
 * buffer, the first point's subscripts lead when those with a divisor are taken as 0.
 */
public final class WindowWriter {
  private static final int WIDEST_ROW = 1024;

  /** The rows that a work-item of a reduction takes. */
  private static final int ROWS_EACH = 16;

  private final Unit unit;
  private final Store target;
  private final Box box;
  private final Formula formula;
  private final KernelText kernel;
  private final Code code;

  /** Only the rank and the steps of the box go into the kernel. */
  public WindowWriter(Unit unit, Store target, Box box, Formula formula) {
    this.unit = unit;
    this.target = target;
    this.box = box;
    this.formula = formula;
    kernel = new KernelText(unit.target(), Stream.empty());
    kernel.allowAliases();
    code = kernel.body();
  }

  /** The argument that says where a window's cells lie. */
  public static Value.Parameter origin(Store window) {
    return new Value.Parameter("origin " + window.number());
  }

  /** The argument that is a window's distance between neighbours, on any axis but the last. */
  public static Value.Parameter stride(Store window, int axis) {
    return new Value.Parameter("stride " + window.number() + " " + axis);
  }

  /** The argument that is the first point's index. */
  public static Value.Parameter first(int axis) {
    return new Value.Parameter("first " + axis);
  }

  /** The argument that is the number of points along an axis. */
  public static Value.Parameter count(int axis) {
    return new Value.Parameter("count " + axis);
  }

  /** The range over which {@link #update}'s kernel computes these points. */
  public static Range updateRange(Box points) {
    var sizes = new long[Math.min(3, points.rank())];
    for (int d = 0; d < sizes.length; d++) {
      sizes[d] = points.axis(points.rank() - 1 - d).count();
    }
    if (points.rank() == 4) {
      sizes[2] *= points.axis(0).count();
    }
    return Range.of(sizes);
  }

  /** The two sizes of the range of {@link #fold}'s kernel, which has a partial result for each. */
  public static long[] foldRange(Box points) {
    long length = points.axes().getLast().count();
    long width = Math.ceilDiv(length, Math.ceilDiv(length, WIDEST_ROW));
    long rows = points.points() / length * Math.ceilDiv(length, width);
    return new long[] {width, Math.ceilDiv(rows, ROWS_EACH)};
  }

  /** The kernel that stores the formula's values in the target. */
  public Step.Launch update() {
    int rank = box.rank();
    for (int axis = 0; axis < rank; axis++) {
      String id = "(long)get_global_id(" + Math.min(2, rank - 1 - axis) + ")";
      declare(
          Address.counter(axis, rank),
          rank == 4 && axis < 2 ? id + (axis == 0 ? " / " : " % ") + argument(count(1)) : id);
    }
    String value = value(target.layout().type());
    code.line(
        "%s[%s] = %s;"
            .formatted(kernel.written(target, 0), address(Value.Load.here(target)), value));
    return add("update");
  }

  /** The kernel that leaves {@link Totals} in the target. */
  public Step.Launch fold(Reducer reducer) {
    int last = box.rank() - 1;
    String length = argument(count(last));
    declare("width", "get_global_size(0)");
    declare("lane", "get_global_id(0)");
    declare("chunk", "get_global_id(1)");
    declare("pieces", "(" + length + " + width - 1) / width");
    var rows = new StringJoiner(" * ").add("pieces");
    for (int axis = 0; axis < last; axis++) {
      rows.add(argument(count(axis)));
    }
    declare("end", "min(%s * (chunk + 1), %s)".formatted(ROWS_EACH, rows));
    new Totals(reducer, formula.precision()).ofValues(kernel, this::overRows);
    code.line(kernel.written(target, 0) + "[width * chunk + lane] = total;");
    return add("reduce");
  }

  private void overRows(Consumer<String> add) {
    int last = box.rank() - 1;
    code.block(
        "for (long row = " + ROWS_EACH + " * chunk; row < end; row++)",
        () -> {
          declare("x", "row % pieces * width + lane");
          String rest = "row / pieces";
          for (int axis = last - 1; axis >= 0; axis--) {
            declare(
                Address.counter(axis, box.rank()),
                axis == 0 ? rest : rest + " % " + argument(count(axis)));
            rest += axis == 0 ? "" : " / " + argument(count(axis));
          }
          code.when(
              List.of("x < " + argument(count(last))),
              () -> add.accept(value(formula.precision())));
        });
  }

  private Step.Launch add(String stem) {
    return unit.add(stem, List.of(formula.text()), kernel, List.of(), List.of());
  }

  private String value(Scalar wanted) {
    Map<Value.Load, String> loaded = new HashMap<>();
    var point =
        new Expressions.Point() {
          @Override
          public String load(Value.Load load) {
            return loaded.computeIfAbsent(load, WindowWriter.this::fetch);
          }

          @Override
          public String coordinate(int axis) {
            return index(axis);
          }
        };
    return new Expressions(kernel, formula.precision(), point).print(formula.value(), wanted);
  }

  private String fetch(Value.Load load) {
    String name = kernel.local("v");
    code.line(
        "const %s %s = %s[%s];"
            .formatted(
                load.store().layout().type(), name, kernel.pointer(load.store()), address(load)));
    return name;
  }

  private String address(Value.Load load) {
    var terms = new StringJoiner(" + ").add(argument(origin(load.store())));
    int last = load.subscripts().size() - 1;
    for (int d = 0; d <= last; d++) {
      Subscript subscript = load.subscripts().get(d);
      int axis = subscript.axis();
      String place;
      if (subscript.isConstant()) {
        place = "" + subscript.offset();
      } else if (subscript.divisor() == 1) {
        place = Code.plus(steps(subscript.scale(), axis), subscript.offset());
      } else {
        // The read is inside its grid, so C's division rounds down here too.
        String scaled = Code.times(subscript.scale(), "(" + index(axis) + ")");
        place = "(" + Code.plus(scaled, subscript.offset()) + ") / " + subscript.divisor();
      }
      terms.add((d == last ? "" : argument(stride(load.store(), d)) + " * ") + "(" + place + ")");
    }
    return terms.toString();
  }

  private String index(int axis) {
    return argument(first(axis)) + " + " + steps(1, axis);
  }

  private String steps(long scale, int axis) {
    return Code.times(scale * box.axis(axis).step(), Address.counter(axis, box.rank()));
  }

  private String argument(Value.Parameter parameter) {
    return kernel.scalar(parameter, Scalar.LONG);
  }

  private void declare(String name, String value) {
    code.line("const long " + name + " = " + value + ";");
  }
}
