package dev.clove.cli.stencil;

import dev.clove.Device;
import dev.clove.cli.shell.Timings;
import dev.clove.cli.values.HostTypes;
import dev.clove.formats.ElementType;
import dev.clove.formats.HostArray;
import dev.clove.stencil.CompiledStencil;
import dev.clove.stencil.Grid;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A stencil on a device of this process, which closes with it. */
final class DeviceRun implements StencilRun {
  final CompiledStencil compiled;
  private final Device device;
  private final Map<String, Grid> grids = new HashMap<>();

  DeviceRun(Device device, Map<String, Object> values, CompiledStencil compiled) {
    this.device = device;
    this.compiled = compiled;
    values.forEach(
        (name, value) -> {
          if (value instanceof Grid grid) {
            grids.put(name, grid);
          }
        });
  }

  private Grid grid(String name) {
    return Objects.requireNonNull(grids.get(name));
  }

  @Override
  public String place() {
    return device.info().id();
  }

  @Override
  public Set<String> grids() {
    return grids.keySet();
  }

  @Override
  public ElementType type(String grid) {
    return HostTypes.of(grid(grid).type());
  }

  @Override
  public long[] shape(String grid) {
    return grid(grid).shape();
  }

  @Override
  public List<String> outputs() {
    return compiled.outputs();
  }

  @Override
  public void step(long count) {
    compiled.time(count);
  }

  @Override
  public Map<String, Double> results() {
    return compiled.results();
  }

  @Override
  public Optional<List<Long>> findNonFinite(String grid) {
    return grid(grid).findNonFinite();
  }

  @Override
  public Iterator<HostArray> read(String grid) {
    return Stream.of(grid(grid).read()).iterator();
  }

  @Override
  public Timings time(int runs, long steps) {
    return Timings.measure(runs, device, () -> compiled.time(steps));
  }

  @Override
  public void close() {
    device.close();
  }
}
