package dev.clove.compiler.optimise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.HalfCast;
import dev.clove.compiler.ir.Printer;
import dev.clove.compiler.ir.Verifier;
import dev.clove.compiler.runtime.Halves;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HalfChainsTest {
  /** Zeros, a denormal, the largest half, an infinity, a NaN with a payload, and plain numbers. */
  private static final int[] HALVES = {
    0, 0x8000, 0x0003, 0x7bff, 0xfc00, 0x7d55, 0x3c01, 0xb555, 0x4248, 0x1234, 0xc7ff
  };

  private static String source(String body) {
    return """
        #pragma OPENCL EXTENSION cl_khr_fp16 : enable
        half twice(half x) { return x + x; }
        kernel void k(global half *p, int n) { %s }
        """
        .formatted(body);
  }

  /** The kernel after this pass, with its conversions not yet inlined. */
  private static String shortened(String body) {
    Function flat = Promoter.promote(Inliner.inline(Kernels.lowered(source(body))));
    Function result = Sinker.sink(DeadCode.remove(HalfChains.shorten(Optimiser.clean(flat))));
    Verifier.verify(result);
    return Printer.print(result);
  }

  @Test
  void aLoopCarriesFloatsAndEncodesAsItEnds() {
    assertThat(shortened("half x = 1, a = *p; while (x < 9) x = mad(x, x, a); *p = x;"))
        .isEqualTo(
            """
            function k(%p: pointer, %n: i32) {
              %0: i16 = load.global %p
              block break(%x: i16) {
                %1: f32 = half_decode 15360
                loop loop(%x.1: f32 = %1) {
                  %2: bool = flt %x.1, 9.0
                  %3: bool = xor %2, true
                  if %3 {
                    %4: i16 = half_encode %x.1
                    jump break(%4)
                  }
                  %5: f32 = half_decode %0
                  %6: f32 = muladd %x.1, %x.1, %5
                  %7: f32 = half_round %6
                  jump loop(%7)
                }
              }
              store.global %p, %x
            }
            """);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "half x = *p * *p; x = twice(sqrt(x)); *p = fma(x, x, x) / x;",
        "half x = *p * *p; *p = -x + fabs(x);",
        "half x = *p * *p; *p = (n ? x : x + x) * x;",
        "half x = *p * *p; if (n) { p[1] = 0; x *= x; } *p = x * x;",
        "half4 v = (half4)(*p + *p, *p * *p, *p / *p, *p - *p); v *= v.wzyx; *p = v.x + v.w;"
      })
  void onlyWhatIsLoadedIsDecodedAndOnlyWhatIsStoredIsEncoded(String body) {
    assertThat(shortened(body)).containsOnlyOnce("half_decode").containsOnlyOnce("half_encode");
    assertThat(Kernels.instructions(Kernels.optimised(source(body)), HalfCast.class)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "half x = p[0]; for (int i = 0; i < n; i++) x = mad(x, p[1], p[2]); p[3] = x; p[2] = x * x;",
        "half x = as_half((short)0x7c01); for (int i = 0; i < n; i++) x = p[i] / x; *p = x;",
        "half x = 0; for (int i = 0; i < n; i++) x = -fma(x, p[i], p[3]); *p = x;",
        "half x = n ? p[0] : p[1] * p[2]; p[0] = fabs(x) - p[3]; p[1] = -x;",
        "half2 v = (half2)(p[0], p[1] * p[2]); while (n--) v = v.yx * v.x; vstore2(v, 0, p);",
        "half x = p[0] * p[1]; p[0] = as_half((short)(as_short(x) ^ 1)) + x;"
      })
  void theStoredBitsAreThoseOfTheLoweredCode(String body) {
    Function lowered = Kernels.lowered(source(body));
    Function optimised = Optimiser.optimise(lowered);
    Verifier.verify(optimised);
    Random random = new Random(1);
    for (int trial = 0; trial < 150; trial++) {
      ByteBuffer input = ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN);
      while (input.hasRemaining()) {
        input.putShort((short) HALVES[random.nextInt(HALVES.length)]);
      }
      assertThat(run(optimised, input, trial % 3)).isEqualTo(run(lowered, input, trial % 3));
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {1, 0x1.0000000001p0, 0x0.ffffffffffp0})
  void roundingGivesTheNearestHalf(double factor) {
    String value = factor == 1 ? "as_float(n)" : "as_float(n) * " + Double.toHexString(factor);
    Function kernel =
        Kernels.optimised(source("half x = %s; *(global float *)p = x;".formatted(value)));
    Random random = new Random(1);
    for (int trial = 0; trial < 3000; trial++) {
      // Every exponent, and fractions so short that many are ties.
      int bits = random.nextInt() & (-1 << 12);
      float near = Float.intBitsToFloat((bits & 0x807fffff) | (100 + trial % 45) << 23);
      float x = trial % 4 == 0 ? Float.intBitsToFloat(bits) : near;
      short[] stored = run(kernel, ByteBuffer.allocate(4), Float.floatToRawIntBits(x));
      assertThat(Float.valueOf(Float.intBitsToFloat(stored[1] << 16 | (stored[0] & 0xffff))))
          .isEqualTo(Float.valueOf(Float.float16ToFloat(Halves.nearest(x * factor))));
    }
  }

  /** The halves that a kernel leaves. Only the sign of a NaN that it computed may vary. */
  private static short[] run(Function kernel, ByteBuffer input, int n) {
    byte[] bytes = new byte[input.capacity()];
    input.get(0, bytes);
    var buffer = new Interpreter.Pointer(new Interpreter.Storage(bytes), 0);
    new Interpreter(0, 100_000, (_, _) -> {}).call(kernel, List.of(buffer, new long[] {n}));
    short[] halves = new short[bytes.length / 2];
    ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asShortBuffer().get(halves);
    for (int i = 0; i < halves.length; i++) {
      halves[i] = halves[i] == (short) 0xfe00 ? 0x7e00 : halves[i];
    }
    return halves;
  }
}
