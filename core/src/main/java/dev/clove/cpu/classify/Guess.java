package dev.clove.cpu.classify;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Facts;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.cpu.classify.Shape.Linear;
import org.jspecify.annotations.Nullable;

/**
 * The supposition that an operation on a linear value and a uniform one treats all lanes alike, as
 * it does everywhere but at an edge: {@code x < width}, {@code max(x - 1, 0)}, {@code i / width}.
 * Interior code tests that in scalars, and leaves a batch for which it fails to general code.
 *
 * @param side which operand is the linear one
 * @param result the shape that the operation then has
 */
public record Guess(int side, Linear linear, Shape result) {
  /** An edge that comes round more often than every so many batches is not rare. */
  private static final int RARE = 6;

  /** The guess for an operation whose operand {@code side} is linear, or null if there is none. */
  static @Nullable Guess of(Instruction in, int side, Linear linear, Facts facts) {
    Offsets offsets = linear.offsets();
    long stride = RARE * (offsets.max() - offsets.min() + 1);
    boolean shortRange = Long.compareUnsigned(facts.max() - facts.min(), stride) < 0;
    if (!offsets.isModest() || shortRange) {
      return null;
    }
    Shape result =
        switch (in.op()) {
          case Comparison _ -> new Shape.Uniform();
          case Op.Compose _ -> linear;
          case Arithmetic op -> arithmetic(op, in, side, linear, stride);
          default -> null;
        };
    return result == null ? null : new Guess(side, linear, result);
  }

  private static @Nullable Shape arithmetic(
      Arithmetic op, Instruction in, int side, Linear linear, long stride) {
    boolean divides = side == 0 && !(in.operand(1) instanceof Constant c && c.bits() < stride);
    boolean bitwise = !(in.operand(1 - side) instanceof Constant) && linear.carriesNothing();
    Linear sameLowBits = new Linear(linear.offsets(), linear.offsets().bits());
    return switch (op) {
      case SMIN, SMAX, UMIN, UMAX -> linear;
      case SDIV, UDIV -> divides ? new Shape.Uniform() : null;
      case SREM, UREM -> divides ? new Linear(linear.offsets(), 0) : null;
      case AND, OR, XOR -> bitwise ? sameLowBits : null;
      case SHR, SAR -> bitwise && side == 0 ? new Shape.Uniform() : null;
      default -> null;
    };
  }
}
