package dev.clove.stencil.model;

import java.io.Serial;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** A formula. */
public sealed interface Term extends Serializable {
  /** Every phase recurses over a formula, and this many levels fit a stack of 256 KiB. */
  int DEEPEST = 64;

  /** The most operands of one operator. */
  int LONGEST = 4096;

  /** Why a formula beyond those limits is refused. */
  String LIMITS =
      "this formula is too long or too deeply nested (the limits are %s terms in a row and %s levels): split it over several assignments"
          .formatted(LONGEST, DEEPEST);

  record Constant(double value) implements Term {}

  /** A scalar, a reduction's result, {@code t}, {@code pi}, or a grid at the current point. */
  record Name(String name, Position position) implements Term {}

  /**
   * The current point's index along an axis.
   *
   * @param anchor whether a reduction's range was written here, and so is measured on this grid
   */
  record Index(int axis, boolean anchor) implements Term {}

  record Read(String grid, List<Term> subscripts, Position position) implements Term {
    public Read {
      subscripts = List.copyOf(subscripts);
    }
  }

  /** A whole sum is one of these, with what it subtracts negated. See {@link Operator#chains}. */
  record Apply(Operator operator, List<Term> operands) implements Term {
    public Apply {
      operands = List.copyOf(operands);
    }

    @Serial
    private Object writeReplace() {
      return Postfix.of(this);
    }
  }

  /** The indices in the body are those of the region. */
  record Reduce(Reducer reducer, Term body, Region region, Position position) implements Term {}

  /** Keeps a long sum shallow: (a + b) - c is +(a, b, -c). */
  static Term apply(Operator operator, Term... operands) {
    if (operator == Operator.SUBTRACT) {
      return apply(Operator.ADD, operands[0], apply(Operator.NEGATE, operands[1]));
    }
    List<Term> all = new ArrayList<>(List.of(operands));
    if (operator.chains() && operands[0] instanceof Apply first && first.operator() == operator) {
      all.removeFirst();
      all.addAll(0, first.operands());
    }
    return new Apply(operator, all);
  }

  /** Whether it is within {@link #DEEPEST} and {@link #LONGEST}. */
  default boolean fits() {
    return fits(DEEPEST);
  }

  private boolean fits(int levels) {
    if (this instanceof Constant(double value)) {
      // As it is printed: -1 takes a level, and so does 1 / 0.
      return levels >= (Double.compare(value, 0) < 0 ? 1 : 0) + (Double.isFinite(value) ? 0 : 1);
    }
    List<Term> children = children();
    for (Term child : children) {
      if (levels == 0 || !child.fits(levels - 1)) {
        return false;
      }
    }
    return children.size() <= LONGEST;
  }

  /** This term and all within it, from left to right. */
  default List<Term> flatten() {
    List<Term> terms = new ArrayList<>();
    collect(terms);
    return terms;
  }

  private void collect(List<Term> terms) {
    terms.add(this);
    for (Term child : children()) {
      child.collect(terms);
    }
  }

  private List<Term> children() {
    return switch (this) {
      case Constant _, Name _, Index _ -> List.of();
      case Read read -> read.subscripts();
      case Apply apply -> apply.operands();
      case Reduce reduce -> List.of(reduce.body());
    };
  }

  /** How many of the first axes it takes to hold each index, outside reductions. */
  default int axes() {
    int axes = this instanceof Index index ? index.axis() + 1 : 0;
    for (Term child : this instanceof Reduce ? List.<Term>of() : children()) {
      axes = Math.max(axes, child.axes());
    }
    return axes;
  }

  /** Turns the names of these indices into indices, outside reductions. */
  default Term withIndices(List<String> indices) {
    return switch (this) {
      case Name name when indices.contains(name.name()) ->
          new Index(indices.indexOf(name.name()), false);
      case Constant _, Name _, Index _, Reduce _ -> this;
      case Read read ->
          new Read(read.grid(), withIndices(read.subscripts(), indices), read.position());
      case Apply apply -> new Apply(apply.operator(), withIndices(apply.operands(), indices));
    };
  }

  private static List<Term> withIndices(List<Term> terms, List<String> indices) {
    List<Term> result = new ArrayList<>();
    for (Term term : terms) {
      result.add(term.withIndices(indices));
    }
    return result;
  }
}
