package dev.clove.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.Device;
import dev.clove.Kernel;
import dev.clove.Range;
import dev.clove.Scalar;
import dev.clove.TestDevices;
import dev.clove.TestDevices.Target;
import java.util.List;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@MethodSource(TestDevices.ALL)
record CheckerboardTest(Target target) {
  private static final float[] EVEN = {0.1f, 0.2f, 0.3f, 1};
  private static final float[] ODD = {-1, 2, 0.75f, 0.5f};

  /** A region of a board of squares, whose corner is shifted. */
  private record Board(Range region, int squareWidth, int squareHeight, int shiftX, int shiftY) {
    float[] pixels() {
      int width = (int) region.global(0);
      var pixels = new float[4 * width * (int) region.global(1)];
      for (int pixel = 0; pixel < pixels.length / 4; pixel++) {
        long column = Math.floorDiv(region.offset(0) + pixel % width - shiftX, squareWidth);
        long row = Math.floorDiv(region.offset(1) + pixel / width - shiftY, squareHeight);
        System.arraycopy((column + row) % 2 == 0 ? EVEN : ODD, 0, pixels, 4 * pixel, 4);
      }
      return pixels;
    }
  }

  private static final List<Board> BOARDS =
      List.of(
          new Board(Range.of(64, 8), 16, 4, 0, 0),
          new Board(Range.of(1, 1), 1, 1, 1, 0),
          new Board(Range.of(67, 23), 5, 3, 40, 11),
          new Board(Range.of(37, 19).withOffset(1001, 77), 7, 2, -13, 90),
          new Board(Range.of(30, 9).withLocal(10, 3).withOffset(3, 5), 4, 4, 1_000_000, 7),
          new Board(Range.of(45, 7).withOffset(-100, -9), 6, 2, 3, -2));

  @ParameterizedTest
  @ValueSource(strings = {"checkerboard.cl", "checkerboard.cl.h"})
  void paintsSquaresOnBothSidesOfTheOrigin(String file) {
    Device device = target.shared();
    Kernel kernel = SharedKernels.compile(device, file).kernel();
    for (Board board : BOARDS) {
      float[] expected = board.pixels();
      try (var out = device.buffer(Scalar.FLOAT, expected.length)) {
        kernel.launch(
            board.region(),
            out,
            EVEN,
            ODD,
            board.squareWidth(),
            board.squareHeight(),
            board.shiftX(),
            board.shiftY());
        assertThat(out.toFloatArray()).as("%s", board).isEqualTo(expected);
      }
    }
  }
}
