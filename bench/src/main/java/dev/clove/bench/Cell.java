package dev.clove.bench;

/**
 * A cell of a cube, with the values that grids start with. They look random, and device and host
 * both compute them exactly, so no input has to be copied.
 *
 * @param extent the cube's cells along each axis, ghost cells included
 */
record Cell(int i, int j, int k, int extent) {
  /** The statement that gives a grid the values of {@link #start}. */
  static String filling(String grid) {
    return "%s[i=:, j=:, k=:] = ((i*j + 2*j*k + 3*k*i + %s) %% 251 + 1) / 256\n"
        .formatted(grid, seed(grid));
  }

  private static int seed(String grid) {
    return Math.floorMod(37 * grid.hashCode(), 251);
  }

  double start(String grid) {
    return ((i * j + 2 * j * k + 3 * k * i + seed(grid)) % 251 + 1) / 256.0;
  }

  /** The sum of the six cells at a distance along the axes. */
  double around(String grid, int distance) {
    double sum = 0;
    for (int axis = 0; axis < 3; axis++) {
      sum += moved(axis, -distance).start(grid) + moved(axis, distance).start(grid);
    }
    return sum;
  }

  Cell moved(int axis, int by) {
    return new Cell(axis == 0 ? i + by : i, axis == 1 ? j + by : j, axis == 2 ? k + by : k, extent);
  }

  /** Whether it lies on none of the cube's faces. */
  boolean isInside() {
    return Math.min(i, Math.min(j, k)) > 0 && Math.max(i, Math.max(j, k)) < extent - 1;
  }

  long offset() {
    return ((long) i * extent + j) * extent + k;
  }
}
