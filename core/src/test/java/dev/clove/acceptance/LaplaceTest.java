package dev.clove.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.clove.Buffer;
import dev.clove.Device;
import dev.clove.Kernel;
import dev.clove.Range;
import dev.clove.Scalar;
import dev.clove.TestDevices;
import dev.clove.TestDevices.Target;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LaplaceTest {
  private static final int SIDE = 514;
  private static final int PLANE = SIDE * SIDE;

  /** The kernel's ids run through one slab of eight planes after another. */
  private static final int SLAB_PLANES = 8;

  private static final long SLAB_ITEMS = SLAB_PLANES * 512 * 512;

  /** The first slab, one in the middle and the last, which reaches the end of the buffers. */
  private static final List<Integer> SLABS = List.of(0, 37, 63);

  @ParameterizedTest
  @MethodSource(TestDevices.ALL)
  void appliesTheOperatorInsideTheFullGrid(Target target) {
    Device device = target.shared();
    Kernel kernel = SharedKernels.compile(device, "laplace7.cl").kernel();
    long length = (long) SIDE * PLANE;
    assumeTrue(
        device.info().maxBufferBytes() >= 4 * length && device.info().memoryBytes() >= 16 * length,
        "the device has too little memory for two grids of 514 cubed");
    try (var out = device.buffer(Scalar.FLOAT, length);
        var mesh = device.buffer(Scalar.FLOAT, length)) {
      for (int slab : SLABS) {
        float[] values = values(slab);
        withMargins(mesh, slab).write(values);
        Range range = Range.of(SLAB_ITEMS).withOffset(slab * SLAB_ITEMS);
        kernel.launch(slab == SLABS.get(1) ? range : range.withLocal(512), out, mesh);
        assertThat(Arrays.mismatch(withMargins(out, slab).toFloatArray(), laplacian(values)))
            .as("the first wrong index in slab %s", slab)
            .isEqualTo(-1);
      }
    }
  }

  private static Buffer withMargins(Buffer grid, int slab) {
    return grid.slice((long) slab * SLAB_PLANES * PLANE, (SLAB_PLANES + 2L) * PLANE);
  }

  /** Small whole numbers, so that the sum is exact whether or not a device fuses its product. */
  private static float[] values(int slab) {
    var values = new float[(SLAB_PLANES + 2) * PLANE];
    var random = new Random(slab);
    for (int index = 0; index < values.length; index++) {
      values[index] = (float) random.nextInt(-100_000, 100_000);
    }
    return values;
  }

  private static float[] laplacian(float[] values) {
    var result = new float[values.length];
    for (int plane = 1; plane <= SLAB_PLANES; plane++) {
      for (int row = 1; row < SIDE - 1; row++) {
        for (int column = 1; column < SIDE - 1; column++) {
          int at = plane * PLANE + row * SIDE + column;
          for (int stride = 1; stride <= PLANE; stride *= SIDE) {
            result[at] += values[at - stride] - 2 * values[at] + values[at + stride];
          }
        }
      }
    }
    return result;
  }
}
