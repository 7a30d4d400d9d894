package dev.clove.bench;

import dev.clove.Device;
import dev.clove.Scalar;
import dev.clove.formats.HostArray;
import dev.clove.stencil.CompiledStencil;
import dev.clove.stencil.Grid;
import dev.clove.stencil.Stencil;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/** Checks the first step of a stencil, and times those that follow. */
record StencilTrial(StencilCase subject, Stencils suite) {
  private static final int SAMPLES = 20_000;
  private static final double ROUNDING = 1e-5;

  Throughput run(Device device) {
    int extent = suite.side() + 2 * subject.radius();
    LinkedHashMap<String, Grid> grids = new LinkedHashMap<>();
    try {
      for (String name : subject.grids()) {
        grids.put(name, Grid.zeros(device, Scalar.FLOAT, extent, extent, extent));
      }
      try (CompiledStencil stencil =
          Stencil.parse(subject.text()).compile(grids, suite.schedule())) {
        fill(grids);
        stencil.step();
        boolean correct = isCorrect(grids.lastEntry().getValue().read(), extent);
        Duration time = Stopwatch.queued(stencil::step, device, suite.patience());
        return new Throughput(
            subject.name(), time, suite.points(), subject.bytesPerPoint(), correct);
      }
    } finally {
      grids.values().forEach(Grid::close);
    }
  }

  private void fill(Map<String, Grid> grids) {
    String text =
        subject.grids().stream()
            .filter(name -> !name.equals("out"))
            .map(Cell::filling)
            .collect(Collectors.joining());
    try (CompiledStencil filling = Stencil.parse(text).compile(grids)) {
      filling.step();
    }
  }

  private boolean isCorrect(HostArray result, int extent) {
    var random = new SplittableRandom(1);
    for (int n = 0; n < SAMPLES; n++) {
      var cell = new Cell(index(random), index(random), index(random), extent);
      double error = result.getDouble(cell.offset()) - subject.expected().applyAsDouble(cell);
      if (Double.isNaN(error) || Math.abs(error) > ROUNDING) {
        return false;
      }
    }
    return true;
  }

  /** One in five is the first or the last. */
  private int index(SplittableRandom random) {
    int spill = suite.side() / 8;
    return subject.radius()
        + Math.clamp(random.nextInt(-spill, suite.side() + spill), 0, suite.side() - 1);
  }
}
