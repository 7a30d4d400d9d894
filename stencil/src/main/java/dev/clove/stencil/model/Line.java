package dev.clove.stencil.model;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One statement of a stencil. */
public sealed interface Line extends Serializable {
  Position position();

  /** Sets the region of a grid, or a scalar result if the target is not bound to a grid. */
  record Assign(String target, Region region, Term value, Position position) implements Line {}

  record Swap(String first, String second, Position position) implements Line {}

  /**
   * What the ghost cells of a grid hold: one condition for all axes, or one for each.
   *
   * @param named whether the line names an index for each axis, and so fixes the rank
   */
  record Edges(
      String grid, List<String> indices, boolean named, List<Ends> conditions, Position position)
      implements Line {
    public Edges {
      indices = List.copyOf(indices);
      conditions = List.copyOf(conditions);
    }
  }

  /** The names of grids and scalars that this line mentions, from left to right. */
  default List<String> names() {
    return switch (this) {
      case Assign assign -> names(assign.target(), Stream.of(assign.value()));
      case Swap swap -> List.of(swap.first(), swap.second());
      case Edges edges ->
          names(
              edges.grid(),
              edges.conditions().stream()
                  .flatMap(ends -> Stream.of(ends.low().value(), ends.high().value())));
    };
  }

  private static List<String> names(String first, Stream<Term> terms) {
    List<String> names = new ArrayList<>(List.of(first));
    for (Term term : terms.flatMap(each -> each.flatten().stream()).toList()) {
      if (term instanceof Term.Name name) {
        names.add(name.name());
      } else if (term instanceof Term.Read read) {
        names.add(read.grid());
      }
    }
    return names;
  }
}
