package dev.clove.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostArrayTest {
  private static HostArray integer(ElementType type, long bits) {
    return HostArray.of(type, MemorySegment.ofArray(new long[] {bits}), 1);
  }

  @ParameterizedTest
  @CsvSource({
    "INT64, -1, UINT64",
    "UINT64, -1, INT64",
    "INT64, 256, UINT8",
    "INT64, -1, UINT32",
    "INT64, 2, BOOL",
    "INT64, 16777217, FLOAT32",
    "INT64, 9007199254740993, FLOAT64",
    "INT64, 9223372036854775807, FLOAT64",
    "UINT64, -1, FLOAT64",
    "INT64, 70000, FLOAT16"
  })
  void integersNeverChange(ElementType from, long bits, ElementType to) {
    assertThatThrownBy(() -> integer(from, bits).convert(to))
        .isInstanceOf(ArithmeticException.class)
        .hasMessageContaining("which " + to + " cannot hold");
  }

  @ParameterizedTest
  @CsvSource({
    "1.5, INT32",
    "NaN, INT32",
    "0x1p63, INT64",
    "0x1p64, UINT64",
    "-1, UINT64",
    "1e300, FLOAT32"
  })
  void floatsMustFit(double value, ElementType to) {
    assertThatThrownBy(() -> HostArray.of(new double[] {0, value}, 2).convert(to))
        .hasMessageStartingWith("element 1 is");
  }

  @Test
  void whatFitsIsConverted() {
    HostArray large = HostArray.of(new double[] {0x1.8p63}, 1).convert(ElementType.UINT64);
    assertThat(large.toFloatArray()).containsExactly(0x1.8p63f);
    assertThat(integer(ElementType.INT64, Long.MIN_VALUE).toDoubleArray()).containsExactly(-0x1p63);
    assertThat(HostArray.of(new double[] {0.1, Double.NaN}, 2).toFloatArray())
        .containsExactly(0.1f, Float.NaN);
  }

  @Test
  void halvesAreRoundedOnce() {
    HostArray aboveTie = HostArray.of(new double[] {1 + 0x1p-11 + 0x1p-40}, 1);
    assertThat(aboveTie.convert(ElementType.FLOAT16).getDouble(0)).isEqualTo(1 + 0x1p-10);
  }

  @Test
  void imaginaryPartsAreNeverDropped() {
    double[] parts = {1, 0, 2, 0};
    HostArray complex = HostArray.of(ElementType.COMPLEX128, MemorySegment.ofArray(parts), 2);
    assertThat(complex.toFloatArray()).containsExactly(1, 2);
    parts[3] = 5;
    assertThatThrownBy(complex::toFloatArray).hasMessageContaining("imaginary part of element 1");
    HostArray narrow = complex.convert(ElementType.COMPLEX64);
    assertThat(HostArray.of(ElementType.FLOAT32, narrow.data(), 4).toFloatArray())
        .containsExactly(1, 0, 2, 5);
  }

  @Property(seed = "1")
  void unsignedLongsRoundToTheNearestDouble(@ForAll long bits) {
    assertThat(integer(ElementType.UINT64, bits).getDouble(0))
        .isEqualTo(new BigInteger(Long.toUnsignedString(bits)).doubleValue());
  }
}
