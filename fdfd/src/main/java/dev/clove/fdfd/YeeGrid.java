package dev.clove.fdfd;

import dev.clove.formats.ElementType;
import dev.clove.formats.HostArray;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.Objects;

/**
 * A Yee grid. Ex sits at (i + ½, j, k) and Hx at (i, j + ½, k + ½), and so on cyclically. An array
 * on it has the shape (3, nx, ny, nz). Axes of one cell give problems in two dimensions, or one.
 *
 * @param x the first axis
 * @param y the second
 * @param z the third
 */
public record YeeGrid(GridAxis x, GridAxis y, GridAxis z) {
  /** Axis 0, 1 or 2. */
  public GridAxis axis(int number) {
    return switch (Objects.checkIndex(number, 3)) {
      case 0 -> x;
      case 1 -> y;
      default -> z;
    };
  }

  /** nx × ny × nz. */
  public long cells() {
    return Math.multiplyExact((long) x.cells() * y.cells(), z.cells());
  }

  /** (3, nx, ny, nz). */
  public long[] shape() {
    return new long[] {3, x.cells(), y.cells(), z.cells()};
  }

  /**
   * The flat index of component 0, 1 or 2 in a cell, for {@link Complex#at} and {@link
   * Complex#store}.
   *
   * @throws IndexOutOfBoundsException if the cell is outside the grid
   */
  public long index(int component, int i, int j, int k) {
    Objects.checkIndex(component, 3);
    Objects.checkIndex(i, x.cells());
    Objects.checkIndex(j, y.cells());
    Objects.checkIndex(k, z.cells());
    return (((long) component * x.cells() + i) * y.cells() + j) * z.cells() + k;
  }

  /** A new field of {@code complex128} zeros. */
  public HostArray zeros() {
    return zeros(Arena.ofAuto());
  }

  /**
   * Reads a field from a {@code .npy} file, such as an earlier solution to start from.
   *
   * @throws IllegalArgumentException naming the file, if it has another shape or is not finite
   */
  public HostArray read(Path file) throws IOException {
    return ArrayFolder.read(file, array -> Checks.array("the field", array, shape()));
  }

  HostArray zeros(Arena arena) {
    return HostArray.zeros(arena, ElementType.COMPLEX128, shape());
  }

  boolean hasBlochPhase() {
    return x.bloch() != 0 || y.bloch() != 0 || z.bloch() != 0;
  }

  @Override
  public String toString() {
    return x.cells() + " x " + y.cells() + " x " + z.cells();
  }
}
