package dev.clove.cpu.prepare;

import dev.clove.compiler.ir.Facts;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Space;
import dev.clove.compiler.ir.Type;
import java.util.List;

/** The operations that replace pointers and work-item queries. An object is an I32. */
public sealed interface DeviceOp extends Op.Extension {
  /** A work-item's index along the lanes. That of a batch's first is a multiple of the lanes. */
  record Item(Facts known) implements DeviceOp {
    @Override
    public Facts facts(Type type, List<Facts> operands) {
      return known;
    }
  }

  /** A scalar from the launch's {@link Inputs}. */
  record Input(int index, Facts known) implements DeviceOp {
    @Override
    public Facts facts(Type type, List<Facts> operands) {
      return known;
    }
  }

  /** {@code (object)}: one of its words among the inputs. */
  record Describe(Inputs.Property property) implements DeviceOp {}

  /** {@code (I64 address)}: the object that it points into. */
  record ObjectAt() implements DeviceOp {}

  /** An operation on {@code (object, I64 offset, ...)}. */
  sealed interface Access extends DeviceOp {
    Space space();
  }

  /** A load. */
  record Read(Space space) implements Access {
    @Override
    public Effect effect() {
      return Effect.READS;
    }
  }

  /** A store of the third operand. */
  record Write(Space space) implements Access {
    @Override
    public Effect effect() {
      return Effect.WRITES;
    }
  }

  /** An atomic update, whose further operands are those of {@link Op.Atomic}. */
  record Update(Op.Atomic.Update update, Space space) implements Access {
    @Override
    public Effect effect() {
      return Effect.WRITES;
    }
  }
}
