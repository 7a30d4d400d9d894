package dev.clove.fdfd.sweep;

import dev.clove.DeviceInfo;
import dev.clove.fdfd.Solver;
import dev.clove.fdfd.YeeGrid;
import dev.clove.fdfd.internal.Host;
import dev.clove.fdfd.scene.Port;
import dev.clove.fdfd.scene.SceneException;
import dev.clove.fdfd.yee.Face;
import dev.clove.fdfd.yee.Layout;
import java.util.Comparator;
import java.util.Optional;

/** The memory that a scene takes, known from its layout alone. */
final class Footprint {
  /** Off the heap: ε, J, E, H, a guess and two masks. */
  private static final int ARRAY_BYTES_PER_CELL = 5 * 3 * 16 + 2 * 3;

  /** The number of the mixture at each component of E, and at the centre. */
  private static final int RASTER_BYTES_PER_CELL = 4 * Integer.BYTES;

  private static final int PICTURE_BYTES_PER_NODE = 64;

  private final Layout layout;
  private final YeeGrid grid;
  private final String name;

  Footprint(Layout layout) {
    this.layout = layout;
    grid = layout.outline();
    name = "a grid of " + grid + " cells";
    if (grid.cells() > Integer.MAX_VALUE) {
      throw new SceneException(
          "%s needs over %s GiB of memory; a scene has fewer than 2^31 cells"
              .formatted(name, (long) (grid.cells() * 0x1p-30 * ARRAY_BYTES_PER_CELL)));
    }
  }

  YeeGrid grid() {
    return grid;
  }

  long onDevice() {
    return Solver.bytesNeeded(grid, layout.mesh().hasMagneticWall());
  }

  long onHost() {
    return grid.cells() * ARRAY_BYTES_PER_CELL + heapOfGrid() + heapOfModes();
  }

  void require(DeviceInfo device) {
    Host.requireMemory(name, onHost(), device, onDevice());
    Solver.requireMemory(device, grid, layout.mesh().hasMagneticWall());
    requireHeap();
  }

  void requireHeap() {
    Host.requireHeap(name, heapOfGrid());
    widestPort()
        .ifPresent(
            port ->
                Host.requireHeap(
                    "the mode of port '%s', in a window of %s x %s cells,"
                        .formatted(
                            port.name(), layout.face(port).length(), layout.face(port).breadth()),
                    heapOfGrid() + heapOfModes()));
  }

  private long heapOfGrid() {
    long x = grid.x().cells();
    long y = grid.y().cells();
    long z = grid.z().cells();
    return grid.cells() * RASTER_BYTES_PER_CELL + (x * y + y * z + z * x) * PICTURE_BYTES_PER_NODE;
  }

  /** One cross-section is factorised at a time. */
  private long heapOfModes() {
    return widestPort().map(this::heapOfMode).orElse(0L);
  }

  private Optional<Port> widestPort() {
    return layout.scene().ports().stream().max(Comparator.comparingLong(this::heapOfMode));
  }

  /**
   * Nested dissection leaves 31/4 log₂ n entries a cell in L and in U, for a side of n; each is 2 ×
   * 2 complex numbers. The matrix and the Arnoldi basis come on top.
   */
  private long heapOfMode(Port port) {
    Face face = layout.face(port);
    double perCell = Math.max(4000, 1500 + 1000 * Math.log(face.breadth()) / Math.log(2));
    return (long) (perCell * face.breadth() * face.length());
  }
}
