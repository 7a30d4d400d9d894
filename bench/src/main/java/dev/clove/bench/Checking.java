package dev.clove.bench;

import dev.clove.Device;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The {@code check} device beside Oclgrind, with its checks for races and uninitialised values. */
public final class Checking {

  private Checking() {}

  /** Ordinary kernels, at sizes that Oclgrind runs in seconds. */
  public static List<Workload> workloads() {
    return Stream.concat(
            named(8, Set.of("triad", "stencil in tiles", "transpose")),
            named(16, Set.of("convolution", "mandelbrot", "histogram", "product")))
        .toList();
  }

  private static Stream<Workload> named(int shrinking, Set<String> names) {
    return Kernels.shrunk(shrinking).stream().filter(workload -> names.contains(workload.name()));
  }

  /** Times a workload on {@code check}, whose results must be those of {@code reference}. */
  public static Measurement measure(
      Workload workload, Device reference, Device check, Duration patience) {
    return Race.against(reference, workload, check, patience);
  }

  /**
   * Times one launch under Oclgrind, or nothing if that is not on the {@code PATH}. The time of a
   * run of two work-groups is taken off, which leaves out its start, its build and its input.
   *
   * @throws IOException if Oclgrind fails, or reports a fault
   */
  public static Optional<Duration> underOclgrind(Workload workload) throws IOException {
    return Oclgrind.isInstalled() ? Optional.of(Oclgrind.time(workload)) : Optional.empty();
  }
}
