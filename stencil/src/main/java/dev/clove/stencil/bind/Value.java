package dev.clove.stencil.bind;

import dev.clove.stencil.model.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A formula whose names are resolved. */
public sealed interface Value {
  record Literal(double value) implements Value {}

  /** A scalar that is given at each launch. */
  record Parameter(String name) implements Value {
    /** The step number. No user's scalar can have this name. */
    public static final Parameter STEP = new Parameter("");
  }

  record Coordinate(int axis) implements Value {}

  record Load(Store store, List<Subscript> subscripts) implements Value {
    /** The cell of a store that has the current point's indices. */
    public static Load here(Store store) {
      return new Load(
          store, IntStream.range(0, store.layout().rank()).mapToObj(Subscript::index).toList());
    }

    /** The cell of a store that has only one. */
    public static Load only(Store store) {
      return new Load(store, List.of(Subscript.constant(0)));
    }
  }

  record Call(Operator operator, List<Value> operands) implements Value {}

  /** The leaves of one kind, from left to right. */
  default <T extends Value> List<T> leaves(Class<T> kind) {
    List<T> found = new ArrayList<>();
    collect(this, kind, found);
    return found;
  }

  private static <T extends Value> void collect(Value value, Class<T> kind, List<T> found) {
    if (value instanceof Call call) {
      for (Value operand : call.operands()) {
        collect(operand, kind, found);
      }
    } else if (kind.isInstance(value)) {
      found.add(kind.cast(value));
    }
  }

  default List<Load> loads() {
    return leaves(Load.class);
  }
}
