package dev.clove.stencil;

import dev.clove.Buffer;
import dev.clove.Device;
import dev.clove.Scalar;
import dev.clove.formats.ElementType;
import dev.clove.formats.HostArray;
import dev.clove.stencil.bind.Ghosts;
import dev.clove.stencil.bind.Layout;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoublePredicate;
import org.jspecify.annotations.Nullable;

/**
 * An array of 1 to 4 axes that lives on a device, in a padded and aligned layout of its own. Axis 0
 * is the slowest, as in NumPy. Any number of stencils may share a grid, from one thread at a time.
 */
public final class Grid implements AutoCloseable {
  /** Rows pass to and from the device in runs of about this many bytes. */
  private static final long RUN_BYTES = 8 << 20;

  private final Layout layout;
  private Buffer buffer;

  /** The boundary that the ghost cells are known to satisfy. */
  private @Nullable Ghosts holding;

  Grid(Device device, Layout layout) {
    this.layout = layout;
    buffer = device.buffer(layout.type(), layout.length());
  }

  /** A grid of zeros, of {@link Scalar#FLOAT} or {@link Scalar#DOUBLE}. */
  public static Grid zeros(Device device, Scalar type, long... shape) {
    return new Grid(device, Layout.on(device.info(), type, Arrays.stream(shape).boxed().toList()));
  }

  /** A copy of an array of {@code float32} or {@code float64}. */
  public static Grid of(Device device, HostArray values) {
    if (values.type() != ElementType.FLOAT32 && values.type() != ElementType.FLOAT64) {
      throw new IllegalArgumentException("a grid holds float32 or float64, not " + values.type());
    }
    Grid grid =
        zeros(
            device,
            values.type() == ElementType.FLOAT32 ? Scalar.FLOAT : Scalar.DOUBLE,
            values.shape());
    grid.write(values);
    return grid;
  }

  /** The device that holds it. */
  public Device device() {
    return buffer.device();
  }

  /** {@link Scalar#FLOAT} or {@link Scalar#DOUBLE}. */
  public Scalar type() {
    return layout.type();
  }

  /** The length of each axis, ghost cells included. */
  public long[] shape() {
    return layout.shape().stream().mapToLong(extent -> extent).toArray();
  }

  /** Waits for the steps that have been started, and copies the grid to the host. */
  public HostArray read() {
    HostArray values = HostArray.zeros(elementType(), shape());
    visitRows(false, (row, cells) -> values.data().asSlice(row * cells.byteSize()).copyFrom(cells));
    return values;
  }

  /** Replaces every cell from an array of the same shape, which is converted by value. */
  public void write(HostArray values) {
    if (!Arrays.equals(values.shape(), shape())) {
      throw new IllegalArgumentException("a grid of " + layout + " cannot take " + values);
    }
    holding = null;
    MemorySegment data = values.convert(elementType()).data();
    visitRows(
        true,
        (row, cells) -> cells.copyFrom(data.asSlice(row * cells.byteSize(), cells.byteSize())));
  }

  /** Sets every cell, in order with the steps that have been started. */
  public void fill(double value) {
    holding = null;
    buffer.fill(value);
  }

  private ElementType elementType() {
    return type() == Scalar.FLOAT ? ElementType.FLOAT32 : ElementType.FLOAT64;
  }

  /**
   * Waits for the steps that have been started, and gives the indices of the first NaN or infinity.
   */
  public Optional<List<Long>> findNonFinite() {
    return find(value -> !Double.isFinite(value));
  }

  Optional<List<Long>> find(DoublePredicate wanted) {
    long length = layout.shape().getLast();
    boolean floats = type() == Scalar.FLOAT;
    List<Long> found = new ArrayList<>();
    visitRows(
        false,
        (row, cells) -> {
          for (long x = 0; x < length && found.isEmpty(); x++) {
            if (wanted.test(
                floats
                    ? cells.getAtIndex(ValueLayout.JAVA_FLOAT, x)
                    : cells.getAtIndex(ValueLayout.JAVA_DOUBLE, x))) {
              found.addAll(layout.indices(row * length + x));
            }
          }
        });
    return found.isEmpty() ? Optional.empty() : Optional.of(List.copyOf(found));
  }

  private interface RowVisitor {
    void visit(long row, MemorySegment cells);
  }

  /** Shows each row on the host, to be read or else to be filled. */
  private void visitRows(boolean filling, RowVisitor visitor) {
    long size = type().bytes();
    long length = layout.shape().getLast();
    long rows = layout.cells() / length;
    long each = Math.max(1, RUN_BYTES / (length * size));
    try (Arena arena = Arena.ofShared()) {
      MemorySegment staging = MemorySegment.NULL;
      for (long first = 0; first < rows; first += each) {
        long end = Math.min(rows, first + each);
        long start = layout.rowStart(first);
        Buffer run = buffer.slice(start, layout.rowStart(end - 1) + length - start);
        if (staging.byteSize() < run.bytes()) {
          staging = arena.allocate(run.bytes(), size);
        }
        MemorySegment padded = staging.asSlice(0, run.bytes());
        if (!filling) {
          run.read(padded);
        }
        for (long row = first; row < end; row++) {
          visitor.visit(row, padded.asSlice((layout.rowStart(row) - start) * size, length * size));
        }
        if (filling) {
          run.write(padded);
        }
      }
    }
  }

  Layout layout() {
    return layout;
  }

  Buffer buffer() {
    return buffer;
  }

  void swap(Grid other) {
    Buffer ownBuffer = buffer;
    Ghosts ownGhosts = holding;
    buffer = other.buffer;
    holding = other.holding;
    other.buffer = ownBuffer;
    other.holding = ownGhosts;
  }

  /** Whether the ghost cells are known to satisfy a boundary, which may be another stencil's. */
  boolean holds(Ghosts ghosts) {
    return holding != null
        && holding.precision() == ghosts.precision()
        && holding.sides().equals(ghosts.sides());
  }

  /** Notes that the ghost cells satisfy a boundary that depends on this grid alone. */
  void renewed(Ghosts ghosts) {
    holding = ghosts;
  }

  /** Notes a write that keeps {@code margin} cells from every face. */
  void written(long margin) {
    if (holding != null && !holding.survives(margin)) {
      holding = null;
    }
  }

  /** Waits for the steps that use the grid, and frees it. */
  @Override
  public void close() {
    buffer.close();
  }

  /** The type and the shape, such as {@code float[514, 514]}. */
  @Override
  public String toString() {
    return layout.toString();
  }
}
