package dev.clove.check;

import dev.clove.cpu.Grid;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The work-items of a launch. Each array has three elements, and groups count along 0 first. */
record NdRange(int dimensions, long[] global, long[] local, long[] offset) {
  static NdRange of(Grid grid, List<Integer> required) {
    return new NdRange(
        grid.dimensions(),
        array(grid.global()),
        array(grid.localOr(required)),
        array(grid.offset()));
  }

  private static long[] array(Grid.Triple triple) {
    return new long[] {triple.x(), triple.y(), triple.z()};
  }

  long groups(int dimension) {
    return global[dimension] / local[dimension];
  }

  long groupCount() {
    return groups(0) * groups(1) * groups(2);
  }

  int groupSize() {
    return (int) (local[0] * local[1] * local[2]);
  }

  long groupId(long group, int dimension) {
    return (dimension == 0 ? group : group / groups(0) / (dimension == 1 ? 1 : groups(1)))
        % groups(dimension);
  }

  List<Long> globalId(long group, long index) {
    List<Long> id = new ArrayList<>();
    long rest = index;
    for (int d = 0; d < dimensions; d++) {
      id.add(offset[d] + groupId(group, d) * local[d] + rest % local[d]);
      rest /= local[d];
    }
    return id;
  }

  String groupName(long group) {
    return "work-group "
        + tuple(IntStream.range(0, dimensions).mapToObj(d -> groupId(group, d)).toList());
  }

  static String itemName(List<Long> globalId) {
    return "work-item " + tuple(globalId);
  }

  static String tuple(List<Long> numbers) {
    return numbers.stream().map(String::valueOf).collect(Collectors.joining(", ", "(", ")"));
  }
}
