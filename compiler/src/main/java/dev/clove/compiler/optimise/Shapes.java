package dev.clove.compiler.optimise;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.ir.Op.Conversion;
import dev.clove.compiler.ir.Value;
import org.jspecify.annotations.Nullable;

/** Recognises how a value was computed. */
final class Shapes {
  private Shapes() {}

  /** The value as an instruction of {@code op}, or null. */
  static @Nullable Instruction as(Value value, Op op) {
    return value instanceof Instruction instruction && instruction.op().equals(op)
        ? instruction
        : null;
  }

  /** The value as {@code x op constant}, or null. */
  static @Nullable Instruction withConstant(Value value, Op op) {
    return value instanceof Instruction instruction && hasConstant(instruction, op)
        ? instruction
        : null;
  }

  /** Whether the instruction is {@code x op constant}. */
  static boolean hasConstant(Instruction instruction, Op op) {
    return instruction.op().equals(op) && instruction.operand(1) instanceof Constant;
  }

  /** The constant of {@code x op constant}. */
  static long constantOf(Instruction instruction) {
    return ((Constant) instruction.operand(1)).bits();
  }

  static boolean is(Value value, long bits) {
    return value instanceof Constant constant
        && constant.bits() == constant.type().kind().normalise(bits);
  }

  /** The {@code x} of a truth value {@code !x} or an integer {@code ~x}, or null. */
  static @Nullable Value negated(Value value) {
    Instruction flip = as(value, Arithmetic.XOR);
    return flip != null && is(flip.operand(1), -1) ? flip.operand(0) : null;
  }

  static boolean isExtension(Instruction instruction) {
    return instruction.op().equals(Conversion.SIGN_EXTEND)
        || instruction.op().equals(Conversion.ZERO_EXTEND);
  }

  static boolean extendsTruth(Instruction instruction) {
    return isExtension(instruction) && instruction.operand(0).type().kind() == Kind.BOOL;
  }

  /**
   * The comparison that, of the swapped operands, is the opposite. Only FEQ and FNE of floats have
   * one.
   */
  static @Nullable Comparison opposite(Comparison op) {
    return switch (op) {
      case EQ -> Comparison.NE;
      case NE -> Comparison.EQ;
      case SLT -> Comparison.SLE;
      case SLE -> Comparison.SLT;
      case ULT -> Comparison.ULE;
      case ULE -> Comparison.ULT;
      case FEQ -> Comparison.FNE;
      case FNE -> Comparison.FEQ;
      case FLT, FLE -> null;
    };
  }

  /** Whether the first two operands may change places. */
  static boolean commutes(Op op) {
    if (op instanceof Arithmetic arithmetic) {
      return switch (arithmetic) {
        case ADD, MUL, SMULHI, UMULHI, AND, OR, XOR, SMIN, SMAX, UMIN, UMAX -> true;
        case FADD, FMUL, FMA, MULADD -> true;
        default -> false;
      };
    }
    return op instanceof Comparison comparison
        && switch (comparison) {
          case EQ, NE, FEQ, FNE -> true;
          default -> false;
        };
  }
}
