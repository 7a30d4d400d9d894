package dev.clove.stencil.model;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** A formula. */
public sealed interface Term extends Serializable {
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

  record Apply(Operator operator, List<Term> operands) implements Term {
    public Apply {
      operands = List.copyOf(operands);
    }
  }

  /** The indices in the body are those of the region. */
  record Reduce(Reducer reducer, Term body, Region region, Position position) implements Term {}

  static Term apply(Operator operator, Term... operands) {
    return new Apply(operator, List.of(operands));
  }

  /** This term and all within it, from left to right. */
  default List<Term> flatten() {
    List<Term> terms = new ArrayList<>();
    collect(this, terms);
    return terms;
  }

  private static void collect(Term term, List<Term> terms) {
    terms.add(term);
    List<Term> children =
        switch (term) {
          case Constant _, Name _, Index _ -> List.of();
          case Read read -> read.subscripts();
          case Apply apply -> apply.operands();
          case Reduce reduce -> List.of(reduce.body());
        };
    for (Term child : children) {
      collect(child, terms);
    }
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
