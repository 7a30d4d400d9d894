package dev.clove.bench;

import com.sun.management.ThreadMXBean;
import dev.clove.Buffer;
import dev.clove.BuildOption;
import dev.clove.Device;
import dev.clove.Kernel;
import dev.clove.Scalar;
import dev.clove.bench.Stopwatch.Best;
import dev.clove.bench.Workload.Input;
import dev.clove.bench.Workload.Output;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** One device's part in a {@link Race}: its buffers, its kernel and its times so far. */
final class Runner implements AutoCloseable {
  /** A launch is at the warm speed if it takes at most this many times the best. */
  private static final double NEARLY = 1.25;

  private final Race race;
  private final Workload workload;
  private final Device device;
  private final List<Object> arguments = new ArrayList<>();
  private final List<Duration> turns = new ArrayList<>();
  private @Nullable Kernel kernel;
  private Duration cold = Duration.ZERO;
  private List<Best> warmUp = List.of();
  private boolean agrees = true;

  Runner(Race race, Workload workload, Device device) {
    this.race = race;
    this.workload = workload;
    this.device = device;
  }

  /** Builds the kernel, launches it once and checks the results. */
  void start() {
    for (Object argument : workload.arguments) {
      arguments.add(place(argument, arguments.size()));
    }
    clearOutputs();
    // Drivers keep programs on disk, by their preprocessed source and their options.
    List<BuildOption> options = new ArrayList<>(workload.options);
    options.add(BuildOption.define("CLOVE_UNCACHED", ThreadLocalRandom.current().nextLong()));
    Duration build =
        Stopwatch.time(
            () -> kernel = device.compile(workload.source, options).kernel(workload.kernel));
    cold = build.plus(launch());
    check();
  }

  boolean agrees() {
    return agrees;
  }

  void warmUp(Duration patience) {
    warmUp = Stopwatch.untilSteady(this::launch, device, patience);
  }

  void takeTurn(Duration period) {
    turns.add(Stopwatch.bestWithin(this::launch, period));
  }

  /** Checks the results again, since warm code is not the code of the first launch. */
  Measurement finish() {
    clearOutputs();
    ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    long before = threads.getTotalThreadAllocatedBytes();
    launch();
    long allocated = threads.getTotalThreadAllocatedBytes() - before;
    check();
    Duration warm = Collections.min(turns);
    Best settled =
        warmUp.stream()
            .filter(best -> best.time().toNanos() <= NEARLY * warm.toNanos())
            .findFirst()
            .orElse(warmUp.getLast());
    return new Measurement(cold, cold.plus(settled.began()), warm, allocated, agrees);
  }

  private Object place(Object argument, int index) {
    return switch (argument) {
      case Input input -> device.buffer(input.type(), race.content(index, input));
      case Output output -> device.buffer(output.type(), output.length());
      default -> argument;
    };
  }

  private Duration launch() {
    Kernel built = Objects.requireNonNull(kernel);
    return Stopwatch.time(() -> built.launch(workload.range, arguments.toArray()).await());
  }

  /** This also has the system map their pages, which is no part of a cold time. */
  private void clearOutputs() {
    for (int i = 0; i < arguments.size(); i++) {
      if (workload.arguments.get(i) instanceof Output) {
        buffer(i).as(Scalar.UCHAR).fill(0);
      }
    }
    device.finish();
  }

  private void check() {
    for (int i = 0; i < arguments.size(); i++) {
      if (workload.arguments.get(i) instanceof Output output) {
        agrees &= race.agrees(i, buffer(i), output.tolerance(), output.outliers());
      }
    }
  }

  private Buffer buffer(int argument) {
    return (Buffer) arguments.get(argument);
  }

  @Override
  public void close() {
    for (Object argument : arguments) {
      if (argument instanceof Buffer buffer) {
        buffer.close();
      }
    }
  }
}
