package dev.clove.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NpyReaderTest {
  private static final long[] SHAPE = {7, 9, 6000};

  @TempDir Path folder;

  /** Big-endian integers that count up through the file. */
  private Path counting(boolean fortran) throws IOException {
    byte[] header =
        new NpyHeader(ElementType.INT32, ByteOrder.BIG_ENDIAN, fortran, SHAPE).toBytes();
    ByteBuffer file = ByteBuffer.allocate(header.length + 7 * 9 * 6000 * 4).put(header);
    for (int value = 0; file.hasRemaining(); value++) {
      file.putInt(value);
    }
    return Files.write(folder.resolve("a.npy"), file.array());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anyBoxHoldsTheElementsAtItsIndices(boolean fortran) throws IOException {
    var random = new Random(1);
    try (var reader = NpyReader.open(counting(fortran))) {
      for (int trial = 0; trial < 30; trial++) {
        long[] corner = new long[3];
        long[] size = SHAPE.clone();
        for (int d = 0; d < 3; d++) {
          if (trial > 0 && random.nextBoolean()) {
            corner[d] = random.nextLong(SHAPE[d]);
            size[d] = random.nextLong(SHAPE[d] - corner[d] + 1);
          }
        }
        double[] expected = new double[(int) (size[0] * size[1] * size[2])];
        Arrays.setAll(
            expected,
            place -> {
              long i = corner[0] + place / size[2] / size[1];
              long j = corner[1] + place / size[2] % size[1];
              long k = corner[2] + place % size[2];
              return (double) (fortran ? (k * 9 + j) * 7 + i : (i * 9 + j) * 6000 + k);
            });
        assertThat(reader.read(corner, size, Arena.ofAuto()).toDoubleArray()).isEqualTo(expected);
      }
      assertThatThrownBy(() -> reader.read(new long[] {1, 0, 0}, SHAPE, Arena.ofAuto()))
          .hasMessageContaining("does not lie within");
    }
    var closed = NpyReader.open(folder.resolve("a.npy"));
    closed.close();
    assertThatThrownBy(() -> closed.read(new long[3], SHAPE, Arena.ofAuto()))
        .isInstanceOf(IllegalStateException.class);
  }

  @Test
  void aTruncatedFileIsRefusedWhenOpened() throws IOException {
    Path file = counting(false);
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) - 1));
    assertThatThrownBy(() -> NpyReader.open(file)).hasMessageContaining("a.npy: is truncated");
  }

  @Test
  void anArrayIsWrittenFromPartsOnlyIfTheyAddUp() throws IOException {
    Path file = folder.resolve("b.npy");
    List<HostArray> parts =
        List.of(HostArray.of(new float[] {1, 2, 3}, 3), HostArray.of(new float[] {4}, 1));
    assertThatThrownBy(() -> Npy.write(file, ElementType.FLOAT32, new long[] {5}, parts.iterator()))
        .hasMessageContaining("do not add up");
    assertThat(folder).isEmptyDirectory();
    Npy.write(file, ElementType.FLOAT32, new long[] {2, 2}, parts.iterator());
    assertThat(Npy.read(file).toFloatArray()).containsExactly(1, 2, 3, 4);
  }
}
