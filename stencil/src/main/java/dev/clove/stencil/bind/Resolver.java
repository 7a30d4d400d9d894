package dev.clove.stencil.bind;

import dev.clove.Scalar;
import dev.clove.stencil.model.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Resolves the names in one formula, and remembers its reads. */
final class Resolver {
  private final Binder binder;
  private final Site site;
  private final int rank;
  private final Function<Term.Reduce, Value> reductions;
  private final List<Ranges.Use> uses = new ArrayList<>();

  /** A resolver for a formula at the points of a domain, where nothing can be reduced. */
  Resolver(Binder binder, Site site, int rank) {
    this(
        binder,
        site,
        rank,
        reduce -> {
          throw site.error(
              reduce.position(),
              "a reduction gives a scalar, on a line of its own such as 'e = %s(...)', where 'e' is not a grid"
                  .formatted(reduce.reducer().spelling()));
        });
  }

  Resolver(Binder binder, Site site, int rank, Function<Term.Reduce, Value> reductions) {
    this.binder = binder;
    this.site = site;
    this.rank = rank;
    this.reductions = reductions;
  }

  List<Ranges.Use> uses() {
    return uses;
  }

  /** Double if a grid that has been read, or the one that is written, is. */
  Scalar precision(Scalar written) {
    return uses.stream().anyMatch(use -> use.load().store().layout().type() == Scalar.DOUBLE)
        ? Scalar.DOUBLE
        : written;
  }

  Value resolve(Term term) {
    return switch (term) {
      case Term.Constant constant -> new Value.Literal(constant.value());
      case Term.Index index when index.axis() < rank -> new Value.Coordinate(index.axis());
      case Term.Index index ->
          throw site.error(
              "the index '" + site.printer().index(index.axis()) + "' has no range here");
      case Term.Name name -> name(name);
      case Term.Read read -> read(read);
      case Term.Reduce reduce -> reductions.apply(reduce);
      case Term.Apply apply -> {
        List<Value> operands = new ArrayList<>();
        for (Term operand : apply.operands()) {
          operands.add(resolve(operand));
        }
        yield new Value.Call(apply.operator(), List.copyOf(operands));
      }
    };
  }

  private Value name(Term.Name name) {
    Store grid = binder.findGrid(name.name());
    if (grid == null) {
      return binder.scalar(site, name);
    }
    if (grid.layout().rank() != rank) {
      throw site.error(
          name.position(),
          rank == 0
              ? "the grid '%s' needs a reduction here, since the left side is not bound to a grid"
                  .formatted(name.name())
              : "'%s' is %s, so it needs subscripts where there %s"
                  .formatted(
                      name.name(),
                      grid.layout(),
                      rank == 1 ? "is 1 index" : "are " + rank + " indices"));
    }
    List<Term> here =
        IntStream.range(0, rank).<Term>mapToObj(axis -> new Term.Index(axis, false)).toList();
    return read(new Term.Read(name.name(), here, name.position()));
  }

  private Value read(Term.Read read) {
    Value.Load load =
        Subscripts.load(site, read, binder.grid(site, read.grid(), read.position()), rank);
    uses.add(new Ranges.Use(read, load));
    return load;
  }
}
