package dev.clove.stencil.bind;

import dev.clove.stencil.model.Reducer;
import java.util.List;

/** A checked statement. */
public sealed interface Action {
  /** Computes the formula at every point of the boxes, and only then writes them. */
  record Update(Store target, List<Box> boxes, Formula formula) implements Action {}

  /** Reduces the formula over disjoint boxes into a store of one cell. */
  record Fold(Store target, Reducer reducer, List<Box> boxes, Formula formula) implements Action {}

  record Exchange(Store first, Store second) implements Action {}

  /** The points at which the action's formula is computed. */
  default List<Box> boxes() {
    return List.of();
  }

  /** Every read of the action's formula. */
  default List<Value.Load> loads() {
    return switch (this) {
      case Update update -> update.formula().value().loads();
      case Fold fold -> fold.formula().value().loads();
      case Exchange _ -> List.of();
    };
  }

  default List<Store> writes() {
    return switch (this) {
      case Update update -> List.of(update.target());
      case Fold fold -> List.of(fold.target());
      case Exchange exchange -> List.of(exchange.first(), exchange.second());
    };
  }
}
