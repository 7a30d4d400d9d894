package dev.clove.cpu;

import static dev.clove.cpu.Engines.ints;
import static dev.clove.cpu.Engines.line;
import static dev.clove.cpu.Engines.onEach;
import static dev.clove.cpu.Engines.run;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GatherTest {
  private static final int ITEMS = 70;
  private static final int ELEMENTS = 32;

  /** The first items all load. Of the rest, every third has a wild index that it does not use. */
  private static int index(int i) {
    return i >= 32 && i % 3 == 0 ? -1 - 1000 * i : i * 7 % ELEMENTS;
  }

  @ParameterizedTest
  @CsvSource({
    "uchar, 1",
    "short2, 4",
    "uchar4, 4",
    "float, 4",
    "int2, 8",
    "double, 8",
    "float4, 16",
    "double2, 16",
    "int8, 32",
    "long4, 32",
    "float16, 64"
  })
  void eachActiveLaneGetsItsElement(String type, int bytes) {
    for (String load : new String[] {"in[j]", "(in + shift)[j - shift]", "in[(long) j]"}) {
      onEach(
          """
          kernel void k(global %1$s *out, global const %1$s *in, global const int *map, int shift) {
            int i = get_global_id(0), j = map[i];
            if (j >= 0) out[i] = %2$s;
          }
          """
              .formatted(type, load),
          kernel -> {
            MemorySegment in = ints(ELEMENTS * bytes / 4, i -> (i + 1) * 0x01030507 & 0x3f7f7f7f);
            MemorySegment out = ints(ITEMS * bytes, _ -> 0);
            run(kernel, line(ITEMS), out, in, ints(ITEMS, GatherTest::index), 5);
            byte[] expected = new byte[(int) out.byteSize()];
            for (int i = 0; i < ITEMS; i++) {
              if (index(i) >= 0) {
                MemorySegment.copy(
                    in, JAVA_BYTE, (long) index(i) * bytes, expected, i * bytes, bytes);
              }
            }
            assertThat(out.toArray(JAVA_BYTE)).as(load).isEqualTo(expected);
          });
    }
  }

  @ParameterizedTest
  @CsvSource({"32, 128", "-1, 128", "2147483647, 128", "-2147483648, 128", "31, 127"})
  void anElementThatIsNotWhollyInsideFaults(int index, int floats) {
    onEach(
        "kernel void k(global float4 *out, global const float4 *in, global const int *map) { int i = get_global_id(0); out[i] = in[map[i]]; }",
        kernel ->
            assertThatThrownBy(
                    () ->
                        run(
                            kernel,
                            line(64),
                            ints(256, _ -> 0),
                            ints(floats, _ -> 0),
                            ints(64, i -> i == 21 ? index : 0)))
                .isInstanceOf(Fault.class)
                .hasMessageContaining("reads 'in' at index " + index + ","));
  }

  @Test
  void theLastFieldOfTheLastStructIsInside() {
    Engines.check(
        """
        typedef struct { int a, b, c; } Three;
        kernel void k(global int *out, global const Three *in, global const int *map) {
          int i = get_global_id(0);
          out[i] = in[map[i]].c;
        }
        """,
        line(64),
        i -> i % 5 * 3 + 2,
        ints(15, i -> i),
        ints(64, i -> i % 5));
  }
}
