package dev.clove.bench;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.Scalar;
import java.lang.foreign.Arena;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ComponentsTest {
  private static Components of(Scalar type, double... values) {
    var input = new Workload.Input(type, values.length, (i, _, _) -> values[(int) i]);
    return Components.of(input, 0, Arena.ofAuto());
  }

  @Test
  void everyTypeIsComparedByValue() {
    for (Scalar type : Scalar.values()) {
      Components expected = of(type, 100, 50);
      assertThat(expected.admits(of(type, 100, 50), 0, 0)).as("%s", type).isTrue();
      assertThat(expected.admits(of(type, 100, 51), 0, 0)).as("%s", type).isFalse();
      assertThat(expected.admits(of(type, 100, 51), 0.015, 0)).as("%s", type).isTrue();
      assertThat(expected.admits(of(type, 100, 52), 0.015, 0)).as("%s", type).isFalse();
    }
  }

  @Test
  void unsignedValuesDoNotWrap() {
    assertThat(of(Scalar.UCHAR, 127).admits(of(Scalar.UCHAR, 128), 0.01, 0)).isTrue();
    assertThat(of(Scalar.UCHAR, 255).admits(of(Scalar.UCHAR, 0), 0.01, 0)).isFalse();
  }

  @Test
  void theLastBitOfALongCounts() {
    Components other = of(Scalar.LONG, 0);
    other.bytes().set(JAVA_LONG, 0, (1L << 60) + 1);
    assertThat(of(Scalar.LONG, 0x1p60).admits(other, 0, 0)).isFalse();
  }

  @Test
  void outliersAreCountedAndMustBeFinite() {
    Components expected = of(Scalar.FLOAT, 1, 2, 3, 4);
    assertThat(expected.admits(of(Scalar.FLOAT, 9, 2, 3, 4), 0, 0.25)).isTrue();
    assertThat(expected.admits(of(Scalar.FLOAT, 9, 9, 3, 4), 0, 0.25)).isFalse();
    assertThat(expected.admits(of(Scalar.FLOAT, Double.NaN, 2, 3, 4), 0, 0.25)).isFalse();
  }

  @Test
  void randomIntegersFillTheirInterval() {
    var input = new Workload.Input(Scalar.INT.vector(4), 25, Content.between(-2, 2));
    Components values = Components.of(input, 0, Arena.ofAuto());
    assertThat(LongStream.range(0, 100).mapToObj(values::get)).containsOnly(-2.0, -1.0, 0.0, 1.0);
  }
}
