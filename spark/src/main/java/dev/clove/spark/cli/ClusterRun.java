package dev.clove.spark.cli;

import dev.clove.cli.shell.Report;
import dev.clove.cli.shell.Timings;
import dev.clove.cli.stencil.StencilRun;
import dev.clove.formats.ElementType;
import dev.clove.formats.HostArray;
import dev.clove.spark.DistributedStencil;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A stencil on the executors, as the command sees it. */
record ClusterRun(DistributedStencil run) implements StencilRun {
  @Override
  public String place() {
    return run.deviceId();
  }

  @Override
  public Set<String> grids() {
    return Set.copyOf(run.grids());
  }

  @Override
  public ElementType type(String grid) {
    return run.type(grid);
  }

  @Override
  public long[] shape(String grid) {
    return run.shape(grid);
  }

  @Override
  public List<String> outputs() {
    return run.outputs();
  }

  @Override
  public void step(long count) throws IOException {
    run.step(count);
  }

  @Override
  public Map<String, Double> results() {
    return run.results();
  }

  @Override
  public Optional<List<Long>> findNonFinite(String grid) throws IOException {
    return run.findNonFinite(grid);
  }

  @Override
  public Iterator<HostArray> read(String grid) {
    return run.read(grid);
  }

  /** By the driver's clock. The steps that have been run are the warm-up. */
  @Override
  public Timings time(int runs, long steps) throws IOException {
    var times = new double[runs];
    for (int i = 0; i < runs; i++) {
      long start = System.nanoTime();
      run.step(steps);
      times[i] = Timings.since(start);
    }
    return Timings.of(times);
  }

  @Override
  public void describe(Report report) {
    DistributedStencil.Traffic traffic = run.traffic();
    report.field("blocks", traffic.blocks());
    report.field("rounds", traffic.rounds());
    report.field("depth", traffic.depth());
    report.field("halo_bytes", traffic.haloBytes());
    report.field("computed_bytes", traffic.computedBytes());
    report.line(
        String.format(
            Locale.ROOT,
            "blocks: %s, rounds: %s, depth: %s; %.1f MB of halos for %.1f MB computed",
            traffic.blocks(),
            traffic.rounds(),
            traffic.depth(),
            traffic.haloBytes() / 1e6,
            traffic.computedBytes() / 1e6));
  }

  @Override
  public void close() {
    run.close();
  }
}
