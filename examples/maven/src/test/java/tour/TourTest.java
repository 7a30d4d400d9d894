package tour;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.clove.Device;
import org.junit.jupiter.api.Test;

class TourTest {
  /** On this device, a race or a bad access would throw. */
  @Test
  void theKernelDoubles() {
    try (var device = Device.open("check")) {
      assertArrayEquals(new float[] {2, -6}, Tour.doubled(device, 1, -3));
    }
  }
}
