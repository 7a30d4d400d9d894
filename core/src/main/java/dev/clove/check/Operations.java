package dev.clove.check;

import dev.clove.check.Step.Code;
import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Evaluator;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.runtime.Natives;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;

/** Chooses the step for one component of an arithmetic, a comparison or a conversion. */
final class Operations {
  private Operations() {}

  /** A step without its registers, from operands of one kind to a result of another. */
  static Step step(Op op, Kind from, Kind to, int site) {
    Step step = new Step(code(op, from, to), site);
    step.spare = spare(to);
    step.operandSpare = spare(from);
    step.allBits = to == Kind.BOOL ? 1 : -1;
    if (step.code == Code.FUNCTION) {
      step.function = op instanceof Op.Native(String name) ? method(name) : folded(op, from, to);
    }
    return step;
  }

  static int spare(Kind kind) {
    return kind == Kind.BOOL ? 0 : Long.SIZE - kind.bits();
  }

  private static Code code(Op op, Kind from, Kind to) {
    boolean single = from == Kind.F32;
    return switch (op) {
      case Op.Arithmetic arithmetic ->
          switch (arithmetic) {
            case ADD, SUB, MUL, SDIV, UDIV, SREM, UREM, AND, OR, XOR, SHL, SHR, SAR, SMIN, SMAX ->
                Code.valueOf(arithmetic.name());
            case FADD -> single ? Code.FLOAT_ADD : Code.DOUBLE_ADD;
            case FSUB -> single ? Code.FLOAT_SUB : Code.DOUBLE_SUB;
            case FMUL -> single ? Code.FLOAT_MUL : Code.DOUBLE_MUL;
            case FDIV -> single ? Code.FLOAT_DIV : Code.DOUBLE_DIV;
            case FMA, MULADD -> single ? Code.FLOAT_FMA : Code.DOUBLE_FMA;
            case SQRT -> single ? Code.FLOAT_SQRT : Code.DOUBLE_SQRT;
            case FNEG -> Code.NEGATE_REAL;
            case FABS -> Code.ABSOLUTE_REAL;
            case SMULHI, UMULHI, UMIN, UMAX, CLZ, POPCOUNT, FLOOR, CEIL, RINT -> Code.FUNCTION;
          };
      case Op.Comparison comparison ->
          switch (comparison) {
            case EQ, NE, SLT, SLE, ULT, ULE -> Code.valueOf(comparison.name());
            case FEQ -> single ? Code.FLOAT_EQ : Code.DOUBLE_EQ;
            case FNE -> single ? Code.FLOAT_NE : Code.DOUBLE_NE;
            case FLT -> single ? Code.FLOAT_LT : Code.DOUBLE_LT;
            case FLE -> single ? Code.FLOAT_LE : Code.DOUBLE_LE;
          };
      case Op.Conversion conversion ->
          switch (conversion) {
            case TRUNCATE, BITCAST -> Code.MOVE;
            case SIGN_EXTEND -> from == Kind.BOOL ? Code.TRUTH_TO_MASK : Code.MOVE;
            case ZERO_EXTEND -> Code.ZERO_EXTEND;
            case SIGNED_TO_FLOAT -> to == Kind.F32 ? Code.INT_TO_FLOAT : Code.FUNCTION;
            case FLOAT_TO_SIGNED -> single && to == Kind.I32 ? Code.FLOAT_TO_INT : Code.FUNCTION;
            case UNSIGNED_TO_FLOAT, FLOAT_TO_UNSIGNED, FLOAT_RESIZE -> Code.FUNCTION;
            case POINTER_TO_INTEGER -> Code.POINTER_TO_INTEGER;
            case INTEGER_TO_POINTER -> Code.INTEGER_TO_POINTER;
          };
      case Op.Compose compose -> compose == Op.Compose.SELECT ? Code.SELECT : Code.POINTER_ADD;
      case Op.Native _ -> Code.FUNCTION;
      default -> throw new IllegalArgumentException(op + " is no computation");
    };
  }

  /** The rarer operations are computed as the compiler folds them. */
  private static LongBinaryOperator folded(Op op, Kind from, Kind to) {
    Type operand = Type.of(from);
    Type result = Type.of(to);
    return (a, b) -> {
      List<Constant> operands = List.of(new Constant(operand, a), new Constant(operand, b));
      return Objects.requireNonNull(Evaluator.evaluate(op, result, operands)).bits();
    };
  }

  private static LongBinaryOperator method(String name) {
    DoubleBinaryOperator method =
        switch (name) {
          case "sin" -> (x, _) -> Natives.sin(x);
          case "cos" -> (x, _) -> Natives.cos(x);
          case "tan" -> (x, _) -> Natives.tan(x);
          case "fmod" -> Natives::fmod;
          default -> throw new IllegalArgumentException("no native method " + name);
        };
    return (a, b) ->
        Double.doubleToRawLongBits(
            method.applyAsDouble(Double.longBitsToDouble(a), Double.longBitsToDouble(b)));
  }
}
