package dev.clove.compiler.optimise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Evaluator;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.ir.Op.Conversion;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class EvaluatorTest {
  private static final List<Kind> INTEGERS = List.of(Kind.I8, Kind.I16, Kind.I32, Kind.I64);
  private static final List<Kind> FLOATS = List.of(Kind.F32, Kind.F64);

  private final Random random = new Random(1);

  @Test
  void arithmeticAndComparisonsAgreeWithUnboundedNumbers() {
    for (Arithmetic op : Arithmetic.values()) {
      for (Kind kind : op.compareTo(Arithmetic.FADD) < 0 ? INTEGERS : FLOATS) {
        agree(op, op.arity(), kind, kind);
      }
    }
    for (Comparison op : Comparison.values()) {
      for (Kind kind : op.compareTo(Comparison.FEQ) < 0 ? INTEGERS : FLOATS) {
        agree(op, 2, kind, Kind.BOOL);
      }
    }
  }

  @Test
  void conversionsAgreeWithUnboundedNumbers() {
    for (Kind real : FLOATS) {
      for (Kind word : List.of(Kind.I32, Kind.I64)) {
        agree(Conversion.SIGNED_TO_FLOAT, 1, word, real);
        agree(Conversion.UNSIGNED_TO_FLOAT, 1, word, real);
        agree(Conversion.FLOAT_TO_SIGNED, 1, real, word);
        agree(Conversion.FLOAT_TO_UNSIGNED, 1, real, word);
      }
    }
    for (Kind narrow : List.of(Kind.BOOL, Kind.I8, Kind.I32)) {
      agree(Conversion.SIGN_EXTEND, 1, narrow, Kind.I64);
      agree(Conversion.ZERO_EXTEND, 1, narrow, Kind.I64);
    }
  }

  @Test
  void anUnsignedLongJustAboveATieRoundsUp() {
    List<Value> aboveDoubleTie = List.of(Constant.i64(Long.MIN_VALUE + 1025));
    List<Value> aboveFloatTie = List.of(Constant.i64(Long.MIN_VALUE + (1L << 39) + 1));
    assertThat(Evaluator.evaluate(Conversion.UNSIGNED_TO_FLOAT, Type.F64, aboveDoubleTie).real())
        .isEqualTo(Math.nextUp(0x1p63));
    assertThat(
            (float)
                Evaluator.evaluate(Conversion.UNSIGNED_TO_FLOAT, Type.F32, aboveFloatTie).real())
        .isEqualTo(Math.nextUp(0x1p63f));
  }

  @Test
  void muladdRoundsOnce() {
    Constant near = Constant.real(Type.F32, 1 + 0x1p-12);
    List<Value> operands = List.of(near, near, Constant.real(Type.F32, -1 - 0x1p-11));
    assertThat(Evaluator.evaluate(Arithmetic.MULADD, Type.F32, operands).real()).isEqualTo(0x1p-24);
  }

  private void agree(Op op, int arity, Kind from, Kind to) {
    for (int trial = 0; trial < 400; trial++) {
      List<Constant> operands = new ArrayList<>();
      long[] bits = new long[3];
      for (int i = 0; i < arity; i++) {
        bits[i] = RandomValues.bits(random, from);
        operands.add(new Constant(Type.of(from), bits[i]));
      }
      Constant expected =
          new Constant(Type.of(to), Arithmetics.apply(op, from, to, bits[0], bits[1], bits[2]));
      Constant actual = Evaluator.evaluate(op, Type.of(to), operands);
      if (to.isFloat() && Double.isNaN(expected.real())) {
        assertThat(actual.real()).as("%s %s", op, operands).isNaN();
      } else {
        assertThat(actual).as("%s %s", op, operands).isEqualTo(expected);
      }
    }
  }
}
