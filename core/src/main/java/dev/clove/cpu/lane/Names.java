package dev.clove.cpu.lane;

import dev.clove.cpu.lane.Operand.Register;
import dev.clove.cpu.lane.Step.Mark;

/** Hands out the registers and marks of one kernel. */
public final class Names {
  private int next;

  public Register temporary(LaneType type) {
    return new Register(next++, type, false);
  }

  public Register variable(LaneType type) {
    return new Register(next++, type, true);
  }

  public Mark mark() {
    return new Mark(next++);
  }
}
