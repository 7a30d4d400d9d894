package dev.clove.stencil.divide;

import dev.clove.Buffer;
import dev.clove.Device;
import dev.clove.Program;
import dev.clove.Range;
import dev.clove.Scalar;
import dev.clove.Source;
import dev.clove.stencil.bind.Box;
import dev.clove.stencil.bind.Store;
import dev.clove.stencil.bind.Subscript;
import dev.clove.stencil.bind.Value;
import dev.clove.stencil.generate.Step;
import dev.clove.stencil.generate.Totals;
import dev.clove.stencil.generate.WindowWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Takes blocks through rounds on a device. It is immutable and thread-safe. */
public final class Worker {
  /** A buffer that holds a box of a grid's cells, in C order. */
  record View(Buffer buffer, Cells cells) {}

  final Division division;
  final Device device;
  final Kernels kernels;
  private final Program program;

  /** {@code compiler} is the device's, or a cache of it: all blocks have the same source. */
  public Worker(Division division, Device device, Function<Source, Program> compiler) {
    this.division = division;
    this.device = device;
    kernels = new Kernels(division.listing(), device.info());
    program = compiler.apply(Source.of("stencil.cl", kernels.source()));
  }

  /** The block after a round, for which the others have sent it {@code halo}. */
  public Block advance(Block block, Round round, Iterator<Round.Parcel> halo) {
    try (var pass = new Pass(this, block, round)) {
      return pass.run(halo);
    }
  }

  double calculate(int number, Instruction.Arithmetic line, double[] values) {
    try (Buffer cell = device.buffer(line.target().layout().type(), 1)) {
      var view = new View(cell, Cells.whole(1));
      update(kernels.computing(number, 0), line.boxes().getFirst(), view, List.of(), values);
      return read(cell, line.target().layout().type()).findFirst().orElseThrow();
    }
  }

  void update(
      Kernels.Routine routine, Box points, View target, List<View> sources, double[] values) {
    launch(routine, WindowWriter.updateRange(points), points, target, sources, values);
  }

  /** The total of these points. */
  double fold(
      Kernels.Routine routine, Totals totals, Box points, List<View> sources, double[] values) {
    long[] sizes = WindowWriter.foldRange(points);
    Scalar type = totals.type();
    try (Buffer partials = device.buffer(type, sizes[0] * sizes[1])) {
      var target = new View(partials, Cells.spanning(points));
      launch(routine, Range.of(sizes), points, target, sources, values);
      return totals.combine(read(partials, type));
    }
  }

  private static DoubleStream read(Buffer buffer, Scalar type) {
    if (type == Scalar.DOUBLE) {
      return Arrays.stream(buffer.toDoubleArray());
    }
    float[] values = buffer.toFloatArray();
    return IntStream.range(0, values.length).mapToDouble(i -> values[i]);
  }

  private void launch(
      Kernels.Routine routine,
      Range range,
      Box points,
      View target,
      List<View> sources,
      double[] values) {
    Map<Value.Parameter, Number> known = new HashMap<>();
    for (int i = 0; i < values.length; i++) {
      known.put(routine.reads().parameters().get(i), values[i]);
    }
    for (int axis = 0; axis < points.rank(); axis++) {
      known.put(WindowWriter.first(axis), points.axis(axis).start());
      known.put(WindowWriter.count(axis), points.axis(axis).count());
    }
    List<Object> arguments = new ArrayList<>();
    for (Store window : routine.launch().stores()) {
      int source = window.number() - 1;
      View view = source < 0 ? target : sources.get(source);
      arguments.add(view.buffer());
      long origin = 0;
      for (int d = 0; d < view.cells().rank(); d++) {
        Subscript first =
            source < 0 ? Subscript.index(d) : routine.reads().clusters().get(source).first(d);
        long start = first.divisor() == 1 ? first.at(points.axis(first.axis()).start()) : 0;
        origin += view.cells().stride(d) * (start - view.cells().low()[d]);
        known.put(WindowWriter.stride(window, d), view.cells().stride(d));
      }
      known.put(WindowWriter.origin(window), origin);
    }
    for (Step.Argument scalar : routine.launch().scalars()) {
      arguments.add(Objects.requireNonNull(known.get(scalar.parameter())));
    }
    program.kernel(routine.launch().kernel()).launch(range, arguments.toArray());
  }
}
