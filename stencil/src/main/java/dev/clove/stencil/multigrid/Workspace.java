package dev.clove.stencil.multigrid;

import dev.clove.Device;
import dev.clove.Scalar;
import dev.clove.stencil.CompiledStencil;
import dev.clove.stencil.Grid;
import dev.clove.stencil.Schedule;
import dev.clove.stencil.Statement;
import dev.clove.stencil.Stencil;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Owns a solver's grids and stencils. */
final class Workspace implements AutoCloseable {
  private final Device device;
  private final Scalar type;
  private final Schedule schedule;
  private final List<Runnable> closers = new ArrayList<>();

  Workspace(Device device, Scalar type, Schedule schedule) {
    this.device = device;
    this.type = type;
    this.schedule = schedule;
  }

  /** Another one, for what is not needed as long. */
  Workspace temporary() {
    return new Workspace(device, type, schedule);
  }

  Grid grid(Mesh mesh) {
    Grid grid = Grid.zeros(device, type, mesh.shape());
    closers.add(grid::close);
    return grid;
  }

  /** A stencil that is compiled when it is first used, since no solve uses them all. */
  Supplier<CompiledStencil> stencil(
      Map<String, ?> bindings, Supplier<List<List<Statement>>> groups) {
    return new Supplier<>() {
      private @Nullable CompiledStencil compiled;

      @Override
      public CompiledStencil get() {
        if (compiled == null) {
          compiled =
              Stencil.of(groups.get().stream().flatMap(List::stream).toList())
                  .compile(bindings, schedule);
          closers.add(compiled::close);
        }
        return compiled;
      }
    };
  }

  /** Runs statements once. */
  CompiledStencil run(Map<String, ?> bindings, List<List<Statement>> groups) {
    CompiledStencil stencil = stencil(bindings, () -> groups).get();
    stencil.step();
    return stencil;
  }

  @Override
  public void close() {
    closers.forEach(Runnable::run);
    closers.clear();
  }
}
