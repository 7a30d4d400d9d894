package dev.clove.compiler.check;

import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.parse.Expression;
import dev.clove.compiler.source.Position;
import dev.clove.compiler.typed.CType;
import dev.clove.compiler.typed.CType.Pointer;
import dev.clove.compiler.typed.CType.Special;
import dev.clove.compiler.typed.Numeric;
import dev.clove.compiler.typed.Place;
import dev.clove.compiler.typed.Scalar;
import dev.clove.compiler.typed.Term;
import dev.clove.compiler.typed.Vector;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Checks the unary and binary operators. */
final class Operators {
  private final Unit unit;

  Operators(Unit unit) {
    this.unit = unit;
  }

  /** An operation on two operands of one type. */
  static Term compute(Arithmetic op, Term left, Term right, Position position) {
    return Folder.simplify(
        new Term.Binary((Numeric) left.type(), op, left, right, false, position), left, right);
  }

  Term unary(Expression.Unary syntax) {
    String operator = syntax.operator();
    Position position = syntax.position();
    return switch (operator) {
      case "&" -> unit.accesses.addressOf(unit.expressions.check(syntax.operand()), position);
      case "*" -> unit.accesses.dereference(unit.expressions.value(syntax.operand()), position);
      case "++", "--" -> step(operator, syntax.operand(), false, position);
      case "!" -> not(unit.expressions.value(syntax.operand()), position);
      default ->
          sign(
              operator,
              unit.conversions.promote(unit.expressions.value(syntax.operand())),
              position);
    };
  }

  private Term not(Term operand, Position position) {
    if (!(operand.type() instanceof Numeric) && !(operand.type() instanceof Pointer)) {
      return unit.error(position, "invalid argument type {} to unary expression", operand.type());
    }
    Numeric type = operand.type() instanceof Numeric numeric ? numeric.truth() : Scalar.INT;
    return Folder.simplify(new Term.Not(type, operand, position), operand);
  }

  private Term sign(String operator, Term operand, Position position) {
    if (!(operand.type() instanceof Numeric type)
        || (operator.equals("~") && type.element().isFloat())) {
      return unit.error(position, "invalid argument type {} to unary expression", operand.type());
    }
    if (operator.equals("+")) {
      return unit.conversions.explicit(operand, type, position);
    }
    if (operator.equals("~")) {
      return compute(Arithmetic.XOR, operand, new Term.Literal(type, -1, position), position);
    }
    if (type.isHalf()) {
      Term sign = new Term.Literal(type, Short.MIN_VALUE, position);
      return compute(Arithmetic.XOR, operand, sign, position);
    }
    return type.element().isFloat()
        ? Folder.simplify(
            new Term.Primitive(type, Arithmetic.FNEG, List.of(operand), position), operand)
        : compute(Arithmetic.SUB, new Term.Literal(type, 0, position), operand, position);
  }

  /** An increment or a decrement. */
  Term step(String operator, Expression operand, boolean givesOld, Position position) {
    Place target = unit.accesses.assignable(unit.expressions.check(operand), position);
    if (target == null) {
      return new Term.Invalid(position);
    }
    CType type = target.type();
    if (!(type instanceof Scalar
        || type instanceof Pointer
        || (type instanceof Vector vector && !vector.element().isFloat()))) {
      return unit.error(
          position,
          "cannot " + (operator.equals("++") ? "increment" : "decrement") + " value of type {}",
          type);
    }
    Term one = new Term.Literal(type instanceof Vector ? type : Scalar.INT, 1, position);
    return update(target, operator.substring(1), one, givesOld, position);
  }

  private Term update(
      Place target, String operator, Term right, boolean givesOld, Position position) {
    Term.Held old = new Term.Held(target.type(), position);
    Term value =
        unit.conversions.implicit(
            apply(operator, old, right, position), target.type(), Conversions.Use.ASSIGNING);
    return new Term.Update(value.type(), target, old, value, givesOld, position);
  }

  Term binary(Expression.Binary syntax) {
    String operator = syntax.operator();
    Position position = syntax.position();
    boolean assigns = operator.endsWith("=") && comparison(operator, Scalar.INT) == null;
    if (!assigns) {
      Term left = unit.expressions.value(syntax.left());
      return apply(operator, left, unit.expressions.value(syntax.right()), position);
    }
    Place target = unit.accesses.assignable(unit.expressions.check(syntax.left()), position);
    Term right = unit.expressions.value(syntax.right());
    if (target == null) {
      return new Term.Invalid(position);
    }
    if (!operator.equals("=")) {
      return update(target, operator.substring(0, operator.length() - 1), right, false, position);
    }
    Term value = unit.conversions.implicit(right, target.type(), Conversions.Use.ASSIGNING);
    return new Term.Assign(value.type(), target, value, position);
  }

  private Term apply(String operator, Term left, Term right, Position position) {
    boolean hasPointer = left.type() instanceof Pointer || right.type() instanceof Pointer;
    return switch (operator) {
      case "," -> new Term.Sequence(right.type(), left, right, position);
      case "&&", "||" -> unit.choices.logical(operator.equals("&&"), left, right, position);
      case "<<", ">>" -> shift(operator.equals("<<"), left, right, position);
      case "==", "!=", "<", ">", "<=", ">=" -> compare(operator, left, right, hasPointer, position);
      default ->
          hasPointer
              ? pointerArithmetic(operator, left, right, position)
              : arithmetic(operator, left, right, position);
    };
  }

  Term invalid(Term left, Term right, Position position) {
    return unit.error(
        position, "invalid operands to binary expression ({} and {})", left.type(), right.type());
  }

  private Term arithmetic(String operator, Term left, Term right, Position position) {
    if (!(unit.conversions.common(left, right, position) instanceof Numeric type)) {
      return new Term.Invalid(position);
    }
    boolean isFloat = type.element().isFloat();
    boolean isSigned = type.element().isSigned();
    if (isFloat && !"+-*/".contains(operator)) {
      return invalid(left, right, position);
    }
    Arithmetic op =
        switch (operator) {
          case "+" -> isFloat ? Arithmetic.FADD : Arithmetic.ADD;
          case "-" -> isFloat ? Arithmetic.FSUB : Arithmetic.SUB;
          case "*" -> isFloat ? Arithmetic.FMUL : Arithmetic.MUL;
          case "/" -> isFloat ? Arithmetic.FDIV : isSigned ? Arithmetic.SDIV : Arithmetic.UDIV;
          case "%" -> isSigned ? Arithmetic.SREM : Arithmetic.UREM;
          case "&" -> Arithmetic.AND;
          case "|" -> Arithmetic.OR;
          default -> Arithmetic.XOR;
        };
    Term a = Conversions.operand(left, type);
    Term b = Conversions.operand(right, type);
    if (!isFloat
        && "/%".contains(operator)
        && b instanceof Term.Literal divisor
        && divisor.bits() == 0) {
      unit.warning(
          position, (operator.equals("/") ? "division" : "remainder") + " by zero is undefined");
    }
    boolean contracts = unit.contracts && (op == Arithmetic.FADD || op == Arithmetic.FSUB);
    Term result = new Term.Binary((Numeric) a.type(), op, a, b, contracts, position);
    // A float is wide enough that rounding its result to half is the same as rounding once.
    return Conversions.convert(Folder.simplify(result, a, b), type);
  }

  private Term shift(boolean isLeft, Term value, Term count, Position position) {
    Term promoted = unit.conversions.promote(value);
    if (!(promoted.type() instanceof Numeric type)
        || !(count.type() instanceof Numeric countType)
        || type.element().isFloat()
        || countType.element().isFloat()
        || (countType.width() != 1 && countType.width() != type.width())) {
      return invalid(value, count, position);
    }
    Arithmetic op =
        isLeft ? Arithmetic.SHL : type.element().isSigned() ? Arithmetic.SAR : Arithmetic.SHR;
    return compute(op, promoted, Conversions.convert(count, type), position);
  }

  private Term compare(
      String operator, Term left, Term right, boolean hasPointer, Position position) {
    CType type =
        hasPointer
            ? commonPointer(left, right, "comparison", position)
            : unit.conversions.common(left, right, position);
    if (type == Special.INVALID) {
      return new Term.Invalid(position);
    }
    // A pointer's offset is signed.
    Numeric number = type instanceof Numeric numeric ? numeric : Scalar.LONG;
    Comparison op = Objects.requireNonNull(comparison(operator, number.element()));
    Term a = Conversions.operand(left, type);
    Term b = Conversions.operand(right, type);
    return Folder.simplify(
        new Term.Compare(number.truth(), op, a, b, operator.startsWith(">"), position), a, b);
  }

  private static @Nullable Comparison comparison(String operator, Scalar type) {
    return switch (operator) {
      case "==" -> type.isFloat() ? Comparison.FEQ : Comparison.EQ;
      case "!=" -> type.isFloat() ? Comparison.FNE : Comparison.NE;
      case "<", ">" ->
          type.isFloat() ? Comparison.FLT : type.isSigned() ? Comparison.SLT : Comparison.ULT;
      case "<=", ">=" ->
          type.isFloat() ? Comparison.FLE : type.isSigned() ? Comparison.SLE : Comparison.ULE;
      default -> null;
    };
  }

  /** The type that two operands share, of which one at least is a pointer. */
  CType commonPointer(Term left, Term right, String what, Position position) {
    if (left.type() instanceof Pointer && Conversions.isNull(right)) {
      return left.type();
    }
    if (right.type() instanceof Pointer && Conversions.isNull(left)) {
      return right.type();
    }
    if (left.type() instanceof Pointer a && right.type() instanceof Pointer b) {
      if (a.space() != b.space()) {
        return unit.error(
                position, what + " between pointers to different address spaces ({} and {})", a, b)
            .type();
      }
      if (!Conversions.pointsToSame(a, b)) {
        unit.warning(position, what + " between distinct pointer types ({} and {})", a, b);
      }
      return new Pointer(
          Qualified.same(a.target(), b.target()) ? a.target() : Special.VOID,
          a.qualifiers().plus(b.qualifiers().isConst(), b.qualifiers().isVolatile()));
    }
    if (!left.type().isInteger() && !right.type().isInteger()) {
      return invalid(left, right, position).type();
    }
    unit.warning(
        position, what + " between pointer and integer ({} and {})", left.type(), right.type());
    return left.type().isInteger() ? right.type() : left.type();
  }

  private Term pointerArithmetic(String operator, Term left, Term right, Position position) {
    boolean subtracts = operator.equals("-");
    if (right.type().isInteger() && (subtracts || operator.equals("+"))) {
      return offset(left, right, subtracts, position);
    }
    if (left.type().isInteger() && operator.equals("+")) {
      return offset(right, left, false, position);
    }
    if (!subtracts
        || !(left.type() instanceof Pointer a && right.type() instanceof Pointer b)
        || a.space() != b.space()
        || !Qualified.same(a.target(), b.target())) {
      return invalid(left, right, position);
    }
    Term bytes =
        compute(
            Arithmetic.SUB,
            Conversions.convert(left, Scalar.LONG),
            Conversions.convert(right, Scalar.LONG),
            position);
    return compute(
        Arithmetic.SDIV,
        bytes,
        new Term.Literal(Scalar.LONG, a.target().bytes(), position),
        position);
  }

  /** A pointer moved by a number of elements. */
  Term offset(Term pointer, Term index, boolean backwards, Position position) {
    Pointer type = (Pointer) pointer.type();
    if (!type.target().isComplete() && type.target() != Special.VOID) {
      return unit.error(
          position, "arithmetic on a pointer to an incomplete type {}", type.target());
    }
    long stride = backwards ? -type.target().bytes() : type.target().bytes();
    return new Term.Offset(
        type, pointer, Conversions.convert(index, Scalar.LONG), stride, position);
  }
}
