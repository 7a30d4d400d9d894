package dev.clove.compiler.check;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Evaluator;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Conversion;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.runtime.Halves;
import dev.clove.compiler.source.Position;
import dev.clove.compiler.typed.Scalar;
import dev.clove.compiler.typed.Term;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Arithmetic on scalar constants, with the results that the IR gives at run time. */
final class Constants {
  private Constants() {}

  static Term literal(Scalar type, long value, Position position) {
    return new Term.Literal(type, type.kind().normalise(value), position);
  }

  /** An integer's value, given its type. */
  static long value(Constant integer, Scalar type) {
    return type.isSigned() ? integer.bits() : integer.unsigned();
  }

  static boolean isZero(Constant constant) {
    return constant.type().kind().isFloat() ? constant.real() == 0 : constant.bits() == 0;
  }

  /** The result of one of C's operators, or null for a division by zero. */
  static @Nullable Constant compute(Arithmetic op, Constant a, Constant b) {
    boolean divides =
        op == Arithmetic.SDIV
            || op == Arithmetic.UDIV
            || op == Arithmetic.SREM
            || op == Arithmetic.UREM;
    return divides && b.bits() == 0 ? null : evaluate(op, a.type(), a, b);
  }

  static Constant convert(Constant constant, Scalar from, Scalar to) {
    Type type = to.ir();
    if (from == Scalar.HALF) {
      Constant single = Constant.real(Type.F32, Float.float16ToFloat((short) constant.bits()));
      return to == from ? constant : convert(single, Scalar.FLOAT, to);
    }
    if (to == Scalar.HALF) {
      return new Constant(type, Halves.nearest(convert(constant, from, Scalar.DOUBLE).real()));
    }
    if (to == Scalar.BOOL) {
      return new Constant(type, isZero(constant) ? 0 : 1);
    }
    if (from.isFloat() && to.isFloat()) {
      return Constant.real(type, constant.real());
    }
    if (from.isFloat()) {
      // As at run time, a narrow integer comes from an int.
      boolean isNarrow = to.bits() < Integer.SIZE;
      Op op = isNarrow || to.isSigned() ? Conversion.FLOAT_TO_SIGNED : Conversion.FLOAT_TO_UNSIGNED;
      return new Constant(type, evaluate(op, isNarrow ? Type.I32 : type, constant).bits());
    }
    Op op = from.isSigned() ? Conversion.SIGNED_TO_FLOAT : Conversion.UNSIGNED_TO_FLOAT;
    return to.isFloat() ? evaluate(op, type, constant) : new Constant(type, value(constant, from));
  }

  static Constant evaluate(Op op, Type type, Constant... operands) {
    return Objects.requireNonNull(Evaluator.evaluate(op, type, List.of(operands)));
  }
}
