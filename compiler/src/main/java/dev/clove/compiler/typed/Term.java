package dev.clove.compiler.typed;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.source.Position;
import dev.clove.compiler.typed.CType.Pointer;
import dev.clove.compiler.typed.CType.Special;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression that gives a value. */
public sealed interface Term {
  CType type();

  Position position();

  /** What stands in for an expression that has had its error. */
  record Invalid(Position position) implements Term {
    @Override
    public CType type() {
      return Special.INVALID;
    }
  }

  /** A number, a sampler, a null pointer, or a vector with one number in every component. */
  record Literal(CType type, long bits, Position position) implements Term {
    public Constant constant() {
      return new Constant(type.ir(), bits);
    }
  }

  /** The value of an object. */
  record Load(Place place) implements Term {
    @Override
    public CType type() {
      return place.type();
    }

    @Override
    public Position position() {
      return place.position();
    }
  }

  /** The address of an object, or of an array's first element. */
  record AddressOf(Pointer type, Place place, Position position) implements Term {}

  /** A conversion by value: of each component, of a scalar to every component, or to void. */
  record Convert(CType type, Term operand, Position position) implements Term {}

  /** The same bits as another type of the same size. */
  record Reinterpret(CType type, Term operand, Position position) implements Term {}

  /** A vector made of scalars and shorter vectors. */
  record Build(Vector type, List<Term> parts, Position position) implements Term {}

  /** Components of a vector. The fourth of a vector of three reads as zero. */
  record Swizzle(Numeric type, Term vector, List<Integer> components, Position position)
      implements Term {}

  /**
   * An operator on two operands of the result's type.
   *
   * @param contracts whether a sum or a difference may fuse with a product among its operands
   */
  record Binary(
      Numeric type, Arithmetic op, Term left, Term right, boolean contracts, Position position)
      implements Term {}

  /** Any other operation of the IR. */
  record Primitive(CType type, Op op, List<Term> operands, Position position) implements Term {}

  /**
   * A comparison. Like {@link Not} and {@link Logical} it gives 1 for true, or -1 in a vector.
   *
   * @param swapped whether {@code op} takes the right operand first
   */
  record Compare(
      Numeric type, Comparison op, Term left, Term right, boolean swapped, Position position)
      implements Term {}

  /** Whether the operand is zero. */
  record Not(Numeric type, Term operand, Position position) implements Term {}

  /** {@code &&} or {@code ||}. If {@code eager}, it evaluates both operands. */
  record Logical(
      Numeric type, boolean isAnd, Term left, Term right, boolean eager, Position position)
      implements Term {}

  /** {@code ?:}. If {@code eager}, it evaluates both arms. A vector chooses by its top bits. */
  record Conditional(
      CType type, Term condition, Term whenTrue, Term whenFalse, boolean eager, Position position)
      implements Term {}

  /** A pointer moved by {@code index}, a long, times {@code stride} bytes. */
  record Offset(Pointer type, Term pointer, Term index, long stride, Position position)
      implements Term {}

  /** The comma operator. */
  record Sequence(CType type, Term first, Term second, Position position) implements Term {}

  /** A simple assignment. */
  record Assign(CType type, Place target, Term value, Position position) implements Term {}

  /**
   * A compound assignment, an increment or a decrement.
   *
   * @param old stands for the target's value in {@code value}
   */
  record Update(CType type, Place target, Held old, Term value, boolean givesOld, Position position)
      implements Term {}

  /** Evaluates {@code value} once, and then {@code body}, in which {@code name} stands for it. */
  record Let(CType type, Held name, Term value, Term body, Position position) implements Term {}

  /** A value that an enclosing {@link Update} or {@link Let} has computed. Its identity counts. */
  record Held(CType type, Position position) implements Term {}

  /** A call. */
  record Call(CType type, Routine callee, List<Term> arguments, Position position)
      implements Term {}

  /** A scalar function applied to each component. What it writes through a pointer is gathered. */
  record Componentwise(Numeric type, Routine callee, List<Term> arguments, Position position)
      implements Term {}

  /** A statement expression. It has a result unless its type is void. */
  record Statements(CType type, Action body, @Nullable Term result, Position position)
      implements Term {}
}
