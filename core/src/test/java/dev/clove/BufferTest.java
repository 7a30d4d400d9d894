package dev.clove;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.clove.TestDevices.Target;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource(TestDevices.ALL)
class BufferTest {
  private final Target target;
  private Device device;

  BufferTest(Target target) {
    this.target = target;
  }

  @BeforeEach
  void open() {
    device = target.shared();
  }

  private Kernel increment() {
    return device
        .compile(Source.of("kernel void f(global int *x) { x[get_global_id(0)]++; }"))
        .kernel();
  }

  @Test
  void isZeroWhenNewEvenInReusedMemory() {
    for (int round = 0; round < 3; round++) {
      try (var buffer = device.buffer(Scalar.UCHAR, 1001)) {
        assertThat(buffer.toByteArray()).hasSize(1001).containsOnly(0);
        buffer.fill(255);
      }
    }
  }

  @Test
  void returnsEachKindOfArray() {
    assertThat(device.buffer(new byte[] {1, -2, 3}).toByteArray()).containsExactly(1, -2, 3);
    assertThat(device.buffer(new short[] {1, -2}).toShortArray()).containsExactly(1, -2);
    assertThat(device.buffer(new int[] {1, -2}).toIntArray()).containsExactly(1, -2);
    assertThat(device.buffer(new long[] {1L << 60}).toLongArray()).containsExactly(1L << 60);
    assertThat(device.buffer(new float[] {1.5f}).toFloatArray()).containsExactly(1.5f);
    assertThat(device.buffer(new double[] {0.1}).toDoubleArray()).containsExactly(0.1);
  }

  @Test
  void takesEachKindOfArray() {
    try (var buffer = device.buffer(DataType.Opaque.VOID, 8)) {
      buffer.write(new short[] {1, 0, 2, 0});
      assertThat(buffer.toIntArray()).containsExactly(1, 2);
      buffer.write(new long[] {3L << 32});
      assertThat(buffer.toIntArray()).containsExactly(0, 3);
      buffer.write(new float[] {1, 0});
      assertThat(buffer.toIntArray()).containsExactly(0x3f800000, 0);
      buffer.write(new double[] {1});
      assertThat(buffer.toIntArray()).containsExactly(0, 0x3ff00000);
    }
  }

  @Test
  void movesLargeArraysAndNativeMemory() {
    int[] values = IntStream.range(0, 2_500_003).toArray();
    try (var buffer = device.buffer(values);
        var arena = Arena.ofConfined()) {
      MemorySegment memory = arena.allocate(JAVA_INT, values.length);
      buffer.read(memory);
      assertThat(memory.mismatch(MemorySegment.ofArray(values))).isEqualTo(-1);
      memory.set(JAVA_INT, 4, -1);
      values[1] = -1;
      buffer.write(memory);
      assertThat(buffer.toIntArray()).isEqualTo(values);
    }
  }

  @Test
  void mayBeEmpty() {
    try (var empty = device.buffer(new float[0])) {
      empty.fill(1f);
      empty.copyTo(empty).await();
      assertThat(empty.toFloatArray()).isEmpty();
    }
  }

  @Test
  void readsWritesAndFillsSlicesAnywhere() {
    try (var buffer = device.buffer(Scalar.INT, 7)) {
      buffer.slice(1, 5).slice(2, 2).write(new int[] {8, 9});
      buffer.slice(5, 1).fill(-4);
      assertThat(buffer.toIntArray()).containsExactly(0, 0, 0, 8, 9, -4, 0);
      assertThat(buffer.slice(4, 2).toIntArray()).containsExactly(9, -4);
      assertThatThrownBy(() -> buffer.slice(5, 3))
          .isInstanceOf(IndexOutOfBoundsException.class)
          .hasMessage("a slice of 3 elements from index 5 is outside a buffer of 7 int");
    }
  }

  @Test
  void fillsWithPatternsOfAnySizeAndOffset() {
    try (var buffer = device.buffer(Scalar.INT, 17)) {
      buffer.slice(1, 15).as(new DataType.Array(Scalar.INT, 3)).fill(List.of(1, 2, 3));
      assertThat(buffer.toIntArray())
          .containsExactly(0, 1, 2, 3, 1, 2, 3, 1, 2, 3, 1, 2, 3, 1, 2, 3, 0);
      buffer.slice(1, 4).as(Scalar.INT.vector(2)).fill(new int[] {7, 8});
      buffer.slice(5, 4).as(Scalar.INT.vector(4)).fill(5);
      assertThat(buffer.slice(0, 10).toIntArray()).containsExactly(0, 7, 8, 7, 8, 5, 5, 5, 5, 3);
    }
  }

  @Test
  void fillsPastItsFirstBlock() {
    try (var buffer = device.buffer(new DataType.Array(Scalar.INT, 3), 50_001)) {
      buffer.fill(List.of(0, 1, 2));
      assertThat(buffer.toIntArray())
          .isEqualTo(IntStream.range(0, 150_003).map(index -> index % 3).toArray());
    }
  }

  @Test
  void copiesBetweenOverlappingSlices() {
    try (var buffer = device.buffer(new int[] {1, 2, 3, 4, 5})) {
      buffer.slice(0, 4).copyTo(buffer.slice(1, 4));
      assertThat(buffer.toIntArray()).containsExactly(1, 1, 2, 3, 4);
      buffer.slice(2, 3).copyTo(buffer.slice(0, 3));
      assertThat(buffer.toIntArray()).containsExactly(2, 3, 4, 3, 4);
    }
  }

  @Test
  void refusesAnotherTypeOrSize() {
    try (var buffer = device.buffer(Scalar.FLOAT, 2)) {
      assertThatIllegalArgumentException()
          .isThrownBy(buffer::toIntArray)
          .withMessageContaining("a buffer of 2 float does not hold int values");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> buffer.write(new float[3]))
          .withMessage("a buffer of 2 float has 8 bytes, but the host's data has 12");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> buffer.as(Scalar.FLOAT.vector(4)))
          .withMessage("8 bytes are not a whole number of float4, which takes 16");
      assertThatIllegalArgumentException().isThrownBy(() -> buffer.copyTo(buffer.slice(0, 1)));
      buffer.fill(1f);
      assertThat(buffer.as(Scalar.UINT).toIntArray()).containsOnly(0x3f800000);
    }
  }

  @Test
  void refusesMoreThanTheDeviceHas() {
    assertThatThrownBy(() -> device.buffer(Scalar.DOUBLE, 1L << 50))
        .isInstanceOf(DeviceException.class)
        .hasMessageContaining((8L << 50) + " bytes");
    assertThatIllegalArgumentException().isThrownBy(() -> device.buffer(Scalar.INT, -1));
    assertThatIllegalArgumentException().isThrownBy(() -> device.buffer(Scalar.INT, 1L << 62));
  }

  @Test
  void passesOverlappingSlicesToKernels() {
    int step = Math.max(1, device.info().sliceAlignment() / 4);
    Kernel increment = increment();
    try (var buffer = device.buffer(Scalar.INT, 302L * step)) {
      for (long start = 0; start < 300; start++) {
        increment.launch(Range.of(2L * step), buffer.slice(start * step, 2L * step));
      }
      int[] counts = buffer.toIntArray();
      assertThat(counts)
          .isEqualTo(
              IntStream.range(0, counts.length)
                  .map(index -> index / step)
                  .map(block -> block == 301 ? 0 : block % 300 == 0 ? 1 : 2)
                  .toArray());
    }
  }

  @Test
  void explainsASliceThatADriverCannotTake() {
    assumeTrue(device.info().usesDriver(), "cpu takes any slice");
    try (var buffer = device.buffer(Scalar.INT, 4)) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> increment().launch(Range.of(1), buffer.slice(1, 1)))
          .withMessageContainingAll(
              "parameter 'x'", "starts at byte 4", "multiple of " + device.info().sliceAlignment());
    }
  }

  @Test
  void worksInTheCallersMemoryAlignedOrNot() {
    Kernel increment = increment();
    for (int offset : new int[] {0, 4}) {
      try (var arena = Arena.ofShared()) {
        MemorySegment memory = arena.allocate(16, 4096).asSlice(offset, 12);
        try (var buffer = device.wrap(Scalar.INT, memory)) {
          memory.setAtIndex(JAVA_INT, 1, 10);
          increment.launch(Range.of(3), buffer);
          increment.launch(Range.of(3), buffer).await();
          assertThat(memory.toArray(JAVA_INT)).containsExactly(2, 12, 2);
          memory.setAtIndex(JAVA_INT, 0, 20);
          buffer.slice(0, 1).copyTo(buffer.slice(2, 1));
          buffer.slice(1, 1).fill(5);
          assertThat(buffer.toIntArray()).containsExactly(20, 5, 20);
        }
        assertThat(memory.toArray(JAVA_INT)).containsExactly(20, 5, 20);
      }
    }
  }

  @Test
  void wrapsOnlyMemoryThatADeviceCanUse() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> device.wrap(Scalar.INT, MemorySegment.ofArray(new int[1])));
    try (var confined = Arena.ofConfined()) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> device.wrap(Scalar.INT, confined.allocate(JAVA_INT)));
    }
    Buffer orphan;
    try (var shared = Arena.ofShared()) {
      orphan = device.wrap(Scalar.INT, shared.allocate(JAVA_INT));
    }
    assertThatThrownBy(() -> orphan.fill(1))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("arena");
    orphan.close();
  }
}
