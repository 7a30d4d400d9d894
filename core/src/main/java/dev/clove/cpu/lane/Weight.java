package dev.clove.cpu.lane;

import dev.clove.cpu.lane.Step.Assign;
import dev.clove.cpu.lane.Step.Branch;
import java.util.List;

/**
 * Estimates how much of one routine's budget steps take, in the size of their code or its graph.
 */
final class Weight {
  private static final int SCALAR = 2;
  private static final int VECTOR = 5;
  private static final int MEMORY = 8;

  private Weight() {}

  static int of(List<Step> steps) {
    int weight = 0;
    for (Step step : steps) {
      weight += of(step);
    }
    return weight;
  }

  static int of(Step step) {
    return switch (step) {
      case Assign assign -> of(assign);
      case Branch branch -> SCALAR + of(branch.then()) + of(branch.otherwise());
      case Step.Region region -> of(region.body());
      case Step.Declare _ -> 0;
      default -> 1;
    };
  }

  private static int of(Assign assign) {
    boolean vector = assign.result() != null && !assign.result().type().isScalar();
    for (Operand operand : assign.operands()) {
      vector |= !operand.type().isScalar();
    }
    return switch (assign.op()) {
      case LaneOp.Load _, LaneOp.Store _, LaneOp.Atomic _ -> MEMORY;
      case LaneOp.Print _ -> SCALAR * (1 + assign.operands().size());
      case LaneOp.Simple simple when simple == LaneOp.Simple.MOVE -> SCALAR;
      default -> vector ? VECTOR : SCALAR;
    };
  }
}
