package dev.clove.compiler.check;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.runtime.Halves;
import dev.clove.compiler.source.Position;
import dev.clove.compiler.typed.Scalar;
import dev.clove.compiler.typed.Term;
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
    Type type = a.type();
    if (type.kind().isFloat()) {
      // A double is wide enough that rounding its result to float is the same as rounding once.
      return Constant.real(
          type,
          switch (op) {
            case FADD -> a.real() + b.real();
            case FSUB -> a.real() - b.real();
            case FMUL -> a.real() * b.real();
            case FDIV -> a.real() / b.real();
            default -> throw new IllegalArgumentException(op + " is no operator");
          });
    }
    boolean divides =
        op == Arithmetic.SDIV
            || op == Arithmetic.UDIV
            || op == Arithmetic.SREM
            || op == Arithmetic.UREM;
    if (divides && b.bits() == 0) {
      return null;
    }
    int count = (int) b.bits() & (type.kind().bits() - 1);
    return new Constant(
        type,
        switch (op) {
          case ADD -> a.bits() + b.bits();
          case SUB -> a.bits() - b.bits();
          case MUL -> a.bits() * b.bits();
          case SDIV -> a.bits() / b.bits();
          case SREM -> a.bits() % b.bits();
          case UDIV -> Long.divideUnsigned(a.unsigned(), b.unsigned());
          case UREM -> Long.remainderUnsigned(a.unsigned(), b.unsigned());
          case AND -> a.bits() & b.bits();
          case OR -> a.bits() | b.bits();
          case XOR -> a.bits() ^ b.bits();
          case SHL -> a.bits() << count;
          case SAR -> a.bits() >> count;
          case SHR -> a.unsigned() >>> count;
          default -> throw new IllegalArgumentException(op + " is no operator");
        });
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
    if (from.isFloat()) {
      return to.isFloat()
          ? Constant.real(type, constant.real())
          : new Constant(type, truncate(constant.real(), to));
    }
    long value = value(constant, from);
    if (!to.isFloat()) {
      return new Constant(type, value);
    }
    // Halving a large ulong keeps its lowest bit, so that it rounds as the whole would.
    boolean isLarge = value < 0 && !from.isSigned();
    long part = isLarge ? value >>> 1 | (value & 1) : value;
    double rounded = to == Scalar.FLOAT ? (double) (float) part : (double) part;
    return Constant.real(type, isLarge ? 2 * rounded : rounded);
  }

  private static long truncate(double value, Scalar to) {
    return switch (to) {
      case LONG -> (long) value;
      case ULONG ->
          value >= 0x1p63 ? (long) (value - 0x1p63) | Long.MIN_VALUE : Math.max((long) value, 0);
      case UINT -> Math.clamp((long) value, 0, 0xffff_ffffL);
      default -> (int) value;
    };
  }
}
