package dev.clove.cpu.lane;

import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Op.Effect;
import java.util.List;

/** What a {@link Step.Assign} does. */
public sealed interface LaneOp {
  default Effect effect() {
    return Effect.NONE;
  }

  /**
   * Arithmetic, a comparison, a conversion, a selection or a native call, as in the compiler's IR.
   * A divisor is never zero. A vector may be shifted by a scalar. A conversion to wider lanes takes
   * the low half of its operand, and one to narrower lanes leaves zeros in the upper half.
   */
  record Compute(Op op) implements LaneOp {}

  /** Operations without a setting. */
  enum Simple implements LaneOp {
    MOVE,
    /** A scalar into every lane. */
    BROADCAST,
    FIRST_LANE,
    /** Whether any lane of a mask is set. */
    ANY,
    ALL,
    /** A mask as the low bits of a long. */
    MASK_BITS,
    TRAILING_ZEROS,
    /** The input at an index. */
    INPUT_AT,
    /** The object that an integer points into. */
    OBJECT_AT
  }

  /** Lane {@code i} of the result is lane {@code sources.get(i)} of the operand. */
  record Shuffle(List<Integer> sources) implements LaneOp {}

  /** {@code (index)}: a scalar or a vector from the frame's array of its kind. */
  record Fill() implements LaneOp {
    @Override
    public Effect effect() {
      return Effect.READS;
    }
  }

  /** {@code (index, value)}: the reverse of {@link Fill}. */
  record Spill() implements LaneOp {
    @Override
    public Effect effect() {
      return Effect.WRITES;
    }
  }

  /**
   * An operation on {@code (object, offset, ...)}. In a located program a load or a store has an
   * address and a distance in their place, and an atomic has those two as its last operands.
   */
  sealed interface Access extends LaneOp {
    Site site();
  }

  /** {@code (object, offset)}: the address there, if all the parts lie inside the object. */
  record Locate(List<Part> parts) implements LaneOp {
    /** An access of so many bytes, this far past the offset. */
    public record Part(long distance, int bytes, Site site) {}

    public long span() {
      return parts.stream().mapToLong(part -> part.distance() + part.bytes()).max().orElseThrow();
    }

    public boolean writes() {
      return parts.getFirst().site().writes();
    }

    @Override
    public Effect effect() {
      return Effect.READS;
    }
  }

  /** {@code (object, offset)}: {@code count} elements, as a scalar or a vector's first lanes. */
  record Load(Kind element, int count, Site site) implements Access {
    @Override
    public Effect effect() {
      return Effect.READS;
    }
  }

  /** {@code (object, offset, value)}, followed by a mask if only some lanes are written. */
  record Store(Kind element, Site site) implements Access {
    @Override
    public Effect effect() {
      return Effect.WRITES;
    }
  }

  /** {@code (object, offset, expected, value)}. Only compare-and-exchange reads the third. */
  record Atomic(Op.Atomic.Update update, Site site) implements Access {
    @Override
    public Effect effect() {
      return Effect.WRITES;
    }
  }

  /** Prints its operands, with a vector as its scalar components. */
  record Print(String format) implements LaneOp {
    @Override
    public Effect effect() {
      return Effect.WRITES;
    }
  }

  /** Gives a launch that is to stop the chance to end this loop. */
  record Poll() implements LaneOp {
    @Override
    public Effect effect() {
      return Effect.WRITES;
    }
  }

  /** Runs a part that was cut out of this routine, and gives what it returns. */
  record Call(int routine) implements LaneOp {
    @Override
    public Effect effect() {
      return Effect.WRITES;
    }
  }
}
