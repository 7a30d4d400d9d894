package dev.clove.stencil;

import dev.clove.stencil.model.Operator;
import dev.clove.stencil.model.Position;
import dev.clove.stencil.model.Printer;
import dev.clove.stencil.model.Reducer;
import dev.clove.stencil.model.Region;
import dev.clove.stencil.model.Term;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/**
 * A formula, or a subscript. It is immutable and knows no device.
 *
 * <p>Arithmetic is real, and runs in the order in which it is written. A formula may nest 64 levels
 * deep, where a sum or a product of up to 4,096 terms is one level. A method that would go beyond
 * that throws {@link IllegalArgumentException}.
 */
public final class Expr implements Serializable {
  private static final long serialVersionUID = 1;

  /** The model. */
  final Term term;

  Expr(Term term) {
    if (!term.fits()) {
      throw new IllegalArgumentException(Term.LIMITS);
    }
    this.term = term;
  }

  /** A number. */
  public static Expr of(double value) {
    return new Expr(new Term.Constant(value));
  }

  /** A run-time scalar, the result of an earlier statement, or the step number {@code t}. */
  public static Expr scalar(String name) {
    return new Expr(new Term.Name(Field.checked(name), Position.NONE));
  }

  /** The current point's index along an axis, where 0 is the slowest. */
  public static Expr index(int axis) {
    if (axis < 0 || axis >= Region.MAX_RANK) {
      throw new IllegalArgumentException(
          "a grid's axes are 0 to at most " + (Region.MAX_RANK - 1) + ", not " + axis);
    }
    return new Expr(new Term.Index(axis, false));
  }

  /**
   * A function of the text form, such as {@code abs}, {@code sin}, {@code pow} or {@code max}.
   *
   * @throws IllegalArgumentException if there is no such function, or it takes other arguments
   */
  public static Expr call(String function, Expr... arguments) {
    Operator operator =
        Operator.function(function)
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "there is no function '"
                            + function
                            + "'; there are "
                            + Operator.functions()));
    if (!operator.takes(arguments.length)) {
      throw new IllegalArgumentException(
          "'%s' takes %s, not %s".formatted(function, operator.arguments(), arguments.length));
    }
    return apply(operator, arguments);
  }

  /** {@code chosen} where the condition is not 0, and else {@code otherwise}. */
  public static Expr where(Expr condition, Expr chosen, Expr otherwise) {
    return apply(Operator.WHERE, condition, chosen, otherwise);
  }

  private static Expr apply(Operator operator, Expr... operands) {
    return new Expr(
        Term.apply(
            operator, Arrays.stream(operands).map(operand -> operand.term).toArray(Term[]::new)));
  }

  /** The formula {@code this + other}. */
  public Expr plus(Expr other) {
    return apply(Operator.ADD, this, other);
  }

  /** The formula {@code this + other}. */
  public Expr plus(double other) {
    return plus(of(other));
  }

  /** The formula {@code this - other}. */
  public Expr minus(Expr other) {
    return apply(Operator.SUBTRACT, this, other);
  }

  /** The formula {@code this - other}. */
  public Expr minus(double other) {
    return minus(of(other));
  }

  /** The formula {@code this * other}. */
  public Expr times(Expr other) {
    return apply(Operator.MULTIPLY, this, other);
  }

  /** The formula {@code this * other}. */
  public Expr times(double other) {
    return times(of(other));
  }

  /** The formula {@code this / other}. */
  public Expr dividedBy(Expr other) {
    return apply(Operator.DIVIDE, this, other);
  }

  /** The formula {@code this / other}, which in a subscript is rounded down. */
  public Expr dividedBy(double other) {
    return dividedBy(of(other));
  }

  /** The remainder, with the sign of the divisor. */
  public Expr modulo(Expr other) {
    return apply(Operator.MODULO, this, other);
  }

  /** The formula {@code -this}. */
  public Expr negated() {
    return apply(Operator.NEGATE, this);
  }

  /** 1 where this is less than the other, and else 0. */
  public Expr lessThan(Expr other) {
    return apply(Operator.LESS, this, other);
  }

  /** 1 where this is less than the other or equal to it, and else 0. */
  public Expr atMost(Expr other) {
    return apply(Operator.AT_MOST, this, other);
  }

  /** 1 where this is greater than the other, and else 0. */
  public Expr greaterThan(Expr other) {
    return apply(Operator.GREATER, this, other);
  }

  /** 1 where this is greater than the other or equal to it, and else 0. */
  public Expr atLeast(Expr other) {
    return apply(Operator.AT_LEAST, this, other);
  }

  /** 1 where this is equal to the other, and else 0. */
  public Expr equalTo(Expr other) {
    return apply(Operator.EQUAL, this, other);
  }

  /** 1 where neither is 0, and else 0. */
  public Expr and(Expr other) {
    return apply(Operator.AND, this, other);
  }

  /** 1 where either is not 0, and else 0. */
  public Expr or(Expr other) {
    return apply(Operator.OR, this, other);
  }

  /** 1 where this is 0, and else 0. */
  public Expr not() {
    return apply(Operator.NOT, this);
  }

  /** The sum over a domain. Like every reduction, it belongs in a {@link Statement#result}. */
  public Expr sum(Domain domain) {
    return reduce(Reducer.SUM, domain);
  }

  /** The mean over a domain. */
  public Expr mean(Domain domain) {
    return reduce(Reducer.MEAN, domain);
  }

  /** The least value over a domain, or NaN if there is one. */
  public Expr min(Domain domain) {
    return reduce(Reducer.MIN, domain);
  }

  /** The greatest value over a domain, or NaN if there is one. */
  public Expr max(Domain domain) {
    return reduce(Reducer.MAX, domain);
  }

  /** The sum of the magnitudes over a domain. */
  public Expr norm1(Domain domain) {
    return reduce(Reducer.NORM1, domain);
  }

  /** The root of the sum of the squares over a domain, even where those would overflow. */
  public Expr norm2(Domain domain) {
    return reduce(Reducer.NORM2, domain);
  }

  /** The greatest magnitude over a domain, or NaN if there is one. */
  public Expr normInf(Domain domain) {
    return reduce(Reducer.NORMINF, domain);
  }

  private Expr reduce(Reducer reducer, Domain domain) {
    return new Expr(new Term.Reduce(reducer, term, domain.region, Position.NONE));
  }

  /** The formula in the text form. */
  @Override
  public String toString() {
    return new Printer(List.of(), List.of()).print(term);
  }
}
