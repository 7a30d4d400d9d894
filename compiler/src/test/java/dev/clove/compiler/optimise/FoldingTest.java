package dev.clove.compiler.optimise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Parameter;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FoldingTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      textBlock =
          """
          int → 3 + x + 4 → add(x, 7)
          int → (x + 1) * 4 + (y + 2) → add(add(y, mul(x, 4)), 6)
          int → x * y - y * x → 0
          int → x * 8 → mul(x, 8)
          int → x / 0 → x
          int → x / 8 → sdiv(x, 8)
          int → (x & 255) / 8 → shr(and(x, 255), 3)
          uint → u % 8 → and(u, 7)
          uint → u / 3 / 5 → udiv(u, 15)
          int → x - x / 7 * 7 → srem(x, 7)
          int → x / 7 * 7 + y + x % 7 → add(y, x)
          uint → (u >> 3 << 3) | (u & 7) → u
          int → x - x / y * y → sub(x, mul(sdiv(x, y), y))
          int → id - (int) (id / 12) * 3 * 4 → urem(truncate(id), 12)
          long → id % 10 + 10 * (id / 10 % 5 + 5 * (id / 50)) → id
          int → (uchar) x & 255 → zero_extend(truncate(x))
          int → (x & 15) < 16 → 1
          int → !(x < y) → zero_extend(sle(y, x))
          int → !(x < y && x != 3) → zero_extend(or(sle(y, x), eq(x, 3)))
          int → x < 3 && x < 5 → zero_extend(slt(x, 3))
          int → !(f < g) → zero_extend(xor(flt(f, g), 1))
          int → x < y ? x : y → smin(x, y)
          int → x == 0 ? 1 : x == 9 ? 7 : 1 → select(eq(x, 9), 7, 1)
          float4 → v < w ? w : v → select(flt(v, w), w, v)
          float4 → (float4) (v.x, v.y, v.z, v.w) → v
          float → ((float4) (f, g, f, f)).y → g
          long → (int) id → id
          long → (int) l → sign_extend(truncate(l))
          int → l * x + id → add(mul(truncate(l), x), truncate(id))
          long → id / 3 → sign_extend(udiv(truncate(id), 3))
          long → l / 3 → sdiv(l, 3)
          long → id * 3 + 1 → add(mul(id, 3), 1)
          long → x + 1 → sign_extend(add(x, 1))
          float → id → signed_to_float(truncate(id))
          float → f * 1 / 4 → fmul(f, 0.25)
          float → f / 3 → fdiv(f, 3.0)
          float → f + 0 → fadd(f, 0.0)
          float → f * 0 → fmul(f, 0.0)
          float → f + 1 + 2 → fadd(fadd(f, 1.0), 2.0)
          float → f * 1.5 → fmul(f, 1.5)
          float → f * 0.1 → float_resize(fmul(float_resize(f), 0.1))
          """)
  void folds(String type, String expression, String expected) {
    String source =
        """
        kernel void k(global %s *out, int x, int y, uint u, long l, float f, float g, float4 v, float4 w) {
          size_t id = get_global_id(0);
          *out = %s;
        }
        """
            .formatted(type, expression);
    assertThat(Kernels.stored(Kernels.optimised(source))).isEqualTo(expected);
  }

  @Test
  void aGuardDecidesLaterComparisons() {
    assertThat(
            Kernels.stored(Kernels.kernel("if (n < 0 || n > 9) return; *p = n % 16 + (n < 10);")))
        .isEqualTo("add(n, 1)");
  }

  @Test
  void valuesAreSharedOnlyWhileTheyAreInScope() {
    Parameter x = new Parameter("x", Type.I32);
    Parameter y = new Parameter("y", Type.I32);
    Folder out = new Folder();
    Value outer = out.compute(Arithmetic.ADD, x, y);
    List<Statement> inner =
        out.region(
            () -> {
              assertThat(out.compute(Arithmetic.ADD, y, x)).isSameAs(outer);
              out.compute(Arithmetic.MUL, x, y);
            });
    assertThat(inner).hasSize(1);
    assertThat(out.compute(Arithmetic.MUL, x, y)).isNotSameAs(inner.getFirst());
  }

  @Test
  void thePublicFolderLeavesALoweredRemainderAlone() {
    Parameter x = new Parameter("x", Type.I32);
    Folder out = new Folder();
    Value product = out.compute(Arithmetic.MUL, out.compute(Arithmetic.SDIV, x, 7), 7);
    assertThat(Kernels.formula(out.compute(Arithmetic.SUB, x, product)))
        .isEqualTo("sub(x, mul(sdiv(x, 7), 7))");
  }
}
