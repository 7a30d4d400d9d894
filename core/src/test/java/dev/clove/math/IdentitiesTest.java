package dev.clove.math;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.Buffer;
import dev.clove.Device;
import dev.clove.DeviceChoice;
import dev.clove.Range;
import dev.clove.Source;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What programs rely on although an ulp bound does not promise it, and the vector overloads. */
class IdentitiesTest {
  @ParameterizedTest
  @EnumSource(Precision.class)
  void roundResultsAreExact(Precision precision) {
    assertHold(
        precision,
        255,
        """
        T x = i + 1;
        int k = i % 11;
        T ten = 1;
        for (int j = 0; j < k; j++) ten *= 10;
        T one = x / x;
        """,
        "pow(x, 3 * one) == x * x * x",
        "pow((T)-k, 7 * one) == -k * k * k * k * k * k * k",
        "pown(-x, 3) == -x * x * x",
        "pow(x * x, one / 2) == x",
        "cbrt(x * x * x) == x",
        "pow((T)10, (T)k) == ten",
        "exp10((T)k) == ten",
        "log10(ten) == k",
        "log2(ldexp(one, i - 140)) == i - 140",
        "exp2((T)(i - 140)) == ldexp(one, i - 140)",
        "tgamma(k + 2 * one) == (k + 1) * tgamma(k + one)",
        "4 * atan(one) == (T)M_PI",
        "acos(-one) == (T)M_PI",
        "sin(one * (T)M_PI_2) == 1");
  }

  @ParameterizedTest
  @EnumSource(Precision.class)
  void theSineNeverPassesOne(Precision precision) {
    // For floats this is every reduced argument whose sine is within 8 ulps of 1.
    assertHold(
        precision,
        16384,
        "T x = (T)M_PI_2 + (i - 8192) * (sizeof(T) == 4 ? (T)0x1p-23 : (T)0x1.1p-38);",
        "sin(x) <= 1",
        "sin(-x) >= -1",
        "cos(x - (T)M_PI_2) <= 1");
  }

  @ParameterizedTest
  @EnumSource(Precision.class)
  void vectorsAgreeWithScalars(Precision precision) {
    assertHold(
        precision,
        40,
        """
        T x = (i - 20) * (T)0.37, y = i * (T)0.21, cosine;
        T3 v = (T3)(x, y, 3), parts;
        int3 counts;
        int count;
        local T3 shared[40];
        """,
        "all(exp(v) == (T3)(exp(x), exp(y), exp((T)3)))",
        "atan2(v, v.yzx).x == atan2(x, y)",
        "ldexp(v, i).y == ldexp(y, i)",
        "pown(v, (int3)(3, 4, 5)).y == pown(y, 4)",
        "all(fmax(v, (T)1) == (T3)(x < 1 ? 1 : x, y < 1 ? 1 : y, 3))",
        "all(trunc(v) == convert_T3(convert_int3(v)))",
        "sincos(v, &parts).x == sincos(x, &cosine) && parts.x == cosine",
        "frexp(v, &counts).y == frexp(y, &count) && counts.y == count",
        "modf(v, &shared[i]).y == y - floor(y) && shared[i].y == floor(y)");
  }

  private static void assertHold(Precision precision, int items, String setUp, String... claims) {
    StringBuilder source = new StringBuilder();
    for (String name : List.of("T", "T3", "convert_T3")) {
      source.append("#define %s %s\n".formatted(name, name.replace("T", precision.type)));
    }
    source.append("kernel void f(global int *broken) {\nint i = get_global_id(0);\n" + setUp);
    for (int c = 0; c < claims.length; c++) {
      source.append("\nif (!(%s)) broken[i] |= 1 << %s;".formatted(claims[c], c));
    }
    source.append("\n}\n");
    List<String> failures = new ArrayList<>();
    try (Device device = Device.open(DeviceChoice.named("cpu").withTiers(false));
        Buffer broken = device.buffer(new int[items])) {
      device.compile(Source.of(source.toString())).kernel().launch(Range.of(items), broken);
      int[] bits = broken.toIntArray();
      for (int i = 0; i < items; i++) {
        for (int c = 0; c < claims.length; c++) {
          if ((bits[i] >> c & 1) != 0) {
            failures.add(claims[c] + " at i = " + i);
          }
        }
      }
    }
    assertThat(failures).isEmpty();
  }
}
