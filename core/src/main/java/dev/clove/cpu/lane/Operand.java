package dev.clove.cpu.lane;

import java.util.List;

/** What a step reads. */
public sealed interface Operand {
  LaneType type();

  /**
   * A temporary, which one step defines for the rest of its list, or a variable, which a {@link
   * Step.Declare} introduces and several steps assign.
   */
  record Register(int number, LaneType type, boolean variable) implements Operand {}

  /** The same bits in every lane. A mask's are 0 or 1. */
  record Literal(LaneType type, long bits) implements Operand {
    public Literal {
      bits = type.isMask() ? bits & 1 : type.kind().normalise(bits);
    }

    public static Literal ofInt(long value) {
      return new Literal(LaneType.INT, value);
    }

    public static Literal ofLong(long value) {
      return new Literal(LaneType.LONG, value);
    }
  }

  /** A constant with its own bits in each lane. */
  record Table(LaneType type, List<Long> lanes) implements Operand {}

  /** A word of the frame's inputs, which stays the same throughout a call. */
  record Input(LaneType type, int index) implements Operand {}

  /** The index of the batch's first work-item. */
  record Item(LaneType type) implements Operand {}
}
