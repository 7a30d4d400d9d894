package dev.clove.cpu.prepare;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;

/** What a load or a store reaches: {@code base} plus a constant, in an object. */
record Place(Value object, Value base, long offset, Type type) {
  static Place of(Instruction access) {
    Type type = (access.op() instanceof DeviceOp.Read ? access : access.operand(2)).type();
    return switch (access.operand(1)) {
      case Constant offset -> new Place(access.operand(0), Constant.i64(0), offset.bits(), type);
      case Instruction sum
          when sum.op() == Op.Arithmetic.ADD && sum.operand(1) instanceof Constant offset ->
          new Place(access.operand(0), sum.operand(0), offset.bits(), type);
      case Value base -> new Place(access.operand(0), base, 0, type);
    };
  }

  /** Whether they surely share no byte, given that different objects share none. */
  boolean isApartFrom(Place other) {
    long gap = other.offset - offset;
    return !object.equals(other.object)
        || (base.equals(other.base) && (gap >= bytes() || gap <= -other.bytes()));
  }

  private long bytes() {
    return (long) type.kind().bytes() * type.width();
  }
}
