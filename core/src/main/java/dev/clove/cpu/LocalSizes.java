package dev.clove.cpu;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Op;
import dev.clove.cpu.Grid.Triple;
import dev.clove.cpu.prepare.PreparedKernel;
import java.util.List;

/** Chooses the sizes that a caller leaves open. */
final class LocalSizes {
  /** The largest local size that is chosen, for each number of dimensions. */
  private static final List<Triple> LARGEST =
      List.of(new Triple(256, 1, 1), new Triple(16, 16, 1), new Triple(16, 4, 4));

  private static final long TYPICAL_GROUPS = 64;

  private LocalSizes() {}

  static Triple of(PreparedKernel kernel, Grid grid) {
    if (grid.local() != null) {
      return grid.local();
    }
    List<Integer> required = kernel.signature().requiredLocalSize();
    if (!required.isEmpty()) {
      return new Triple(required.get(0), required.get(1), required.get(2));
    }
    Triple largest = LARGEST.get(grid.dimensions() - 1);
    Triple global = grid.global();
    return new Triple(
        divisor(global.x(), largest.x()),
        divisor(global.y(), largest.y()),
        divisor(global.z(), largest.z()));
  }

  private static long divisor(long size, long largest) {
    long divisor = largest;
    while (size % divisor != 0) {
      divisor--;
    }
    return divisor;
  }

  /** A large grid in as many dimensions as the kernel asks about. */
  static Grid typicalGrid(PreparedKernel kernel) {
    int[] highest = {0};
    kernel
        .body()
        .forEachInstruction(
            in -> {
              if (in.op() instanceof Op.WorkItem
                  && !in.operands().isEmpty()
                  && in.operand(0) instanceof Constant dimension
                  && dimension.unsigned() < LARGEST.size()) {
                highest[0] = Math.max(highest[0], (int) dimension.bits());
              }
            });
    int dimensions = highest[0] + 1;
    Triple origin = new Triple(0, 0, 0);
    Triple local = of(kernel, new Grid(dimensions, LARGEST.get(highest[0]), null, origin));
    Triple global =
        new Triple(
            local.x() * TYPICAL_GROUPS,
            local.y() * (dimensions > 1 ? TYPICAL_GROUPS : 1),
            local.z() * (dimensions > 2 ? TYPICAL_GROUPS : 1));
    return new Grid(dimensions, global, local, origin);
  }
}
