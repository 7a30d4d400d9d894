package dev.clove.stencil;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clove.Device;
import dev.clove.Scalar;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Bad input is refused before anything runs, with its place. */
class RefusalTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      quoteCharacter = '"',
      textBlock =
          """
      v[i=:, j=1:-1] = u[i-1, j]        @ 1:18: u[i - 1, j] reads -1 to 6 on axis 0, for i = 0 to 7, but 'u' has 0 to 7
      v[i=1:-1, j=1::2] = u[i, j+1]     @ 1:21: u[i, j + 1] reads 2 to 10 on axis 1, for j = 1 to 9 by 2, but 'u' has 0 to 9
      v[i=:, j=:] = u[-9, j]            @ 1:15: u[-9, j] reads -1 on axis 0, but 'u' has 0 to 7
      v[i=:, j=:] = i > 0 ? u[i-1,j] : 0 @ 1:23: u[i - 1, j] reads -1 to 6
      v[i=:, j=:] = u[(i-1)/2, j]       @ 1:15: u[(i - 1) / 2, j] reads -1 to 3
      v[i=0:9, j=:] = 1                 @ 1:1: the range i=0:9 spans 0 to 8, outside 'v', which has 0 to 7 on axis 0
      v[i=-9:, j=:] = 1                 @ 1:1: the range i=-9: spans -1 to 7
      v[i=4:-4, j=:] = 1                @ 1:1: the range i=4:-4 is empty
      v[i=::0, j=:] = 1                 @ 1:7: the step of a range cannot be 0
      v[i=1:n, j=:] = 1                 @ 1:7: expected a whole number
      v[i=:] = 1                        @ 1:1: the left side has 1 index, but 'v' is float[8, 10], with 2 axes
      v[i=:, j=:] = u[i]                @ 1:15: u[i] has 1 index, but 'u' is float[8, 10], with 2 axes
      v[i=:, j=:] = line                @ 1:15: 'line' is double[5], so it needs subscripts
      v = u + wide                      @ 1:9: 'wide' is float[8, 12], but 'v' is float[8, 10]
      v += wide                         @ 1:6: 'wide' is float[8, 12], but 'v' is float[8, 10]
      v[i=:, i=:] = 1                   @ 1:8: the index 'i' is given twice
      v = 1; v = w[i, j]                @ 1:12: the grid 'w' is not bound
      v = u * dt                        @ 1:9: 'dt' is not bound
      v[i,j] = h[i, j]                  @ 1:10: 'h' is a scalar, but is used as a grid
      v[i,j] = u[i, k]                  @ 1:15: 'k' is not an index of this line
      v[i,j] = u[i+j, j]                @ 1:10: 'i + j' cannot be a subscript of 'u'
      v[i,j] = u[i/0, j]                @ 1:10: 'i / 0' cannot be a subscript
      v[i,j] = u[0.5*i, j]              @ 1:10: '0.5' cannot be a subscript
      v[i,j] = u[4e18*i, j]             @ 1:1: a subscript is too large
      v[i,j] = u[1:-1, j]               @ 1:12: a read takes indices, not ranges
      v = (u + 1                        @ 1:5: '(' is never closed
      v[i,j] = u[i,j) + 1               @ 1:15: ')' does not close the '[' at line 1, column 11
      v = u +                           @ 1:8: expected a value, not the end of the line
      v = 2u                            @ 1:6: expected an operator or the end of the line, not 'u'
      v = 0,5 * u                       @ 1:6: expected an operator or the end of the line, not ','
      v = u $ 2                         @ 1:7: unexpected character '$'
      v = sine(u)                       @ 1:5: there is no function 'sine'
      v = pow(u)                        @ 1:5: 'pow' takes 2 arguments, not 1
      loop:                             @ 1:1: the headings are 'init:' and 'step:'
      swap u, line                      @ 1:1: cannot swap 'u', which is float[8, 10], and 'line', which is double[5]
      v = u / sum(u)                    @ 1:9: a reduction gives a scalar
      w = u + 1                         @ 1:5: the grid 'u' needs a reduction here
      e = e + sum(u)                    @ 1:5: 'e' is not bound
      e = sum(u - max(u))               @ 1:13: a reduction cannot hold another
      e = sum(u[0,j] * line[j])         @ 1:18: 'j' runs over 0 to 9 in 'u', but over 0 to 4 in 'line'
      e = sum(line, i=0:3 | i=2:)       @ 1:1: the parts of this reduction's domain overlap
      e = sum(u[i=:, j=:] * v[i+1, j])  @ 1:23: v[i + 1, j] reads 1 to 8
      boundary u = open                 @ 1:14: expected periodic, neumann or dirichlet(VALUE), not 'open'
      boundary u = periodic(width=3)    @ 1:10: a periodic boundary of width 3 needs 9 cells on axis 0
      boundary u = dirichlet(u)         @ 1:24: a boundary cannot read 'u'
      boundary line = neumann, neumann  @ 1:10: 'line' is double[5], so it takes one condition
      """)
  void namesThePlaceAndTheCause(String text, String message) {
    try (Device device = Device.open("cpu")) {
      Map<String, Object> bindings =
          Map.of(
              "u",
              Grid.zeros(device, Scalar.FLOAT, 8, 10),
              "v",
              Grid.zeros(device, Scalar.FLOAT, 8, 10),
              "wide",
              Grid.zeros(device, Scalar.FLOAT, 8, 12),
              "line",
              Grid.zeros(device, Scalar.DOUBLE, 5),
              "h",
              0.5);
      assertThatThrownBy(() -> Stencil.parse(text).compile(bindings))
          .isInstanceOf(StencilException.class)
          .hasMessageStartingWith("stencil:" + message);
    }
  }

  @Test
  void countsLinesPastCommentsAndContinuations() {
    assertThatThrownBy(() -> Stencil.parse("# heat\r\n\r\nv = u \\\r\n  + (u\r\n   * ?)"))
        .isInstanceOfSatisfying(
            StencilException.class,
            e -> assertThat(List.of(e.line(), e.column())).containsExactly(5, 6));
  }

  @Test
  void textHasLimits() {
    assertThatThrownBy(() -> Stencil.parse("v = " + "(0 < ".repeat(60) + "u" + " < 1)".repeat(60)))
        .hasMessageContaining("repeat more than the limit");
    assertThatThrownBy(() -> Stencil.parse("v = u\n".repeat(200_000)))
        .hasMessageContaining("longer than the limit");
  }

  @Test
  void quotesAStatementThatWasBuiltInJava() {
    var u = new Field("u");
    try (Device device = Device.open("cpu")) {
      Map<String, Grid> grids = Map.of("u", Grid.zeros(device, Scalar.FLOAT, 4));
      assertThatThrownBy(
              () -> Stencil.of(u.assign(Domain.interior(1, 1), u.shifted(2))).compile(grids))
          .hasMessage(
              "in 'u[i=1:-1] = u[i + 2]': u[i + 2] reads 3 to 4 on axis 0, for i = 1 to 2, but 'u' has 0 to 3");
    }
    assertThatThrownBy(() -> new Field("u; int x")).hasMessageContaining("a name is");
    assertThatThrownBy(() -> Weights.dense(new double[][] {{1, 2, 3}, {1}, {1, 2, 3}}))
        .hasMessageContaining("rectangular");
    assertThatThrownBy(() -> Schedule.parse("vector=3")).hasMessageContaining("1, 2, 4 or 8");
  }
}
