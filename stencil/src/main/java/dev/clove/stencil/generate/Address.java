package dev.clove.stencil.generate;

import dev.clove.stencil.bind.Box;
import dev.clove.stencil.bind.Layout;
import dev.clove.stencil.bind.Progression;
import dev.clove.stencil.bind.Store;
import dev.clove.stencil.bind.Subscript;
import dev.clove.stencil.bind.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;

/**
 * A place in a store's buffer, as a function of a work-item's counters.
 *
 * @param factors what a step of each counter adds
 * @param quotients the terms that are not linear, as C; empty if there are none
 */
record Address(Store store, List<Long> factors, String quotients, long offset) {
  /** The name of a counter. The last axis is x. */
  static String counter(int axis, int rank) {
    return String.valueOf("xyzw".charAt(rank - 1 - axis));
  }

  /** Where a load reads, for the point of a box that lies {@code ahead} of the counters. */
  static Address of(Value.Load load, Box box, List<Long> ahead) {
    Layout layout = load.store().layout();
    List<Long> factors = new ArrayList<>(Collections.nCopies(box.rank(), 0L));
    var quotients = new StringJoiner(" + ");
    long offset = layout.origin();
    for (int d = 0; d < layout.rank(); d++) {
      Subscript subscript = load.subscripts().get(d).overCounters(box);
      int axis = subscript.axis();
      long stride = layout.stride(d);
      long start = subscript.scale() * ahead.get(axis) + subscript.offset();
      if (subscript.divisor() == 1) {
        factors.set(axis, factors.get(axis) + stride * subscript.scale());
        offset += stride * start;
      } else {
        // The read is inside its grid, so C's division rounds down here too.
        String dividend =
            Code.plus(Code.times(subscript.scale(), counter(axis, box.rank())), start);
        quotients.add(Code.times(stride, "((" + dividend + ") / " + subscript.divisor() + ")"));
      }
    }
    return new Address(load.store(), List.copyOf(factors), quotients.toString(), offset);
  }

  /** The index of the point of a box that lies {@code ahead} of the counters. */
  static String coordinate(Box box, int axis, long ahead) {
    Progression range = box.axis(axis);
    return Code.plus(
        Code.times(range.step(), counter(axis, box.rank())), range.start() + range.step() * ahead);
  }

  /** The part that depends on the counters, as C whose factors have this suffix. */
  String base(String suffix) {
    var terms = new StringJoiner(" + ");
    for (int axis = 0; axis < factors.size(); axis++) {
      if (factors.get(axis) != 0) {
        terms.add(
            Code.times(factors.get(axis), counter(axis, factors.size()))
                .replace(" *", suffix + " *"));
      }
    }
    return (quotients.isEmpty() ? terms : terms.add(quotients)).toString();
  }

  Address at(long other) {
    return new Address(store, factors, quotients, other);
  }
}
