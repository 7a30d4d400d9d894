package dev.clove.cpu.widen;

import dev.clove.compiler.ir.Kind;
import dev.clove.cpu.lane.LaneType;
import dev.clove.cpu.lane.Operand;
import java.util.List;

/** A row of values of one kind, in scalar registers or running through vector registers. */
record Lanes(Kind kind, List<Operand> registers) {
  Lanes(Kind kind, Operand register) {
    this(kind, List.of(register));
  }

  LaneType type() {
    return first().type();
  }

  boolean isScalar() {
    return type().isScalar();
  }

  Operand first() {
    return registers.getFirst();
  }

  Operand get(int index) {
    return registers.get(index);
  }

  /** The same registers, taken as another kind that they also represent. */
  Lanes as(Kind other) {
    return new Lanes(other, registers);
  }
}
