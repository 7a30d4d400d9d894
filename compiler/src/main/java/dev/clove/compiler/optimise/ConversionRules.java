package dev.clove.compiler.optimise;

import static dev.clove.compiler.optimise.Shapes.constantOf;
import static dev.clove.compiler.optimise.Shapes.withConstant;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Facts;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Conversion;
import dev.clove.compiler.ir.Value;
import org.jspecify.annotations.Nullable;

/** Chains of conversions, and conversions that a value's range makes needless or cheaper. */
final class ConversionRules {
  private ConversionRules() {}

  static @Nullable Value rewrite(Folder out, Conversion op, Value a, Kind to) {
    return switch (op) {
      case TRUNCATE -> truncate(out, a, to);
      case SIGN_EXTEND, ZERO_EXTEND -> extend(out, op, a, to);
      // (float) (unsigned) x → (float) x if x is not negative
      case UNSIGNED_TO_FLOAT ->
          out.isNatural(a) ? out.convert(Conversion.SIGNED_TO_FLOAT, a, to) : null;
      // (int) (double) x → (int) x for a float
      case FLOAT_TO_SIGNED, FLOAT_TO_UNSIGNED ->
          a instanceof Instruction wide
                  && wide.op().equals(Conversion.FLOAT_RESIZE)
                  && a.type().kind() == Kind.F64
              ? out.convert(op, wide.operand(0), to)
              : null;
      case FLOAT_RESIZE -> to == Kind.F32 ? round(out, a) : null;
      case BITCAST -> undo(a, Conversion.BITCAST);
      case INTEGER_TO_POINTER -> undo(a, Conversion.POINTER_TO_INTEGER);
      case SIGNED_TO_FLOAT, POINTER_TO_INTEGER -> null;
    };
  }

  private static @Nullable Value undo(Value value, Conversion op) {
    return value instanceof Instruction inner && inner.op().equals(op) ? inner.operand(0) : null;
  }

  private static @Nullable Value truncate(Folder out, Value a, Kind to) {
    if (!(a instanceof Instruction inner)) {
      return null;
    }
    // truncate(truncate x) → truncate x, and truncate(extend x) → x or one conversion
    if (inner.op().equals(Conversion.TRUNCATE) || Shapes.isExtension(inner)) {
      return out.resize(inner.operand(0), to, inner.op().equals(Conversion.SIGN_EXTEND));
    }
    // truncate(x & m) → truncate x if m keeps all that is left
    if (withConstant(a, Arithmetic.AND) != null && to.normalise(constantOf(inner)) == -1) {
      return out.resize(inner.operand(0), to, true);
    }
    // truncate(extend x + extend y) → x + y
    if (inner.op() instanceof Arithmetic op
        && keepsLowBits(op, to)
        && truncatesFreely(inner.operand(0), to)
        && truncatesFreely(inner.operand(1), to)) {
      return out.compute(
          op, out.resize(inner.operand(0), to, true), out.resize(inner.operand(1), to, true));
    }
    return null;
  }

  private static boolean keepsLowBits(Arithmetic op, Kind to) {
    return switch (op) {
      case AND, OR, XOR, ADD, SUB -> true;
      // Multiplying bytes is slower than multiplying ints.
      case MUL -> to == Kind.I32;
      default -> false;
    };
  }

  static boolean truncatesFreely(Value value, Kind to) {
    return value instanceof Constant
        || (value instanceof Instruction extension
            && Shapes.isExtension(extension)
            && extension.operand(0).type().kind() == to);
  }

  private static @Nullable Value extend(Folder out, Conversion op, Value a, Kind to) {
    Kind from = a.type().kind();
    boolean signed = op == Conversion.SIGN_EXTEND;
    // zero_extend x → sign_extend x if x is not negative
    if (!signed && from != Kind.BOOL && out.isNatural(a)) {
      return out.resize(a, to, true);
    }
    // extend(extend x) → extend x
    if (a instanceof Instruction inner
        && Shapes.isExtension(inner)
        && (signed || inner.op().equals(op))) {
      return out.emit(inner.op(), a.type().withKind(to), inner.operand(0));
    }
    // extend(truncate x) → x if x fits
    if (a instanceof Instruction inner && inner.op().equals(Conversion.TRUNCATE)) {
      Facts facts = out.facts(inner.operand(0));
      if (signed ? facts.fits(from) : facts.within(0, from.unsigned(-1))) {
        return out.resize(inner.operand(0), to, true);
      }
    }
    return null;
  }

  private static @Nullable Value round(Folder out, Value wide) {
    // (float) (double) x → x
    Value single = FloatRules.single(wide);
    if (single != null) {
      return single;
    }
    // (float) (double) n → (float) n, as a double holds every int
    if (wide instanceof Instruction inner
        && inner.op().equals(Conversion.SIGNED_TO_FLOAT)
        && inner.operand(0).type().kind() == Kind.I32) {
      return out.convert(Conversion.SIGNED_TO_FLOAT, inner.operand(0), Kind.F32);
    }
    return FloatRules.inSinglePrecision(out, wide);
  }
}
