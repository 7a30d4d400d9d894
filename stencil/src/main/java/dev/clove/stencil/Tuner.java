package dev.clove.stencil;

import dev.clove.Buffer;
import dev.clove.Device;
import dev.clove.DeviceInfo;
import dev.clove.Event;
import dev.clove.Program;
import dev.clove.Source;
import dev.clove.formats.OutputFile;
import dev.clove.stencil.bind.Store;
import dev.clove.stencil.bind.Stores;
import dev.clove.stencil.generate.Step;
import dev.clove.stencil.generate.Strategies;
import dev.clove.stencil.generate.Strategy;
import dev.clove.stencil.generate.Target;
import dev.clove.stencil.generate.Unit;
import dev.clove.stencil.plan.Task;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Finds the fastest strategy for one sweep by timing the candidates.
 *
 * <p>A result is filed under a digest of all that it depends on: the device, its driver or JVM, and
 * the code and ranges of every candidate. So after any change it is simply not found.
 */
final class Tuner {
  /** A smaller sweep takes as long as its launch, whatever the strategy. */
  private static final double FEWEST_POINTS = 1 << 15;

  /** How long a candidate's best time must stand. */
  private static final Duration ON_DRIVER = Duration.ofMillis(20);

  private static final Duration WITH_JIT = Duration.ofMillis(100);
  private static final Duration LONGEST_WARM_UP = Duration.ofSeconds(3);

  private final Bindings bindings;
  private final Task.Sweep sweep;
  private final Target target;
  private final Unit unit;
  private final Map<Step.Launch, Strategy> candidates = new LinkedHashMap<>();

  Tuner(Bindings bindings, Task.Sweep sweep, Target target) {
    this.bindings = bindings;
    this.sweep = sweep;
    this.target = target;
    unit = new Unit(target, new Stores());
  }

  static Path usualCache() {
    Path home = Path.of(Objects.requireNonNullElse(System.getenv("XDG_CACHE_HOME"), ""));
    return (home.isAbsolute() ? home : Path.of(System.getProperty("user.home"), ".cache"))
        .resolve("clove/stencil");
  }

  Strategy best(Path cache) {
    if (sweep.span() < FEWEST_POINTS) {
      return Strategies.standard(sweep, target);
    }
    for (Strategy strategy : Strategies.candidates(sweep, target)) {
      candidates.putIfAbsent(unit.add(sweep, strategy), strategy);
    }
    Path file = cache.resolve(digest());
    try {
      Files.createDirectories(cache);
      String known =
          Files.exists(file)
              ? new String(Files.readAllBytes(file), StandardCharsets.UTF_8).strip()
              : "";
      for (Strategy strategy : candidates.values()) {
        if (strategy.toString().equals(known)) {
          return strategy;
        }
      }
      OutputFile.check(file);
      Strategy best = search();
      OutputFile.write(file, out -> out.write((best + "\n").getBytes(StandardCharsets.UTF_8)));
      return best;
    } catch (IOException e) {
      throw new UncheckedIOException(
          "the autotuner cannot use " + cache + ": " + e.getMessage(), e);
    }
  }

  private String digest() {
    DeviceInfo device = bindings.device().info();
    String facts =
        List.of(
                device.platform(),
                device.name(),
                device.version(),
                device.computeUnits(),
                device.memoryBytes(),
                device.usesDriver()
                    ? ""
                    : List.of(
                        Runtime.version(),
                        ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent()),
                unit.source(),
                candidates.keySet().stream().map(Step.Launch::range).toList())
            .toString();
    try {
      return HexFormat.of()
          .formatHex(
              MessageDigest.getInstance("SHA-256").digest(facts.getBytes(StandardCharsets.UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JVM has SHA-256", e);
    }
  }

  /** Candidates read the caller's grids, but write to stand-ins. */
  private Strategy search() {
    Device device = bindings.device();
    Program program = device.compile(Source.of("candidates.cl", unit.source()));
    Map<Store, Grid> standIns = new HashMap<>();
    Function<Store, Buffer> buffers =
        store -> {
          Grid own = sweep.targets().contains(store) ? null : bindings.grids().get(store);
          return (own != null
                  ? own
                  : standIns.computeIfAbsent(store, _ -> new Grid(device, store.layout())))
              .buffer();
        };
    try {
      Map<Strategy, Duration> times = new LinkedHashMap<>();
      candidates.forEach(
          (launch, strategy) -> {
            var call = new Call(program, launch);
            times.put(
                strategy,
                time(
                    () ->
                        call.launch(buffers, name -> bindings.scalars().getOrDefault(name, 0.0))));
          });
      return Collections.min(times.entrySet(), Map.Entry.comparingByValue()).getKey();
    } finally {
      standIns.values().forEach(Grid::close);
    }
  }

  private Duration time(Supplier<Event> launch) {
    Duration patience = target.kind() == Target.Kind.BUILT_IN ? WITH_JIT : ON_DRIVER;
    return bindings.device().warmUp(() -> launch.get().duration(), patience, LONGEST_WARM_UP);
  }
}
