package dev.clove.bench;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import com.sun.management.ThreadMXBean;
import dev.clove.Buffer;
import dev.clove.Device;
import dev.clove.Kernel;
import dev.clove.bench.Workload.Input;
import dev.clove.bench.Workload.Output;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** Runs a workload on each device in turn, from the same inputs and by the same rule. */
public final class Race {
  private final Workload workload;
  private final Arena arena;

  /** By argument: an input's content, or what the first device made of an output. */
  private final Map<Integer, MemorySegment> contents = new HashMap<>();

  private Race(Workload workload, Arena arena) {
    this.workload = workload;
    this.arena = arena;
  }

  /**
   * Measures a workload.
   *
   * @param workload what to launch
   * @param devices where, starting with the one whose results the others are checked against
   * @param patience how long to go on launching after the time has stopped falling
   * @return one measurement for each device
   */
  public static List<Measurement> run(Workload workload, List<Device> devices, Duration patience) {
    try (Arena arena = Arena.ofShared()) {
      Race race = new Race(workload, arena);
      return devices.stream().map(device -> race.measure(device, patience)).toList();
    }
  }

  /** Measures one device, with another's results to check against. */
  static Measurement against(
      Device reference, Workload workload, Device device, Duration patience) {
    try (Arena arena = Arena.ofShared()) {
      Race race = new Race(workload, arena);
      race.measure(reference, Duration.ZERO);
      return race.measure(device, patience);
    }
  }

  private Measurement measure(Device device, Duration patience) {
    List<Object> arguments = new ArrayList<>();
    try {
      for (Object argument : workload.arguments()) {
        arguments.add(place(argument, arguments.size(), device));
      }
      device.finish();
      long start = System.nanoTime();
      Kernel kernel =
          device.compile(workload.source(), workload.options()).kernel(workload.kernel());
      Runnable launch = () -> kernel.launch(workload.range(), arguments.toArray()).await();
      launch.run();
      Duration cold = Duration.ofNanos(System.nanoTime() - start);
      boolean agrees = true;
      for (int i = 0; i < arguments.size(); i++) {
        if (workload.arguments().get(i) instanceof Output output) {
          agrees &= agrees(i, (Buffer) arguments.get(i), output.tolerance());
        }
      }
      Duration warm = Stopwatch.best(launch, patience);
      return new Measurement(cold, warm, allocated(launch), agrees);
    } finally {
      for (Object argument : arguments) {
        if (argument instanceof Buffer buffer) {
          buffer.close();
        }
      }
    }
  }

  private Object place(Object argument, int index, Device device) {
    return switch (argument) {
      case Input input ->
          device.buffer(input.type(), contents.computeIfAbsent(index, seed -> random(input, seed)));
      case Output output -> device.buffer(output.type(), output.length());
      default -> argument;
    };
  }

  private MemorySegment random(Input input, int seed) {
    MemorySegment floats = arena.allocate(input.type().bytes() * input.length(), Float.BYTES);
    SplittableRandom random = new SplittableRandom(seed);
    for (long at = 0; at < floats.byteSize(); at += Float.BYTES) {
      floats.set(JAVA_FLOAT, at, random.nextFloat());
    }
    return floats;
  }

  private boolean agrees(int index, Buffer buffer, double tolerance) {
    MemorySegment actual = arena.allocate(buffer.bytes(), Float.BYTES);
    buffer.read(actual);
    MemorySegment expected = contents.computeIfAbsent(index, _ -> actual);
    if (tolerance == 0) {
      return expected.mismatch(actual) < 0;
    }
    double largest = 0;
    double worst = 0;
    for (long at = 0; at < actual.byteSize(); at += Float.BYTES) {
      float value = expected.get(JAVA_FLOAT, at);
      largest = Math.max(largest, Math.abs(value));
      worst = Math.max(worst, Math.abs(value - actual.get(JAVA_FLOAT, at)));
    }
    return worst <= tolerance * largest;
  }

  private static long allocated(Runnable launch) {
    ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    long before = threads.getTotalThreadAllocatedBytes();
    launch.run();
    return threads.getTotalThreadAllocatedBytes() - before;
  }
}
