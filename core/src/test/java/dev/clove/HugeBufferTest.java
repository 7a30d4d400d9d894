package dev.clove;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.clove.TestDevices.Target;
import org.junit.jupiter.api.Test;

class HugeBufferTest {
  private static final long BYTES = (9L << 30) + 12;

  @Test
  void aGpuClearsAndFillsPastTwoToThe31Elements() {
    Device device = Target.GPU.shared();
    assumeTrue(device.info().maxBufferBytes() >= BYTES, "the GPU has too little memory");
    try (Buffer bytes = device.buffer(Scalar.CHAR, BYTES)) {
      Buffer tail = bytes.slice(BYTES - 3, 3);
      assertThat(tail.toByteArray()).containsExactly(0, 0, 0);
      bytes.fill(7);
      tail.slice(1, 1).fill(9);
      assertThat(tail.toByteArray()).containsExactly(7, 9, 7);
      assertThat(bytes.slice((1L << 30) - 1, 2).toByteArray()).containsExactly(7, 7);
    }
  }
}
