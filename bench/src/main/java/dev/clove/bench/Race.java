package dev.clove.bench;

import dev.clove.Buffer;
import dev.clove.Device;
import dev.clove.bench.Workload.Input;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs a workload on several devices, from the same inputs. Each builds it and warms up alone. Then
 * they take equal turns, so that all meet the same state of the machine.
 */
public final class Race {
  private static final int TURNS = 4;

  /** A turn is this many times shorter than the patience. */
  private static final int TURNS_IN_PATIENCE = 20;

  private final Arena arena;

  /** By argument. */
  private final Map<Integer, Components> inputs = new HashMap<>();

  /** By argument: what the first launch on the first device made. */
  private final Map<Integer, Components> results = new HashMap<>();

  private Race(Arena arena) {
    this.arena = arena;
  }

  /**
   * Measures a workload.
   *
   * @param workload what to launch
   * @param devices where, starting with the one whose results the others are checked against
   * @param patience how long to go on warming up {@code cpu} after its time has stopped falling
   * @return one measurement for each device
   */
  public static List<Measurement> run(Workload workload, List<Device> devices, Duration patience) {
    try (Arena arena = Arena.ofConfined()) {
      return new Race(arena).measure(workload, devices, patience);
    }
  }

  /** Measures one device, with another's results to check against. */
  static Measurement against(
      Device reference, Workload workload, Device device, Duration patience) {
    try (Arena arena = Arena.ofConfined()) {
      Race race = new Race(arena);
      try (Runner runner = new Runner(race, workload, reference)) {
        runner.start();
      }
      return race.measure(workload, List.of(device), patience).getFirst();
    }
  }

  /** Whether one launch on each device gives the first one's results. */
  static boolean agreeOnce(Workload workload, List<Device> devices) {
    try (Arena arena = Arena.ofConfined()) {
      Race race = new Race(arena);
      boolean agree = true;
      for (Device device : devices) {
        try (Runner runner = new Runner(race, workload, device)) {
          runner.start();
          agree &= runner.agrees();
        }
      }
      return agree;
    }
  }

  private List<Measurement> measure(Workload workload, List<Device> devices, Duration patience) {
    Duration turn = patience.dividedBy(TURNS_IN_PATIENCE);
    List<Runner> runners = new ArrayList<>();
    try {
      for (Device device : devices) {
        Runner runner = new Runner(this, workload, device);
        runners.add(runner);
        runner.start();
        // A driver's code is final from the first launch.
        runner.warmUp(device.info().usesDriver() ? turn : patience);
      }
      for (int i = 0; i < TURNS; i++) {
        runners.forEach(runner -> runner.takeTurn(turn));
      }
      return runners.stream().map(Runner::finish).toList();
    } finally {
      runners.forEach(Runner::close);
    }
  }

  MemorySegment content(int argument, Input input) {
    return inputs.computeIfAbsent(argument, seed -> Components.of(input, seed, arena)).bytes();
  }

  boolean agrees(int argument, Buffer buffer, double tolerance, double outliers) {
    Components expected = results.get(argument);
    if (expected == null) {
      Components first = read(buffer, arena);
      results.put(argument, first);
      return first.admits(first, tolerance, outliers);
    }
    try (Arena scratch = Arena.ofConfined()) {
      return expected.admits(read(buffer, scratch), tolerance, outliers);
    }
  }

  private static Components read(Buffer buffer, Arena arena) {
    Components components = Components.zeros(buffer.type(), buffer.length(), arena);
    buffer.read(components.bytes());
    return components;
  }
}
