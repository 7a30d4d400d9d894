package dev.clove.compiler.check;

import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Space;
import dev.clove.compiler.source.Position;
import dev.clove.compiler.typed.CType;
import dev.clove.compiler.typed.CType.Pointer;
import dev.clove.compiler.typed.CType.Special;
import dev.clove.compiler.typed.Numeric;
import dev.clove.compiler.typed.Scalar;
import dev.clove.compiler.typed.Term;
import dev.clove.compiler.typed.Vector;

/** Converts values, implicitly and by casts. */
final class Conversions {
  /** Why a value is converted, in a message's words. The source's type comes first or second. */
  enum Use {
    ASSIGNING("assigning to {} from {}", false),
    INITIALISING("initializing {} with an expression of type {}", false),
    PASSING("passing {} to parameter of type {}", true),
    RETURNING("returning {} from a function with result type {}", true);

    private final String phrase;
    private final boolean sourceFirst;

    Use(String phrase, boolean sourceFirst) {
      this.phrase = phrase;
      this.sourceFirst = sourceFirst;
    }
  }

  private final Unit unit;

  Conversions(Unit unit) {
    this.unit = unit;
  }

  /** Makes a conversion that is known to be allowed. */
  static Term convert(Term term, CType type) {
    if (term.type().equals(type)) {
      return term;
    }
    Term operand =
        type instanceof Vector vector && term.type() instanceof Scalar
            ? convert(term, vector.element())
            : term;
    return Folder.simplify(new Term.Convert(type, operand, term.position()), operand);
  }

  /** An operand as that type, and then as the type that computes with it: float for a half. */
  static Term operand(Term term, CType type) {
    Term converted = convert(term, type);
    return type.isHalf()
        ? convert(converted, ((Numeric) type).withElement(Scalar.FLOAT))
        : converted;
  }

  Term promote(Term term) {
    return term.type() instanceof Scalar scalar ? convert(term, scalar.promoted()) : term;
  }

  /** Whether this is 0 or {@code (void*) 0}, which suit a pointer into any space. */
  static boolean isNull(Term term) {
    return term instanceof Term.Literal literal
        && literal.bits() == 0
        && (literal.type().isInteger()
            || (literal.type() instanceof Pointer pointer
                && pointer.target() == Special.VOID
                && pointer.space() == Space.PRIVATE));
  }

  /** Whether an integer may stand for a sampler or an event. */
  static boolean isHandle(Term term, CType type) {
    return term.type().isInteger()
        && (type == Special.SAMPLER || (type == Special.EVENT && isNull(term)));
  }

  /** Converts as if by assignment. */
  Term implicit(Term term, CType to, Use use) {
    CType from = term.type();
    Object[] subjects = use.sourceFirst ? new Object[] {from, to} : new Object[] {to, from};
    Position position = term.position();
    if (unit.types.isStorageOnly(to) && from != Special.INVALID) {
      return unit.types.halfArithmetic(position, "converting to", to);
    }
    if (from instanceof Scalar && to instanceof Numeric numeric) {
      unit.suspicions.conversion(term, to);
      return widen(term, numeric);
    }
    if (to instanceof Pointer && isNull(term)) {
      return new Term.Literal(to, 0, position);
    }
    if (from instanceof Pointer source && to instanceof Pointer target) {
      if (source.space() != target.space()) {
        return unit.error(position, use.phrase + " changes address space of pointer", subjects);
      }
      if (!pointsToSame(source, target)) {
        unit.warning(position, "incompatible pointer types " + use.phrase, subjects);
      } else if (!target.qualifiers().include(source.qualifiers())
          && target.space() != Space.CONSTANT) {
        unit.warning(position, use.phrase + " discards qualifiers", subjects);
      }
    } else if (from instanceof Pointer && to.isInteger() && to != Scalar.BOOL) {
      unit.warning(position, "incompatible pointer to integer conversion " + use.phrase, subjects);
    } else if (from.isInteger() && to instanceof Pointer) {
      unit.warning(position, "incompatible integer to pointer conversion " + use.phrase, subjects);
    } else if (!from.equals(to)
        && !isHandle(term, to)
        && !(from instanceof Pointer && to == Scalar.BOOL)) {
      return unit.error(position, "incompatible types " + use.phrase, subjects);
    }
    return convert(term, to);
  }

  static boolean pointsToSame(Pointer left, Pointer right) {
    return left.target() == Special.VOID
        || right.target() == Special.VOID
        || Qualified.same(left.target(), right.target());
  }

  /** Converts a scalar. True sets every bit of an integer vector. */
  private static Term widen(Term scalar, Numeric to) {
    if (scalar.type() != Scalar.BOOL || to instanceof Scalar) {
      return convert(scalar, to);
    }
    Term zero = new Term.Literal(Scalar.INT, 0, scalar.position());
    return convert(
        Operators.compute(Arithmetic.SUB, zero, convert(scalar, Scalar.INT), scalar.position()),
        to);
  }

  /** A cast. Its result is never an object. */
  Term explicit(Term term, CType to, Position position) {
    Term result = cast(term, to, position);
    return result instanceof Term.Load ? new Term.Convert(to, result, position) : result;
  }

  private Term cast(Term term, CType to, Position position) {
    CType from = term.type();
    if (from == Special.INVALID) {
      return new Term.Invalid(position);
    }
    if (unit.types.isStorageOnly(to)) {
      return unit.types.halfArithmetic(position, "casting to", to);
    }
    if (from instanceof Scalar && to instanceof Numeric numeric) {
      return widen(term, numeric);
    }
    if (to instanceof Pointer && isNull(term)) {
      return new Term.Literal(to, 0, position);
    }
    if (from instanceof Pointer source
        && to instanceof Pointer target
        && source.space() != target.space()) {
      return unit.error(
          position, "casting {} to type {} changes address space of pointer", from, to);
    }
    if (from instanceof Vector source && to instanceof Vector target && !from.equals(to)) {
      return unit.isGeneric() && source.width() == target.width()
          ? convert(term, to)
          : unit.error(
              position,
              "invalid conversion between vector types {} and {}; use convert_"
                  + to
                  + " or as_"
                  + to,
              from,
              to);
    }
    boolean isAddress =
        (from instanceof Pointer || from.isInteger()) && (to instanceof Pointer || to.isInteger());
    return isAddress || to == Special.VOID || from.equals(to) || isHandle(term, to)
        ? convert(term, to)
        : unit.error(position, "cannot cast {} to {}", from, to);
  }

  Term reinterpret(Term term, CType to, Position position) {
    CType from = term.type();
    boolean isNumbers =
        from instanceof Numeric && to instanceof Numeric && !unit.types.isStorageOnly(to);
    if (!isNumbers && (unit.dialect == Unit.Dialect.USER || !from.ir().equals(to.ir()))) {
      return unit.error(position, "cannot reinterpret {} as {}", from, to);
    }
    if (from.bytes() != to.bytes()) {
      return unit.error(
          position, "invalid reinterpretation: sizes of {} and {} must match", to, from);
    }
    Term result = new Term.Reinterpret(to, term, position);
    return isNumbers && from.ir().width() == to.ir().width()
        ? Folder.simplify(result, term)
        : result;
  }

  /**
   * The type in which an operator works on two numbers, or the invalid type after an error: C's
   * usual conversions for scalars, and OpenCL's stricter ones where there is a vector.
   */
  CType common(Term left, Term right, Position position) {
    if (!(left.type() instanceof Numeric a) || !(right.type() instanceof Numeric b)) {
      return unit.operators.invalid(left, right, position).type();
    }
    if (a instanceof Scalar x && b instanceof Scalar y) {
      return (x.outranks(y) ? x : y).promoted();
    }
    if (a instanceof Vector && b instanceof Vector) {
      return a.equals(b)
          ? a
          : unit.error(
                  position,
                  "implicit conversions between vector types ({} and {}) are not permitted",
                  a,
                  b)
              .type();
    }
    Numeric vector = a instanceof Vector ? a : b;
    Numeric scalar = a instanceof Vector ? b : a;
    return scalar.element().outranks(vector.element()) && !unit.isGeneric()
        ? unit.error(
                position,
                "scalar operand type has greater rank than the type of the vector element ({} and {})",
                a,
                b)
            .type()
        : vector;
  }
}
