package dev.clove.stencil.divide;

import dev.clove.Buffer;
import dev.clove.stencil.bind.Box;
import dev.clove.stencil.divide.Worker.View;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/** One block in one round, with its windows on the device. */
final class Pass implements AutoCloseable {
  private static final double[] NO_VALUES = {};

  private final Worker worker;
  private final Block block;
  private final Round round;
  private final Demand demand;
  private final Map<Window, View> views = new HashMap<>();

  /** Where new values wait, if a window must keep its old ones until all are computed. */
  private final Map<Window, View> spares = new HashMap<>();

  private final List<Buffer> buffers = new ArrayList<>();

  Pass(Worker worker, Block block, Round round) {
    this.worker = worker;
    this.block = block;
    this.round = round;
    demand =
        Demand.of(
                worker.division, block.number(), round.outline().instructions(), Integer.MAX_VALUE)
            .orElseThrow();
  }

  Block run(Iterator<Round.Parcel> halo) {
    for (Window window : demand.windows) {
      Patch own = block.grids().get(window.grid.number());
      if (!own.cells().intersection(window.needed).isEmpty()) {
        upload(window, own.cut(window.extent));
      }
    }
    halo.forEachRemaining(parcel -> upload(demand.windows.get(parcel.window()), parcel.patch()));
    DoubleStream.Builder partials = DoubleStream.builder();
    for (Demand.Work work : demand.work()) {
      switch (work) {
        case Demand.Writing writing -> write(writing);
        case Demand.Reducing reducing -> partials.add(reduce(reducing));
      }
    }
    List<Patch> grids = new ArrayList<>(block.grids());
    demand.results.forEach((grid, window) -> grids.set(grid, download(window, grids.get(grid))));
    return new Block(block.number(), grids, partials.build().toArray());
  }

  private void write(Demand.Writing writing) {
    int number = round.outline().instructions().get(writing.position());
    for (Demand.Write write : writing.writes()) {
      View target = view(writing.direct() ? views : spares, write.target());
      for (Demand.Piece piece : write.pieces()) {
        worker.update(
            worker.kernels.computing(number, piece.box()),
            piece.points(),
            target,
            sources(piece),
            round.arguments()[writing.position()]);
      }
    }
    if (!writing.direct()) {
      writing.writes().forEach(write -> settle(number, write));
    }
  }

  /** Copies the new values back, or, if that is less work, those around them over. */
  private void settle(int number, Demand.Write write) {
    Window window = write.target();
    View old = view(views, window);
    View fresh = view(spares, window);
    Box first = write.pieces().getFirst().points();
    Cells span = Cells.spanning(first);
    if (write.pieces().size() == 1
        && span.count() == first.points()
        && 2 * span.count() > write.needed().count()) {
      write.needed().around(span).forEach(slab -> copy(window, slab, old, fresh));
      views.put(window, fresh);
      spares.put(window, old);
      return;
    }
    for (Demand.Piece piece : write.pieces()) {
      worker.update(
          worker.kernels.returning(number, piece.box()),
          piece.points(),
          old,
          List.of(fresh),
          NO_VALUES);
    }
  }

  private double reduce(Demand.Reducing reducing) {
    int number = round.outline().instructions().get(reducing.position());
    var fold = (Instruction.Fold) worker.division.listing().instructions.get(number);
    return fold.totals()
        .combine(
            reducing.pieces().stream()
                .mapToDouble(
                    piece ->
                        worker.fold(
                            worker.kernels.computing(number, piece.box()),
                            fold.totals(),
                            piece.points(),
                            sources(piece),
                            round.arguments()[reducing.position()])));
  }

  private List<View> sources(Demand.Piece piece) {
    return piece.sources().stream().map(window -> view(views, window)).toList();
  }

  private void upload(Window window, Patch patch) {
    View whole = view(views, window);
    if (liesInOneRun(patch.cells(), window)) {
      run(whole, patch.cells()).write(MemorySegment.ofArray(patch.values()));
      return;
    }
    try (Buffer staging = allocate(window, patch.cells())) {
      staging.write(MemorySegment.ofArray(patch.values()));
      copy(window, patch.cells(), new View(staging, patch.cells()), whole);
    }
  }

  private Patch download(Window window, Patch like) {
    Patch patch = Patch.zeros(like.cells(), like.type());
    View whole = view(views, window);
    if (liesInOneRun(patch.cells(), window)) {
      run(whole, patch.cells()).read(MemorySegment.ofArray(patch.values()));
      return patch;
    }
    try (Buffer staging = allocate(window, patch.cells())) {
      copy(window, patch.cells(), whole, new View(staging, patch.cells()));
      staging.read(MemorySegment.ofArray(patch.values()));
    }
    return patch;
  }

  private static boolean liesInOneRun(Cells cells, Window window) {
    return cells.runLength(window.extent) == cells.count();
  }

  private static Buffer run(View view, Cells cells) {
    return view.buffer().slice(view.cells().place(cells.low()), cells.count());
  }

  private void copy(Window window, Cells cells, View from, View to) {
    worker.update(worker.kernels.copying(window.grid), cells.toBox(), to, List.of(from), NO_VALUES);
  }

  private View view(Map<Window, View> among, Window window) {
    return among.computeIfAbsent(
        window,
        _ -> {
          buffers.add(allocate(window, window.extent));
          return new View(buffers.getLast(), window.extent);
        });
  }

  private Buffer allocate(Window window, Cells cells) {
    return worker.device.buffer(window.grid.layout().type(), cells.count());
  }

  @Override
  public void close() {
    buffers.forEach(Buffer::close);
  }
}
