package dev.clove.cpu;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Op;
import dev.clove.cpu.Grid.Triple;
import dev.clove.cpu.prepare.PreparedKernel;

/**
 * A large grid in as many dimensions as a kernel asks about, for explaining it without a launch.
 */
final class TypicalGrid {
  private static final long GROUPS = 64;

  private TypicalGrid() {}

  static Grid of(PreparedKernel kernel) {
    int[] highest = {0};
    kernel
        .body()
        .forEachInstruction(
            in -> {
              if (in.op() instanceof Op.WorkItem
                  && !in.operands().isEmpty()
                  && in.operand(0) instanceof Constant dimension
                  && dimension.unsigned() < Grid.LARGEST_LOCAL.size()) {
                highest[0] = Math.max(highest[0], (int) dimension.bits());
              }
            });
    int dimensions = highest[0] + 1;
    Triple origin = new Triple(0, 0, 0);
    Triple local =
        new Grid(dimensions, Grid.LARGEST_LOCAL.get(highest[0]), null, origin)
            .localOr(kernel.signature().requiredLocalSize());
    Triple global =
        new Triple(
            local.x() * GROUPS,
            local.y() * (dimensions > 1 ? GROUPS : 1),
            local.z() * (dimensions > 2 ? GROUPS : 1));
    return new Grid(dimensions, global, local, origin);
  }
}
