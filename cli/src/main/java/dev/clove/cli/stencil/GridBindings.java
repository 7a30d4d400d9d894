package dev.clove.cli.stencil;

import dev.clove.Device;
import dev.clove.DeviceChoice;
import dev.clove.Scalar;
import dev.clove.cli.values.HostTypes;
import dev.clove.cli.values.Shapes;
import dev.clove.formats.ElementType;
import dev.clove.formats.HostArray;
import dev.clove.formats.Npy;
import dev.clove.formats.Pictures;
import dev.clove.stencil.Grid;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** A stencil's numbers, and the arrays that become its grids on a device. */
final class GridBindings extends GridWords {
  private final Map<String, Function<Device, Grid>> grids = new LinkedHashMap<>();
  private final Map<String, Object> values = new LinkedHashMap<>();
  private final Arena arena;
  private boolean doubles;
  private long bytes;

  /** Reads the files into {@code arena}, so that a device can be chosen for what they hold. */
  GridBindings(Arena arena) {
    this.arena = arena;
  }

  @Override
  protected void newGrid(String name, Scalar type, long[] shape, boolean random) {
    needs(type, shape);
    grids.put(
        name,
        device -> {
          Grid grid = Grid.zeros(device, type, shape);
          if (random) {
            HostArray cells = HostArray.zeros(arena, HostTypes.of(type), shape);
            HostTypes.fillRandom(cells.data(), type, name);
            grid.write(cells);
          }
          return grid;
        });
  }

  @Override
  protected void array(String name, HostArray array) {
    if (array.shape().length == 0) {
      values.put(name, array.getDouble(0));
      return;
    }
    needs(array.type() == ElementType.FLOAT64 ? Scalar.DOUBLE : Scalar.FLOAT, array.shape());
    grids.put(name, device -> Grid.of(device, array));
  }

  @Override
  protected void npy(String name, Path file, Consumer<String> notes) throws IOException {
    array(name, widen(Npy.read(file, arena), file, notes));
  }

  @Override
  protected void picture(String name, Path file) throws IOException {
    array(name, Pictures.readLinear(file, arena));
  }

  private void needs(Scalar type, long[] shape) {
    doubles |= type == Scalar.DOUBLE;
    bytes = (long) (bytes + (double) Shapes.count(shape) * type.bytes());
  }

  DeviceChoice narrow(DeviceChoice choice) {
    return (doubles ? choice.needingDoubles() : choice).needingMemory(bytes);
  }

  /** Copies the arrays to a device, and returns every name's grid or number. */
  Map<String, Object> place(Device device) {
    grids.forEach(
        (name, maker) -> {
          try {
            values.put(name, maker.apply(device));
          } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("'" + name + "': " + e.getMessage(), e);
          }
        });
    return values;
  }
}
