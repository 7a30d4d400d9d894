package dev.clove.bench;

import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * A stencil to time, and what its first step must leave in the last of its grids.
 *
 * @param radius the ghost cells at each end of an axis
 */
record StencilCase(
    String name,
    int radius,
    int bytesPerPoint,
    List<String> grids,
    String text,
    ToDoubleFunction<Cell> expected)
    implements Benchmark {
  /** The second derivative to eighth order, from the centre outwards. */
  private static final double[] EIGHTH_ORDER = {
    -205 / 72.0, 8 / 5.0, -1 / 5.0, 8 / 315.0, -1 / 560.0
  };

  /** The 27-point Laplacian, by the number of axes on which a cell is off the centre. */
  private static final double[] COMPACT = {-128 / 30.0, 14 / 30.0, 3 / 30.0, 1 / 30.0};

  static final List<StencilCase> ALL =
      List.of(
          new StencilCase(
              Stencils.SEVEN_POINT,
              1,
              8,
              List.of("u", "out"),
              """
              out[i=1:-1, j=1:-1, k=1:-1] = (u[i-1,j,k] + u[i+1,j,k] + u[i,j-1,k] + u[i,j+1,k]
                  + u[i,j,k-1] + u[i,j,k+1] - 6*u[i,j,k])
              """,
              cell -> cell.around("u", 1) - 6 * cell.start("u")),
          new StencilCase(
              "jacobi",
              1,
              12,
              List.of("f", "v", "u"),
              """
              v[i=1:-1, j=1:-1, k=1:-1] = (u[i-1,j,k] + u[i+1,j,k] + u[i,j-1,k] + u[i,j+1,k]
                  + u[i,j,k-1] + u[i,j,k+1] + 0.01*f[i,j,k]) * (1/6)
              swap u, v
              """,
              cell -> (cell.around("u", 1) + 0.01 * cell.start("f")) / 6),
          // Each of the two colours reads every cache line of five grids, and writes those of one.
          new StencilCase(
              "red-black",
              1,
              48,
              List.of("f", "b0", "b1", "b2", "u"),
              colour(
                      "1:-1:2, 1:-1:2, 1:-1:2 | 1:-1:2, 2:-1:2, 2:-1:2 | 2:-1:2, 1:-1:2, 2:-1:2 | 2:-1:2, 2:-1:2, 1:-1:2")
                  + colour(
                      "1:-1:2, 1:-1:2, 2:-1:2 | 1:-1:2, 2:-1:2, 1:-1:2 | 2:-1:2, 1:-1:2, 1:-1:2 | 2:-1:2, 2:-1:2, 2:-1:2"),
              StencilCase::relaxed),
          new StencilCase(
              "27-point",
              1,
              8,
              List.of("u", "out"),
              """
              out[i=1:-1, j=1:-1, k=1:-1] = (-128/30 * u[i,j,k]
                  + 14/30 * (u[i-1,j,k] + u[i+1,j,k] + u[i,j-1,k] + u[i,j+1,k] + u[i,j,k-1] + u[i,j,k+1])
                  + 3/30 * (u[i-1,j-1,k] + u[i-1,j+1,k] + u[i+1,j-1,k] + u[i+1,j+1,k]
                      + u[i-1,j,k-1] + u[i-1,j,k+1] + u[i+1,j,k-1] + u[i+1,j,k+1]
                      + u[i,j-1,k-1] + u[i,j-1,k+1] + u[i,j+1,k-1] + u[i,j+1,k+1])
                  + 1/30 * (u[i-1,j-1,k-1] + u[i-1,j-1,k+1] + u[i-1,j+1,k-1] + u[i-1,j+1,k+1]
                      + u[i+1,j-1,k-1] + u[i+1,j-1,k+1] + u[i+1,j+1,k-1] + u[i+1,j+1,k+1]))
              """,
              StencilCase::compact),
          new StencilCase(
              "radius-4",
              4,
              8,
              List.of("u", "out"),
              """
              out[i=4:-4, j=4:-4, k=4:-4] = (-205/24 * u[i,j,k]
                  + 8/5 * (u[i-1,j,k] + u[i+1,j,k] + u[i,j-1,k] + u[i,j+1,k] + u[i,j,k-1] + u[i,j,k+1])
                  - 1/5 * (u[i-2,j,k] + u[i+2,j,k] + u[i,j-2,k] + u[i,j+2,k] + u[i,j,k-2] + u[i,j,k+2])
                  + 8/315 * (u[i-3,j,k] + u[i+3,j,k] + u[i,j-3,k] + u[i,j+3,k] + u[i,j,k-3] + u[i,j,k+3])
                  - 1/560 * (u[i-4,j,k] + u[i+4,j,k] + u[i,j-4,k] + u[i,j+4,k] + u[i,j,k-4] + u[i,j,k+4]))
              """,
              StencilCase::eighthOrder));

  /** Gauss-Seidel on -div(b grad u) = f, where b0, b1 and b2 lie on a cell's lower faces. */
  private static String colour(String boxes) {
    return """
        u[%s] = (f[i,j,k] + b0[i,j,k]*u[i-1,j,k] + b0[i+1,j,k]*u[i+1,j,k]
            + b1[i,j,k]*u[i,j-1,k] + b1[i,j+1,k]*u[i,j+1,k]
            + b2[i,j,k]*u[i,j,k-1] + b2[i,j,k+1]*u[i,j,k+1]
            ) / (b0[i,j,k] + b0[i+1,j,k] + b1[i,j,k] + b1[i,j+1,k] + b2[i,j,k] + b2[i,j,k+1])
        """
        .formatted(boxes.replaceAll("(\\S+,) (\\S+,) ", "i=$1 j=$2 k="));
  }

  private static double relaxed(Cell cell) {
    boolean black = (cell.i() + cell.j() + cell.k()) % 2 == 0;
    double sum = cell.start("f");
    double diagonal = 0;
    for (int axis = 0; axis < 3; axis++) {
      for (int side = -1; side <= 1; side += 2) {
        Cell next = cell.moved(axis, side);
        double face = (side < 0 ? cell : next).start("b" + axis);
        sum += face * (black && next.isInside() ? relaxed(next) : next.start("u"));
        diagonal += face;
      }
    }
    return sum / diagonal;
  }

  private static double compact(Cell cell) {
    double sum = 0;
    for (int i = -1; i <= 1; i++) {
      for (int j = -1; j <= 1; j++) {
        for (int k = -1; k <= 1; k++) {
          sum +=
              COMPACT[i * i + j * j + k * k] * cell.moved(0, i).moved(1, j).moved(2, k).start("u");
        }
      }
    }
    return sum;
  }

  private static double eighthOrder(Cell cell) {
    double sum = 3 * EIGHTH_ORDER[0] * cell.start("u");
    for (int distance = 1; distance < EIGHTH_ORDER.length; distance++) {
      sum += EIGHTH_ORDER[distance] * cell.around("u", distance);
    }
    return sum;
  }
}
