package dev.clove.stencil.generate;

import dev.clove.stencil.bind.Box;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** Which lanes of a work-item's vector lie inside a box, where the ends of a row cut it. */
record Lanes(Walk walk, Box box) {
  /** The conditions under which a lane lies inside. There are none if it always does. */
  List<String> inside(int lane) {
    return between(lane, lane);
  }

  /** The conditions under which all lanes do. */
  List<String> allInside() {
    return between(0, walk.vector() - 1);
  }

  /** The condition under which one of these lanes does, which is empty if one always does. */
  String anyInside(Collection<Integer> lanes) {
    List<List<String>> each = lanes.stream().map(this::inside).toList();
    return each.contains(List.of())
        ? ""
        : each.stream()
            .map(all -> String.join(" && ", all))
            .map(all -> all.contains("&&") && each.size() > 1 ? "(" + all + ")" : all)
            .collect(Collectors.joining(" || "));
  }

  private List<String> between(int first, int last) {
    int axis = box.rank() - 1;
    long count = box.axis(axis).count();
    List<String> conditions = new ArrayList<>();
    if (first < walk.shift()) {
      conditions.add("x >= " + -first);
    }
    if (walk.vector() > 1
        && (walk.items(axis) - 1) * walk.vector() - walk.shift() + last >= count) {
      conditions.add("x < " + (count - last));
    }
    return conditions;
  }
}
