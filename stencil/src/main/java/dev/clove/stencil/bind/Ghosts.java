package dev.clove.stencil.bind;

import dev.clove.Scalar;
import dev.clove.stencil.model.Condition;
import java.util.List;

/**
 * The boundary of a grid, with a side for each axis. The axes take their turns in order, so the
 * last one decides a corner.
 */
public record Ghosts(Store store, List<Side> sides, Scalar precision, String text) {
  /** Both ends of an axis. Only Dirichlet's use the value. */
  public record Side(Condition.Kind kind, Value value, long width) {}

  public List<Value.Load> loads() {
    return sides.stream().flatMap(side -> side.value().loads().stream()).toList();
  }

  /** Whether the ghost cells depend on nothing outside their grid. */
  public boolean isSelfContained() {
    return loads().isEmpty()
        && sides.stream().allMatch(side -> side.value().leaves(Value.Parameter.class).isEmpty());
  }

  /** Whether a write that keeps this far from every face leaves the ghost cells right. */
  public boolean survives(long margin) {
    return sides.stream()
        .allMatch(side -> side.kind() == Condition.Kind.DIRICHLET && side.width() <= margin);
  }
}
