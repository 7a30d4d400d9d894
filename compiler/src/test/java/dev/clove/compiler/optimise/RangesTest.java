package dev.clove.compiler.optimise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.compiler.ir.Facts;
import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Parameter;
import dev.clove.compiler.ir.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RangesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      textBlock =
          """
          int i = 0; i < 1000; i += 4 → 0 → 1000 → 2
          int i = 0; i < n; i++ → 0 → 2147483647 → 0
          int i = 0; i <= n; i++ → -2147483648 → 2147483647 → 0
          int i = 0; i < n; i += 2 → -2147483648 → 2147483646 → 1
          int i = 500; i >= 0; i-- → -1 → 500 → 0
          uint i = 500; i > 0; i-- → 0 → 500 → 0
          int i = 0; i != 500; i++ → 0 → 500 → 0
          int i = n & 255; i > 0; i >>= 1 → 0 → 255 → 0
          int i = 1; i < (n & 255); i *= 2 → 0 → 508 → 0
          size_t i = 0; i < 1000; i++ → 0 → 1000 → 0
          """)
  void boundsCounters(String header, long min, long max, int lowZeros) {
    Function kernel = Kernels.kernel("for (" + header + ") p[i] = 0;");
    Parameter counter = Kernels.all(kernel, Loop.class).getFirst().head().parameters().getFirst();
    assertThat(counter.type()).isEqualTo(Type.I32);
    assertThat(new Ranges(kernel).of(counter)).isEqualTo(new Facts(min, max, lowZeros));
  }

  @Test
  void oneCounterBoundsAnother() {
    Function kernel =
        Kernels.kernel("int at = 8; for (int i = 0; i < 100; i++, at += 16) *p = q[at];");
    Parameter at = Kernels.all(kernel, Loop.class).getFirst().head().parameters().getFirst();
    assertThat(new Ranges(kernel).of(at)).isEqualTo(new Facts(8, 1608, 3));
  }

  @Test
  void aGuardBoundsWhatIsComputedUnderIt() {
    Function kernel = Kernels.kernel("if (n > 0 && n < 50) *p = n * 6;");
    Instruction product =
        (Instruction) Kernels.instructions(kernel, Op.Store.class).getFirst().operand(1);
    Ranges ranges = new Ranges(kernel);
    assertThat(ranges.of(product)).isEqualTo(new Facts(6, 294, 1));

    assertThat(ranges.of(product.operand(0))).isEqualTo(Facts.unknown(Kind.I32));
  }
}
