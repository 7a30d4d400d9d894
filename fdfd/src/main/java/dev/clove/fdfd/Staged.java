package dev.clove.fdfd;

import static dev.clove.BuildOption.define;

import dev.clove.Buffer;
import dev.clove.Kernel;
import dev.clove.Range;
import dev.clove.Scalar;
import dev.clove.fdfd.Metric.Table;
import dev.clove.fdfd.Vectors.Side;
import dev.clove.formats.HostArray;
import java.lang.foreign.Arena;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The Yee operator on a processor: see {@code staged.cl}. */
final class Staged extends YeeOperator {
  /** A slab's H and p should stay in the last level of the cache. */
  private static final int CELLS_PER_SLAB = 131072;

  /** Each slab computes the H of one more plane than it owns. */
  private static final int THINNEST_SLAB = 4;

  private final Kernel turn;
  private final Kernel curlE;
  private final Kernel curlH;
  private final Kernel complete;
  private final Kernel advance;

  private final Buffer plans;
  private final Buffer h;

  Staged(DeviceProblem loaded, boolean transposed) {
    Components components = loaded.components;
    List<Integer> electric = components.electric();
    List<Integer> magnetic = components.magnetic();
    super(
        loaded,
        transposed,
        partialDoubles(loaded.layout),
        define("E_SLOTS", electric.size()),
        define("H_SLOTS", magnetic.size()),
        define("E_TERMS", terms(components, electric, magnetic)),
        define("H_TERMS", terms(components, magnetic, electric)));
    turn = program().kernel("turn");
    curlE = program().kernel("curl_e");
    curlH = program().kernel("curl_h");
    complete = program().kernel("complete");
    advance = program().kernel("advance");
    Workspace workspace = loaded.workspace;

    h = workspace.doubles("h", slabDoubles(layout, Math.max(1, magnetic.size())));
    int[] words =
        IntStream.concat(
                plans(components, electric, magnetic, false),
                plans(components, magnetic, electric, true))
            .toArray();
    plans = workspace.buffer("plans", Scalar.INT, words.length);
    plans.write(words);
  }

  /** The most that it needs beside the problem. */
  static long doubles(DeviceLayout layout) {
    return partialDoubles(layout) + slabDoubles(layout, 3);
  }

  private static long partialDoubles(DeviceLayout layout) {
    long slabs = Math.ceilDiv(layout.length(0), thickness(layout));
    return 3 * (layout.rows() / layout.depth() + slabs) * layout.target().lanes();
  }

  private static long slabDoubles(DeviceLayout layout, int slots) {
    long planes = Math.min(layout.length(0), thickness(layout) + 1);
    return 2 * (DeviceLayout.MARGIN + slots * planes * layout.length(1) * layout.pitch());
  }

  private static int thickness(DeviceLayout layout) {
    long plane = (long) layout.length(1) * layout.pitch();
    int most = (int) Math.max(THINNEST_SLAB, CELLS_PER_SLAB / plane);
    return Math.ceilDiv(layout.length(0), Math.ceilDiv(layout.length(0), most));
  }

  private static int terms(Components components, List<Integer> curl, List<Integer> field) {
    return curl.stream().anyMatch(c -> components.derivatives(c, field).size() == 2) ? 2 : 1;
  }

  /** A {@code Plan} for each component of the curl of a field. */
  private static IntStream plans(
      Components components, List<Integer> curl, List<Integer> field, boolean forward) {
    IntStream.Builder words = IntStream.builder();
    for (int c : curl) {
      words.add(c);
      List<Integer> axes = components.derivatives(c, field);
      for (int missing = axes.size(); missing < 2; missing++) {
        words.add(0).add(0).add(Table.ZERO.ordinal());
      }
      for (int axis : axes) {
        // The kernel takes the neighbour minus the cell, which for a backward step is negative.
        boolean positive = forward == (axis == (c + 1) % 3);
        Table table =
            forward
                ? (positive ? Table.INVERSE_E : Table.NEGATIVE_INVERSE_E)
                : (positive ? Table.INVERSE_H : Table.NEGATIVE_INVERSE_H);
        words.add(field.indexOf(Components.source(c, axis))).add(axis).add(table.ordinal());
      }
    }
    return words.build();
  }

  @Override
  public Sums direct(int iteration) {
    if (!vectors().symmetric()) {
      multiply(vectors().shadow(), vectors().shadow().p(), true);
    }
    return multiply(vectors().main(), vectors().main().p(), true);
  }

  @Override
  public Sums advance(int iteration) {
    vectors().sides().forEach(this::subtract);
    return sums(layout.rows());
  }

  @Override
  public Sums subtractProduct() {
    multiply(vectors().main(), vectors().x(), false);
    subtract(vectors().main());
    return sums(layout.rows());
  }

  @Override
  HostArray magneticField(Arena arena) {
    List<Integer> magnetic = loaded.components.magnetic();
    // H has more components than E only where axis 0 is flat, and there one slab is the whole grid.
    Buffer whole = h.length() >= layout.doubles(magnetic.size()) ? h : vectors().main().r();
    state.write(Scalars.zeros().values());
    curlE(whole, vectors().x(), 1, 0, layout.length(0), layout.length(0));
    HostArray field = loaded.problem.grid().zeros(arena);
    readMagnetic(whole, magnetic, field);
    return field;
  }

  /** Sets the side's spare vector to A times a vector. The direction turns just ahead of that. */
  private Sums multiply(Side side, Buffer vector, boolean turning) {
    int planes = layout.length(0);
    int thickness = thickness(layout);
    int halo = thickness < planes ? 1 : 0;
    double sense = sense(side);
    if (turning) {
      turn(side, planes - halo, planes);
    }
    Buffer partner = partner(side, Side::p);
    int count = 0;
    for (int from = 0, turned = 0; from < planes; from += thickness) {
      int own = Math.min(thickness, planes - from);
      if (turning) {
        int needed = Math.min(from + own + 1, planes - halo);
        turn(side, turned, needed);
        turned = needed;
      }
      curlE(h, vector, sense, from, own, own + halo);
      long rows = (long) own * layout.length(1);
      Buffer q = side.spare();
      launch(curlH, rows, state, plans, q, h, sense, from, own, own + halo);
      launch(
          complete,
          rows,
          state,
          partials,
          count,
          plans,
          q,
          vector,
          partner,
          loaded.diagonal,
          from,
          own);
      count += sums(rows).count();
    }
    return new Sums(partials, count);
  }

  private void turn(Side side, int from, int to) {
    int rows = (to - from) * layout.length(1);
    if (rows > 0) {
      int movesX = side == vectors().main() ? 1 : 0;
      int first = from * layout.length(1);
      launch(turn, rows, state, vectors().x(), movesX, side.r(), side.p(), first, rows);
    }
  }

  private void curlE(Buffer into, Buffer vector, double sense, int from, int own, int planes) {
    long rows = (long) planes * layout.length(1);
    launch(curlE, rows, state, plans, into, vector, sense, loaded.inverseMu, from, own, planes);
  }

  private void subtract(Side side) {
    Buffer partner = partner(side, Side::r);

    launch(
        advance,
        layout.rows(),
        state,
        partials,
        plans,
        side.r(),
        side.spare(),
        partner,
        weighted());
  }

  private void launch(Kernel kernel, long rows, @Nullable Object... arguments) {
    int lanes = layout.target().lanes();
    Range range = Range.of(lanes, Math.ceilDiv(rows, layout.depth())).withLocal(lanes, 1);
    loaded.launch(kernel, range, arguments);
  }

  private Sums sums(long rows) {
    return new Sums(partials, (int) Math.ceilDiv(rows, layout.depth()) * layout.target().lanes());
  }
}
