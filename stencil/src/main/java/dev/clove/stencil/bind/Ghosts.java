package dev.clove.stencil.bind;

import dev.clove.Scalar;
import dev.clove.stencil.model.Condition;
import java.util.List;
import java.util.stream.Stream;

/**
 * The boundary of a grid, with a side for each axis. The axes take their turns in order, so the
 * last one decides a corner.
 */
public record Ghosts(Store store, List<Side> sides, Scalar precision, String text) {
  /** One end of an axis. Only Dirichlet's uses the value. */
  public record End(Condition.Kind kind, Value value) {}

  /** Both ends of an axis. */
  public record Side(End low, End high, long width) {}

  private Stream<End> ends() {
    return sides.stream().flatMap(side -> Stream.of(side.low(), side.high()));
  }

  public List<Value.Load> loads() {
    return ends().flatMap(end -> end.value().loads().stream()).toList();
  }

  /** Whether the ghost cells depend on nothing outside their grid. */
  public boolean isSelfContained() {
    return loads().isEmpty()
        && ends().allMatch(end -> end.value().leaves(Value.Parameter.class).isEmpty());
  }

  /** Whether a write that keeps this far from every face leaves the ghost cells right. */
  public boolean survives(long margin) {
    return ends().allMatch(end -> end.kind() == Condition.Kind.DIRICHLET)
        && sides.stream().allMatch(side -> side.width() <= margin);
  }
}
