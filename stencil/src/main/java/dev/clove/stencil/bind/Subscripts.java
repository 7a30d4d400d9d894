package dev.clove.stencil.bind;

import dev.clove.stencil.StencilException;
import dev.clove.stencil.model.Operator;
import dev.clove.stencil.model.Term;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Brings the subscripts of a read into their normal form. */
final class Subscripts {
  /** Dependence analysis takes a divisor's remainders one by one. */
  private static final long LARGEST_DIVISOR = 1 << 16;

  private final Site site;
  private final Term.Read read;
  private final int rank;

  private Subscripts(Site site, Term.Read read, int rank) {
    this.site = site;
    this.read = read;
    this.rank = rank;
  }

  /** {@code rank} is the number of indices in scope. */
  static Value.Load load(Site site, Term.Read read, Store store, int rank) {
    Layout layout = store.layout();
    if (read.subscripts().size() != layout.rank()) {
      throw site.error(
          read.position(),
          "%s has %s, but '%s' is %s, with %s"
              .formatted(
                  site.printer().print(read),
                  Site.count(read.subscripts().size(), "index", "indices"),
                  read.grid(),
                  layout,
                  Site.count(layout.rank(), "axis", "axes")));
    }
    var normaliser = new Subscripts(site, read, rank);
    List<Subscript> subscripts = new ArrayList<>();
    for (Term term : read.subscripts()) {
      Subscript subscript = normaliser.normalise(term);
      boolean fromEnd =
          subscript.offset() < 0 && term.flatten().stream().noneMatch(Term.Index.class::isInstance);
      subscripts.add(
          fromEnd
              ? Subscript.constant(layout.extent(subscripts.size()) + subscript.offset())
              : subscript);
    }
    return new Value.Load(store, subscripts);
  }

  private Subscript normalise(Term term) {
    return switch (term) {
      case Term.Constant(double value) when value == (long) value ->
          Subscript.constant((long) value);
      case Term.Index index when index.axis() < rank -> Subscript.index(index.axis());
      case Term.Index index ->
          throw site.error(
              read.position(),
              "the index '" + site.printer().index(index.axis()) + "' has no range here");
      case Term.Name name ->
          throw site.error(
              name.position(),
              "'"
                  + name.name()
                  + "' is not an index of this line, and a subscript holds only those and whole numbers");
      case Term.Apply(Operator operator, List<Term> operands) -> {
        Subscript result = normalise(operands.getFirst());
        if (operands.size() == 1) {
          result = operator == Operator.NEGATE ? times(result, -1) : null;
        }
        for (int next = 1; result != null && next < operands.size(); next++) {
          result = combine(operator, result, normalise(operands.get(next)));
        }
        if (result == null) {
          throw unsupported(term);
        }
        yield result;
      }
      case Term.Constant _, Term.Read _, Term.Reduce _ -> throw unsupported(term);
    };
  }

  private static @Nullable Subscript combine(Operator operator, Subscript a, Subscript b) {
    return switch (operator) {
      case ADD -> plus(a, b);
      case MULTIPLY ->
          b.isConstant() ? times(a, b.offset()) : a.isConstant() ? times(b, a.offset()) : null;
      case DIVIDE ->
          b.isConstant() && b.offset() > 0 && b.offset() <= LARGEST_DIVISOR / a.divisor()
              ? new Subscript(a.axis(), a.scale(), a.offset(), a.divisor() * b.offset())
              : null;
      default -> null;
    };
  }

  /** (s i + o) / d + c = (s i + o + c d) / d */
  private static @Nullable Subscript plus(Subscript a, Subscript b) {
    if (a.isConstant() && !b.isConstant()) {
      return plus(b, a);
    }
    if (!b.isConstant() && (a.axis() != b.axis() || a.divisor() != 1 || b.divisor() != 1)) {
      return null;
    }
    long offset = Math.addExact(a.offset(), Math.multiplyExact(b.offset(), a.divisor()));
    return new Subscript(a.axis(), Math.addExact(a.scale(), b.scale()), offset, a.divisor());
  }

  /** -(n / d) = (d - 1 - n) / d, and no other multiple of a quotient has the normal form. */
  private static @Nullable Subscript times(Subscript a, long factor) {
    if (a.divisor() == 1 || factor == 1) {
      return new Subscript(
          a.axis(),
          Math.multiplyExact(a.scale(), factor),
          Math.multiplyExact(a.offset(), factor),
          a.divisor());
    }
    return factor == -1
        ? new Subscript(a.axis(), -a.scale(), a.divisor() - 1 - a.offset(), a.divisor())
        : null;
  }

  private StencilException unsupported(Term term) {
    return site.error(
        read.position(),
        "'%s' cannot be a subscript of '%s': one has the form (a*i + b) / c, with one index and whole numbers"
            .formatted(site.printer().print(term), read.grid()));
  }
}
