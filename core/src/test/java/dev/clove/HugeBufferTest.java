package dev.clove;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.clove.TestDevices.Target;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class HugeBufferTest {
  private static final long BYTES = (9L << 30) + 12;

  @Tag("slow")
  @ParameterizedTest
  @MethodSource(TestDevices.CPU)
  void aKernelReachesPastFourGigabytes(Target target) {
    long length = (1L << 32) + 4096;
    Device device = target.shared();
    assumeTrue(device.info().maxBufferBytes() >= 2 * length, "the machine has too little memory");
    String text =
        "kernel void mark(global uchar *x) { size_t i = get_global_id(0); x[i] += i % 251 + (i >> 32); }";
    Kernel mark = device.compile(Source.of(text)).kernel();
    try (Buffer bytes = device.buffer(Scalar.UCHAR, length)) {
      bytes.fill(1);
      for (long edge : new long[] {1L << 31, 1L << 32}) {
        mark.launch(Range.of(8192).withOffset(edge - 4096), bytes);
        byte[] found = bytes.slice(edge - 4096, 8192).toByteArray();
        for (int i = 0; i < found.length; i++) {
          long at = edge - 4096 + i;
          assertThat(found[i]).isEqualTo((byte) (1 + at % 251 + (at >> 32)));
        }
      }
      assertThat(bytes.slice(0, 4096).toByteArray()).containsOnly(1);
      mark.launch(Range.of(1).withOffset(length), bytes);
      assertThatThrownBy(device::finish).hasMessageContaining("at index " + length);
    }
  }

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
