package dev.clove.compiler.optimise;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Facts;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.ir.Op.Conversion;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Does a costly 64-bit operation in 32 bits when its operands fit: {@code x / y → extend(truncate x
 * / truncate y)}. Sums and products with a constant stay, because they make up addresses.
 */
final class NarrowRules {
  private static final long MAX_UNSIGNED = 0xFFFF_FFFFL;

  private NarrowRules() {}

  static @Nullable Value rewrite(Folder out, Op op, Type type, List<Value> operands) {
    Value left = operands.getFirst();
    Value right = operands.getLast();
    if (left.type().kind() != Kind.I64) {
      return null;
    }
    Facts a = out.facts(left);
    Facts b = out.facts(right);
    boolean signed = a.fits(Kind.I32) && b.fits(Kind.I32);
    boolean unsigned = a.within(0, MAX_UNSIGNED) && b.within(0, MAX_UNSIGNED);
    if (op.equals(Conversion.SIGNED_TO_FLOAT)) {
      return signed ? out.emit(op, type, narrow(out, left)) : null;
    }
    // A counter that stays wide keeps its wide exit test, which is what bounds it.
    boolean free =
        ConversionRules.truncatesFreely(left, Kind.I32)
            && ConversionRules.truncatesFreely(right, Kind.I32);
    if (op instanceof Comparison comparison && (signed || (unsigned && free))) {
      // Sign extension keeps the unsigned order too.
      return out.compare(
          signed ? comparison : unsigned(comparison), narrow(out, left), narrow(out, right));
    }
    if (!(op instanceof Arithmetic arithmetic)) {
      return null;
    }
    boolean asSigned = signed && keepsSigned(arithmetic, a, b, right);
    Arithmetic narrow = asSigned ? arithmetic : unsigned ? unsigned(arithmetic, b) : null;
    return narrow == null
        ? null
        : out.resize(
            out.compute(narrow, narrow(out, left), narrow(out, right)), Kind.I64, asSigned);
  }

  /** Whether the 32-bit result, sign-extended, is the 64-bit one. */
  private static boolean keepsSigned(Arithmetic op, Facts a, Facts b, Value right) {
    return switch (op) {
      case AND, SMIN, SMAX, UMIN, UMAX, SREM -> true;
      case SDIV -> a.min() > Integer.MIN_VALUE || b.min() >= 0;
      case SAR -> b.within(0, 31);
      case MUL -> !(right instanceof Constant) && Intervals.unwrapped(op, Kind.I32, a, b) != null;
      default -> false;
    };
  }

  /** The 32-bit operation whose result, zero-extended, is the 64-bit one, or null. */
  private static @Nullable Arithmetic unsigned(Arithmetic op, Facts b) {
    return switch (op) {
      case AND -> op;
      case SDIV, UDIV -> Arithmetic.UDIV;
      case SREM, UREM -> Arithmetic.UREM;
      case SMIN, UMIN -> Arithmetic.UMIN;
      case SMAX, UMAX -> Arithmetic.UMAX;
      case SHR -> b.within(0, 31) ? op : null;
      default -> null;
    };
  }

  private static Comparison unsigned(Comparison op) {
    return op == Comparison.SLT ? Comparison.ULT : op == Comparison.SLE ? Comparison.ULE : op;
  }

  private static Value narrow(Folder out, Value value) {
    return out.resize(value, Kind.I32, true);
  }
}
