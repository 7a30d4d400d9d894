package dev.clove.stencil;

import dev.clove.Buffer;
import dev.clove.Device;
import dev.clove.Event;
import dev.clove.Program;
import dev.clove.Scalar;
import dev.clove.Source;
import dev.clove.formats.Npy;
import dev.clove.formats.OutputFile;
import dev.clove.stencil.bind.Ghosts;
import dev.clove.stencil.bind.Store;
import dev.clove.stencil.bind.Value;
import dev.clove.stencil.emit.Launcher;
import dev.clove.stencil.generate.Code;
import dev.clove.stencil.generate.Generated;
import dev.clove.stencil.generate.Step;
import dev.clove.stencil.generate.Target;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A stencil's kernels, bound to their grids. Steps are queued on the device's default queue, in
 * order with those of other stencils, and nothing comes back to the host until a grid or a result
 * is read. Use it from one thread at a time.
 */
public final class CompiledStencil implements AutoCloseable {
  private static final String STEP = Value.Parameter.STEP.name();

  private final Device device;
  private final Generated generated;
  private final Map<String, Double> scalars;
  private final List<Store> outputs;
  private final Map<String, Store> results = new LinkedHashMap<>();

  /** The grid of each store, by its number. */
  private final List<Grid> grids = new ArrayList<>();

  private final List<Grid> owned = new ArrayList<>();
  private final List<Runnable> init;
  private final List<Runnable> step;
  private final List<Runnable> finish;
  private long steps;
  private boolean started;
  private boolean closed;

  /** The launches that a timing spans. */
  private @Nullable Event first;

  private @Nullable Event last;

  CompiledStencil(Bindings bindings, Schedule schedule, Target target) {
    device = bindings.device();
    generated =
        Generated.of(
            bindings.stencil(),
            bindings.stores(),
            target,
            sweep -> schedule.choose(sweep, bindings, target));
    scalars = new HashMap<>(bindings.scalars());
    scalars.put(STEP, 0.0);
    outputs = bindings.stencil().outputs();
    // A driver may refuse a program that has no kernel.
    Program program =
        device.compile(
            Source.of(
                "stencil.cl",
                generated.launches().isEmpty() ? "kernel void nothing() {}" : generated.source()));
    try {
      generated
          .stores()
          .forEach(
              store ->
                  grids.add(
                      bindings.grids().containsKey(store)
                          ? bindings.grids().get(store)
                          : allocate(store)));
    } catch (RuntimeException e) {
      owned.forEach(Grid::close);
      throw e;
    }
    init = prepare(generated.init(), program);
    step = prepare(generated.step(), program);
    finish = prepare(generated.finish(), program);
  }

  private Grid allocate(Store store) {
    var grid = new Grid(device, store.layout());
    owned.add(grid);
    if (store.role() == Store.Role.RESULT) {
      results.put(store.name(), store);
      Double initial = scalars.remove(store.name());
      if (initial != null) {
        grid.fill(initial);
      }
    }
    return grid;
  }

  private List<Runnable> prepare(List<Step> all, Program program) {
    return all.stream().map(each -> prepare(each, program)).toList();
  }

  private Runnable prepare(Step each, Program program) {
    return switch (each) {
      case Step.Swap swap -> () -> grid(swap.first()).swap(grid(swap.second()));
      case Step.Launch launch -> {
        var call = new Call(program, launch);
        yield () -> {
          last =
              call.launch(store -> grid(store).buffer(), name -> scalars.getOrDefault(name, 0.0));
          first = first == null ? last : first;
          launch.margins().forEach((store, margin) -> grid(store).written(margin));
        };
      }
      case Step.Renew(Ghosts ghosts, Step.Launch launch) -> {
        Runnable renew = prepare(launch, program);
        Grid grid = grid(ghosts.store());
        yield !ghosts.isSelfContained()
            ? renew
            : () -> {
              if (!grid.holds(ghosts)) {
                renew.run();
                grid.renewed(ghosts);
              }
            };
      }
    };
  }

  private Grid grid(Store store) {
    return grids.get(store.number());
  }

  /**
   * Gives a scalar or a result another value, for the steps that follow. Nothing is recompiled.
   *
   * @throws IllegalArgumentException if the stencil has no scalar or result of this name
   */
  public void set(String name, double value) {
    if (results.containsKey(name)) {
      grid(results.get(name)).fill(value);
    } else if (name.equals(STEP) || scalars.replace(name, value) == null) {
      throw new IllegalArgumentException("this stencil has no scalar '" + name + "'");
    }
  }

  /** Starts one step. See {@link #step(long)}. */
  public void step() {
    step(1);
  }

  /**
   * Starts some steps, and returns without waiting for them. The first call runs the {@code init}
   * statements, even for 0 steps. The step number {@code t} starts at 0 and counts on across calls.
   */
  public void step(long count) {
    if (count < 0) {
      throw new IllegalArgumentException("the number of steps cannot be " + count);
    }
    if (closed) {
      throw new IllegalStateException("the stencil is closed");
    }
    if (!started) {
      init.forEach(Runnable::run);
      started = true;
    }
    for (long i = 0; i < count; i++) {
      step.forEach(Runnable::run);
      scalars.put(STEP, (double) ++steps);
    }
    finish.forEach(Runnable::run);
  }

  /**
   * Runs some steps as {@link #step(long)} does, waits, and returns their time on the device's
   * clock.
   */
  public Duration time(long count) {
    first = null;
    step(count);
    device.finish();
    return first == null || last == null
        ? Duration.ZERO
        : Duration.ofNanos(last.timing().ended() - first.timing().started());
  }

  /**
   * Waits for the steps that have been started, and reads a result's latest value.
   *
   * @throws IllegalArgumentException if the stencil computes no scalar of this name
   */
  public double result(String name) {
    Store store = results.get(name);
    if (store == null) {
      throw new IllegalArgumentException(
          "this stencil has no result '" + name + "'; it has " + results.keySet());
    }
    Buffer cell = grid(store).buffer().slice(store.layout().origin(), 1);
    return store.layout().type() == Scalar.FLOAT ? cell.toFloatArray()[0] : cell.toDoubleArray()[0];
  }

  /** Waits for the steps that have been started, and reads the latest value of every result. */
  public Map<String, Double> results() {
    Map<String, Double> values = new LinkedHashMap<>();
    results.keySet().forEach(name -> values.put(name, result(name)));
    return Collections.unmodifiableMap(values);
  }

  /** The names of the grids that it changes. */
  public List<String> outputs() {
    return outputs.stream().map(Store::name).toList();
  }

  /** The OpenCL C that it runs. A comment on each kernel names its statements and its schedule. */
  public String source() {
    return generated.source();
  }

  /**
   * Writes a C program that goes on from the present state on any OpenCL driver: {@code
   * kernels.cl}, {@code launcher.c}, {@code launcher.h}, and a {@code .npy} file for each grid that
   * is not all zeros. The folder is created if need be.
   *
   * @param count the steps that the program runs, unless its command line says otherwise
   */
  public void emit(Path folder, long count) throws IOException {
    Files.createDirectories(folder);
    Map<Store, String> files = new HashMap<>();
    for (Store store : generated.stores()) {
      if (store.role() != Store.Role.SCRATCH
          && grid(store).find(value -> Double.compare(value, 0) != 0).isPresent()) {
        // The number keeps u and U apart where a file system would not.
        String name = "initial-" + store.number() + "-" + Code.identifier(store.name()) + ".npy";
        Npy.write(folder.resolve(name), grid(store).read());
        files.put(store, name);
      }
    }
    String launcher =
        new Launcher(generated, outputs, new Launcher.Start(scalars, files, started, count))
            .write();
    OutputFile.write(
        folder.resolve("kernels.cl"), out -> out.write(source().getBytes(StandardCharsets.UTF_8)));
    OutputFile.write(
        folder.resolve("launcher.c"), out -> out.write(launcher.getBytes(StandardCharsets.UTF_8)));
    OutputFile.write(folder.resolve(Launcher.HEADER), out -> out.write(Launcher.header()));
  }

  /** Frees its temporaries and results. The grids stay open. */
  @Override
  public void close() {
    closed = true;
    owned.forEach(Grid::close);
  }
}
