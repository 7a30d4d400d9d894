package dev.clove.check;

import dev.clove.cpu.Grid;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The work-items of a launch. Each array has three elements, and groups count along 0 first. */
record NdRange(int dimensions, long[] global, long[] local, long[] offset) {
  /** The largest local size that is chosen, for each number of dimensions. */
  private static final long[][] LARGEST = {{256, 1, 1}, {16, 16, 1}, {16, 4, 4}};

  /** A local size that is left open is chosen as on {@code cpu}, so that results are the same. */
  static NdRange of(Grid grid, List<Integer> required) {
    var range = new NdRange(grid.dimensions(), new long[3], new long[3], new long[3]);
    Grid.Triple given = grid.local();
    for (int d = 0; d < 3; d++) {
      range.global[d] = grid.global().get(d);
      range.offset[d] = grid.offset().get(d);
      long size = LARGEST[grid.dimensions() - 1][d];
      while (range.global[d] % size != 0) {
        size--;
      }
      range.local[d] = given != null ? given.get(d) : required.isEmpty() ? size : required.get(d);
    }
    return range;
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
