package dev.clove.compiler.check;

import dev.clove.compiler.parse.Expression;
import dev.clove.compiler.source.Position;
import dev.clove.compiler.typed.CType;
import dev.clove.compiler.typed.CType.Image;
import dev.clove.compiler.typed.CType.Pointer;
import dev.clove.compiler.typed.CType.Special;
import dev.clove.compiler.typed.Numeric;
import dev.clove.compiler.typed.Scalar;
import dev.clove.compiler.typed.Term;
import dev.clove.compiler.typed.Vector;

/** Checks conditions, and the operators that choose: {@code &&}, {@code ||} and {@code ?:}. */
final class Choices {
  private final Unit unit;

  Choices(Unit unit) {
    this.unit = unit;
  }

  private static boolean isTestable(Term term) {
    return term.type() instanceof Scalar || term.type() instanceof Pointer;
  }

  /** The condition of a statement. */
  Term condition(Expression expression) {
    Term term = unit.expressions.value(expression);
    return isTestable(term)
        ? term
        : unit.error(
            term.position(),
            "statement requires expression of scalar type ({} invalid)",
            term.type());
  }

  Term logical(boolean isAnd, Term left, Term right, Position position) {
    if (isTestable(left) && isTestable(right)) {
      return Folder.simplify(
          new Term.Logical(Scalar.INT, isAnd, left, right, unit.isGeneric(), position),
          left,
          right);
    }
    if (!(unit.conversions.common(left, right, position) instanceof Numeric type)) {
      return new Term.Invalid(position);
    }
    return new Term.Logical(
        type.truth(),
        isAnd,
        Conversions.convert(left, type),
        Conversions.convert(right, type),
        true,
        position);
  }

  Term conditional(Expression.Conditional syntax) {
    Position position = syntax.position();
    Term condition = unit.expressions.value(syntax.condition());
    Expression middle = syntax.whenTrue();
    if (middle == null && condition instanceof Term.Literal) {
      return choose(condition, condition, unit.expressions.value(syntax.whenFalse()), position);
    }
    if (middle == null) {
      Term.Held held = new Term.Held(condition.type(), position);
      Term choice = choose(held, held, unit.expressions.value(syntax.whenFalse()), position);
      return new Term.Let(choice.type(), held, condition, choice, position);
    }
    if (unit.isGeneric()
        && condition instanceof Term.Literal known
        && known.type() instanceof Scalar) {
      return unit.expressions.value(known.bits() != 0 ? middle : syntax.whenFalse());
    }
    Term whenTrue = unit.expressions.value(middle);
    return choose(condition, whenTrue, unit.expressions.value(syntax.whenFalse()), position);
  }

  private Term choose(Term condition, Term whenTrue, Term whenFalse, Position position) {
    CType type;
    if (condition.type() instanceof Vector mask && !mask.element().isFloat()) {
      type = selected(mask, whenTrue, whenFalse, position);
    } else if (isTestable(condition)) {
      type = either(whenTrue, whenFalse, position);
    } else {
      return unit.error(
          position,
          "used type {} where a scalar or an integer vector is required",
          condition.type());
    }
    if (type == Special.INVALID) {
      return new Term.Invalid(position);
    }
    Term a = Conversions.convert(whenTrue, type);
    Term b = Conversions.convert(whenFalse, type);
    boolean eager =
        condition.type() instanceof Vector || (unit.isGeneric() && type instanceof Numeric);
    return Folder.simplify(
        new Term.Conditional(type, condition, a, b, eager, position), condition, a, b);
  }

  /** The type of a choice by a scalar. */
  private CType either(Term left, Term right, Position position) {
    CType a = left.type();
    CType b = right.type();
    if (a instanceof Numeric && b instanceof Numeric) {
      return unit.conversions.common(left, right, position);
    }
    if (a instanceof Pointer || b instanceof Pointer) {
      return unit.operators.commonPointer(left, right, "choice", position);
    }
    if (a == Special.VOID || b == Special.VOID) {
      return Special.VOID;
    }
    return a.equals(b) && !(a instanceof Image)
        ? a
        : unit.error(position, "incompatible operand types ({} and {})", a, b).type();
  }

  /** The type of a choice by a vector. Two scalars become a vector, and are not promoted. */
  private CType selected(Vector mask, Term left, Term right, Position position) {
    CType type =
        left.type() instanceof Scalar a && right.type() instanceof Scalar b
            ? mask.withElement(a.outranks(b) ? a : b)
            : unit.conversions.common(left, right, position);
    if (!(type instanceof Vector vector)) {
      return type;
    }
    if (vector.width() != mask.width()) {
      return unit.error(
              position,
              "vector condition type {} and result type {} do not have the same number of elements",
              mask,
              type)
          .type();
    }
    if ((vector.bytes() != mask.bytes() && !unit.isGeneric()) || vector.element() == Scalar.BOOL) {
      return unit.error(
              position,
              "vector condition type {} and result type {} do not have elements of the same size",
              mask,
              type)
          .type();
    }
    return type;
  }
}
