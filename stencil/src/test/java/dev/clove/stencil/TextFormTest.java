package dev.clove.stencil;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.clove.Device;
import dev.clove.Scalar;
import dev.clove.formats.HostArray;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the text form means, on grids small enough to work out by hand. */
class TextFormTest {
  private static final Device DEVICE = Device.open("cpu");

  @AfterAll
  static void close() {
    DEVICE.close();
  }

  private static double[] numbers(String text) {
    return Pattern.compile(" +").splitAsStream(text).mapToDouble(Double::parseDouble).toArray();
  }

  private static Grid grid(double... cells) {
    return Grid.of(DEVICE, HostArray.of(cells, cells.length));
  }

  /** Two steps from u = 1 2 3 4 5 6 and v = 0. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      textBlock =
          """
      u[i=1:] = u[i-1]                                        @ 1 1 1 2 3 4
      u[i=:-1] = u[i+1]                                       @ 3 4 5 6 6 6
      u[i=::2] = u[5-i]                                       @ 6 2 4 4 2 6
      u[i=-2::-2] = 0                                         @ 0 2 0 4 0 6
      u[i=:] = u[(i+1)/2] + u[-1]                             @ 17 18 18 18 18 19
      u[0] = u[-2]; u[-1] += 1                                @ 5 2 3 4 5 8
      u[i=0:3 | i=2:4] += 1                                   @ 3 4 5 6 5 6
      u[i] += t * i / 2                                       @ 1 2.5 4 5.5 7 8.5
      init: u = 1; step: u *= 3                               @ 9 9 9 9 9 9
      v = u + 1; swap u, v                                    @ 3 4 5 6 7 8
      u[i] = 1 <= i < 4 ? -2**2 : (i - 5) % 3                 @ 1 -4 -4 -4 2 0
      m = mean(u); u -= m                                     @ -2.5 -1.5 -0.5 0.5 1.5 2.5
      boundary u = periodic; u[i=1:-1] = u[i-1]               @ 3 4 5 2 3 4
      boundary u = neumann; u[i=1:-1] = u[i-1]                @ 2 2 2 2 3 3
      boundary u = periodic; v[i=2:-2] = u[i-2] + u[i+2]      @ 3 4 3 4 3 4
      boundary u = dirichlet(10*t + x); u[x=1:-1] = u[x-1]    @ 20 10 0 2 3 25
      boundary u = dirichlet(9) : neumann; u[i=1:-1] = u[i-1] @ 9 9 9 2 3 3
      boundary u = neumann(width=2) : dirichlet(i); v = u     @ 4 3 3 4 4 5
      boundary u = dirichlet(7) : dirichlet(8); v = u         @ 7 2 3 4 5 8
      boundary u = dirichlet(9); v[i=1:-1] = u[i-1]; swap u, v @ 9 9 9 2 3 9
      """)
  void means(String text, String expected) {
    for (Stencil stencil : asWrittenAndAsPrinted(text)) {
      Grid u = grid(1, 2, 3, 4, 5, 6);
      stencil.compile(Map.of("u", u, "v", grid(new double[6]))).step(2);
      assertThat(u.read().toDoubleArray()).containsExactly(numbers(expected));
    }
  }

  private static List<Stencil> asWrittenAndAsPrinted(String text) {
    return List.of(Stencil.parse(text), Stencil.parse(Stencil.parse(text).toString()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      textBlock =
          """
      e = max(abs(u))                      @ 12
      e = max(u[i])                        @ 4
      e = min(u[i+1] - u[i])               @ -16
      e = sum(u[i=1:] * i)                 @ -20
      e = sum(w[i] * u[i=:-1])             @ 7
      e[i=:2] = norm(u[i])                 @ 5
      e = norm1(u, i=0 | i=2)              @ 15
      e = sqrt(sum(u*u)) / norminf(u) * 12 @ 13
      e = max(u[0], u[1], 3.5) + sign(u[2]) + round(2.5) + cos(pi) @ 4
      """)
  void reduces(String text, double expected) {
    for (Stencil stencil : asWrittenAndAsPrinted(text)) {
      CompiledStencil compiled =
          stencil.compile(Map.of("u", grid(3, 4, -12), "w", grid(1, 1, 1, 1)));
      compiled.step();
      assertThat(compiled.result("e")).isCloseTo(expected, within(1e-12));
    }
  }

  @Test
  void everyFunctionIsTheOneItIsNamedAfter() {
    double x = 0.3f;
    Map<String, Double> values =
        Map.ofEntries(
            Map.entry("atan2(u, 2)", Math.atan2(x, 2)),
            Map.entry("hypot(u, 2)", Math.hypot(x, 2)),
            Map.entry("u^1.5", Math.pow(x, 1.5)),
            Map.entry("floor(-u) + 3 * ceil(u)", 2.0),
            Map.entry("cbrt(u)", Math.cbrt(x)),
            Map.entry("exp(u) + expm1(u)", 2 * Math.exp(x) - 1),
            Map.entry("log(u) + log1p(u)", Math.log(x + x * x)),
            Map.entry("log2(u) / log10(u)", Math.log(10) / Math.log(2)),
            Map.entry("tan(u)", Math.tan(x)),
            Map.entry("asin(u) - acos(u) * atan(u)", Math.asin(x) - Math.acos(x) * Math.atan(x)),
            Map.entry("sinh(u) - cosh(u)", -Math.exp(-x)),
            Map.entry("erf(u) - erfc(u)", -0.3427465),
            Map.entry("where(!(u > 1) && u != 0, min(u, 1), 7)", x));
    values.forEach(
        (formula, expected) -> {
          Grid u = Grid.of(DEVICE, HostArray.of(new float[] {0.3f}, 1));
          Stencil.parse("u = " + formula).compile(Map.of("u", u)).step();
          assertThat(u.read().getDouble(0)).as(formula).isCloseTo(expected, within(1e-6));
        });
  }

  @Test
  void extremaPassNaNOn() {
    CompiledStencil compiled =
        Stencil.parse("e = max(u); f = sum(min(u, 0))")
            .compile(Map.of("u", grid(1, Double.NaN, 3)));
    compiled.step();
    assertThat(new double[] {compiled.result("e"), compiled.result("f")})
        .containsExactly(Double.NaN, Double.NaN);
  }

  @Test
  void aLineThatTouchesADoubleGridComputesInDouble() {
    Grid narrow = Grid.zeros(DEVICE, Scalar.FLOAT, 2);
    Stencil.parse("f[0] = (1 + h) - 1; f[1] = (d[0] + h) - 1")
        .compile(Map.of("f", narrow, "d", grid(1), "h", 0x1p-40))
        .step();
    assertThat(narrow.read().toFloatArray()).containsExactly(0, 0x1p-40f);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "global",
        "float4",
        "x",
        "at0",
        "sweep_1",
        "M_PI",
        "__FILE__",
        "g_u",
        "temporary",
        "t",
        "swap",
        "sin",
        "Δφ",
        "温度"
      })
  void anyNameIsOnlyAName(String name) {
    Grid named = grid(1, 2, 3);
    Stencil.parse("%s[kernel=1:] = %s[kernel-1] * int + kernel".formatted(name, name))
        .compile(Map.of(name, named, "int", 10))
        .step();
    assertThat(named.read().toDoubleArray()).containsExactly(1, 11, 22);
  }

  @Test
  void readsAFileAsEditorsSaveIt(@TempDir Path folder) throws IOException {
    String clean = Stencil.parse("v[i=1:-1] = u[i-1] - 2*u[i] + 1e-3").toString();
    Path file = folder.resolve("a.stencil");
    for (String text :
        List.of(
            "\uFEFF# é\r\n\tv[ i = 1 : -1 ]\u00A0= u[i\u22121]\r\n  - 2.*u[i] +\r\n .001 ;\r\n\r\n",
            "step:\rv[i=1:-1] = (u[i-1] # left\r - 2*u[i] + 1E-3)")) {
      assertThat(Stencil.read(Files.writeString(file, text))).hasToString(clean);
    }
    assertThat(Stencil.read(Files.writeString(file, "# é\n" + clean, StandardCharsets.ISO_8859_1)))
        .hasToString(clean);
    assertThatThrownBy(() -> Stencil.read(Files.writeString(file, clean, StandardCharsets.UTF_16)))
        .hasMessageContaining("save the file as UTF-8");
  }
}
