package dev.clove.stencil;

import dev.clove.Buffer;
import dev.clove.Device;
import dev.clove.Program;
import dev.clove.Scalar;
import dev.clove.Source;
import dev.clove.stencil.bind.Ghosts;
import dev.clove.stencil.bind.Store;
import dev.clove.stencil.bind.Value;
import dev.clove.stencil.generate.Generated;
import dev.clove.stencil.generate.Step;
import dev.clove.stencil.generate.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A stencil's kernels, bound to their grids. Steps are queued on the device's default queue, in
 * order with those of other stencils, and nothing comes back to the host until a grid or a result
 * is read. Use it from one thread at a time.
 */
public final class CompiledStencil implements AutoCloseable {
  private static final String STEP = Value.Parameter.STEP.name();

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

  CompiledStencil(Bindings bindings, Schedule schedule, Target target) {
    Device device = bindings.device();
    generated =
        Generated.of(
            bindings.stencil(),
            bindings.stores(),
            target,
            sweep -> schedule.choose(sweep, bindings, target));
    scalars = new HashMap<>(bindings.scalars());
    scalars.put(STEP, 0.0);
    outputs =
        Stream.concat(
                bindings.stencil().actions().stream().flatMap(action -> action.writes().stream()),
                bindings.stencil().boundaries().stream().map(Ghosts::store))
            .filter(store -> store.role() == Store.Role.GRID)
            .distinct()
            .toList();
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
                          : allocate(device, store)));
    } catch (RuntimeException e) {
      owned.forEach(Grid::close);
      throw e;
    }
    init = prepare(generated.init(), program);
    step = prepare(generated.step(), program);
    finish = prepare(generated.finish(), program);
  }

  private Grid allocate(Device device, Store store) {
    var grid = new Grid(device, store.layout());
    owned.add(grid);
    if (store.role() == Store.Role.RESULT) {
      results.put(store.name(), store);
      Double first = scalars.remove(store.name());
      if (first != null) {
        grid.fill(first);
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
          call.launch(store -> grid(store).buffer(), name -> scalars.getOrDefault(name, 0.0));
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

  /** Gives a scalar or a result another value, for the steps that follow. Nothing is recompiled. */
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

  /** Waits for the steps that have been started, and reads a result's latest value. */
  public double result(String name) {
    Store store = results.get(name);
    if (store == null) {
      throw new IllegalArgumentException(
          "this stencil has no result '" + name + "'; it has " + results());
    }
    Buffer cell = grid(store).buffer().slice(store.layout().origin(), 1);
    return store.layout().type() == Scalar.FLOAT ? cell.toFloatArray()[0] : cell.toDoubleArray()[0];
  }

  /** The names of the scalars that it computes. */
  public List<String> results() {
    return List.copyOf(results.keySet());
  }

  /** The names of the grids that it changes. */
  public List<String> outputs() {
    return outputs.stream().map(Store::name).toList();
  }

  /** The OpenCL C that it runs. A comment on each kernel names its statements and its schedule. */
  public String source() {
    return generated.source();
  }

  /** Frees its temporaries and results. The grids stay open. */
  @Override
  public void close() {
    closed = true;
    owned.forEach(Grid::close);
  }
}
