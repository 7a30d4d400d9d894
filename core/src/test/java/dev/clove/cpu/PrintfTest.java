package dev.clove.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrintfTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          [%5d]    | -42 | [  -42]
          [%-+5i]  | 42  | [+42  ]
          [%05d]   | -42 | [-0042]
          [%.0d]   | 0   | []
          [%6.4d]  | 7   | [  0007]
          [%u]     | -1  | [4294967295]
          [%hhu]   | -1  | [255]
          [%hd]    | 65535 | [-1]
          [%#X]    | 255 | [0XFF]
          [%#o]    | 8   | [010]
          [%c 1%%] | 36  | [$ 1%]
          """)
  void integersAreSpelledAsInC(String format, int value, String text) {
    assertThat(Printf.format(format, value)).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %f     | 1.5       | 1.500000
          %.0f   | 2.5       | 2
          %.2f   | 1.005     | 1.00
          %.1f   | -0.0      | -0.0
          %08.2f | -3.14159  | -0003.14
          %e     | 9.9999999 | 1.000000e+01
          %.2E   | 0         | 0.00E+00
          %g     | 100000    | 100000
          %g     | 1e6       | 1e+06
          %g     | 0.00001234 | 1.234e-05
          %#g    | 0.5       | 0.500000
          %g     | 0         | 0
          %a     | 10        | 0x1.4p+3
          %.1a   | 1.999     | 0x2.0p+0
          %F     | -Infinity | -INF
          %f     | NaN       | nan
          """)
  void realsAreRoundedAsInC(String format, double value, String text) {
    assertThat(Printf.format(format, value)).isEqualTo(text);
  }

  @Test
  void eachActiveWorkItemPrintsItsOwnVector() {
    Engines.onEach(
        """
        kernel void k() {
          int i = get_global_id(0);
          if (i % 8 == 1) printf("%s %v2hld %lu %.1f\\n", "100%", (int2) (i, -i), -1L, i * 0.5f);
        }
        """,
        kernel ->
            assertThat(Engines.run(kernel, Engines.line(12)).lines())
                .containsExactlyInAnyOrder(
                    "100% 1,-1 18446744073709551615 0.5", "100% 9,-9 18446744073709551615 4.5"));
  }
}
