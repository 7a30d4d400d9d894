package dev.clove.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HeatMapTest {
  private static HostArray row(double... values) {
    return HostArray.of(values, 1, values.length);
  }

  private static double[] colour(HeatMap map, double value) {
    return map.render(row(value)).toDoubleArray();
  }

  /** CIE L*, which is independent of the space that the maps are made in. */
  private static double lightness(HeatMap map, double value) {
    double[] light = Arrays.stream(colour(map, value)).map(c -> Srgb.toLinear(c / 255)).toArray();
    return 116 * Math.cbrt(0.2126 * light[0] + 0.7152 * light[1] + 0.0722 * light[2]) - 16;
  }

  @Test
  void sequentialLightnessRisesInEvenSteps() {
    HeatMap map = HeatMap.sequential(10, 20);
    for (int value = 10; value < 20; value++) {
      assertThat(lightness(map, value + 1) - lightness(map, value)).isCloseTo(8, within(0.8));
    }
  }

  @Test
  void divergingIsWhiteAtZeroAndAsDarkOnBothSides() {
    HeatMap map = HeatMap.diverging(5);
    assertThat(colour(map, 0)).containsOnly(245);
    for (int value = 1; value <= 5; value++) {
      assertThat(lightness(map, -value)).isCloseTo(lightness(map, value), within(3.0));
      assertThat(lightness(map, value - 1) - lightness(map, value)).isCloseTo(12.5, within(1.0));
      assertThat(colour(map, value)[0]).isGreaterThan(colour(map, value)[2]);
      assertThat(colour(map, -value)[2]).isGreaterThan(colour(map, -value)[0]);
    }
  }

  @Test
  void noColourIsClippedToTheGamut() {
    HostArray ramp = row(IntStream.rangeClosed(-500, 500).asDoubleStream().toArray());
    for (HeatMap map : new HeatMap[] {HeatMap.sequential(-500, 500), HeatMap.diverging(500)}) {
      assertThat(map.render(ramp).toDoubleArray()).doesNotContain(0, 255);
    }
  }

  @Test
  void fittingSpansTheFiniteValuesAndSeesThroughRounding() {
    HeatMap signed = HeatMap.fitting(row(-1, Double.NaN, 3, Double.POSITIVE_INFINITY));
    assertThat(new double[] {signed.low(), signed.high()}).containsExactly(-3, 3);
    assertThat(HeatMap.fitting(row(-1e-9, 3)).low()).isEqualTo(-1e-9);
    assertThat(HeatMap.fitting(row(-4, -2)).high()).isEqualTo(-2);
  }

  @Test
  void unusualValuesHaveAColour() {
    HeatMap unit = HeatMap.sequential(0, 1);
    assertThat(colour(unit, Double.NEGATIVE_INFINITY)).isEqualTo(colour(unit, 0));
    assertThat(colour(HeatMap.fitting(row(Double.NaN)), Double.NaN)).containsExactly(0, 200, 0);
    assertThat(colour(HeatMap.fitting(row(7, 7)), 7)).isEqualTo(colour(unit, 0.5));
    assertThat(colour(HeatMap.sequential(-1e308, 1e308), 0)).isEqualTo(colour(unit, 0.5));
    assertThatIllegalArgumentException().isThrownBy(() -> HeatMap.sequential(1, 0));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> unit.render(HostArray.of(new float[3], 3)));
  }
}
