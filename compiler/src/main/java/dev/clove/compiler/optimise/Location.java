package dev.clove.compiler.optimise;

import static dev.clove.compiler.optimise.Shapes.constantOf;
import static dev.clove.compiler.optimise.Shapes.hasConstant;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Compose;
import dev.clove.compiler.ir.Space;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import dev.clove.compiler.ir.Variable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The bytes that a load or a store touches: {@code base + index * scale + displacement}.
 *
 * @param index null for none. If it has 32 bits, the place may be off by a multiple of {@code 2^32
 *     * scale}, which cannot make two nearby accesses overlap.
 */
record Location(
    Space space, Value base, @Nullable Value index, long scale, long displacement, int bytes) {
  private static final long NEARBY = 1L << 30;

  static Location of(Space space, Value pointer, Type type) {
    Value index = offset(pointer);
    long scale = 1;
    long displacement = 0;
    if (index instanceof Constant constant) {
      return new Location(space, base(pointer), null, scale, constant.bits(), type.bytes());
    }
    if (index instanceof Instruction sum && hasConstant(sum, Arithmetic.ADD)) {
      displacement = constantOf(sum);
      index = sum.operand(0);
    }
    if (index instanceof Instruction product && hasConstant(product, Arithmetic.MUL)) {
      scale = constantOf(product);
      index = product.operand(0);
    }
    if (scale > 0
        && scale < NEARBY
        && index instanceof Instruction extension
        && Shapes.isExtension(extension)
        && extension.operand(0).type().kind() == Kind.I32) {
      index = extension.operand(0);
      if (index instanceof Instruction sum && hasConstant(sum, Arithmetic.ADD)) {
        displacement += scale * constantOf(sum);
        index = sum.operand(0);
      }
    }
    return new Location(space, base(pointer), index, scale, displacement, type.bytes());
  }

  /** The pointer that an offset was added to, or the pointer itself. */
  static Value base(Value pointer) {
    return pointer instanceof Instruction sum && sum.op().equals(Compose.POINTER_ADD)
        ? sum.operand(0)
        : pointer;
  }

  /** The bytes from {@link #base(Value)} to the pointer. */
  static Value offset(Value pointer) {
    return pointer instanceof Instruction sum && sum.op().equals(Compose.POINTER_ADD)
        ? sum.operand(1)
        : Constant.i64(0);
  }

  /** The variable whose very address this is, or null. */
  static @Nullable Variable variable(Value pointer) {
    return pointer instanceof Instruction instruction
            && instruction.op() instanceof Op.AddressOf address
        ? address.variable()
        : null;
  }

  /** Whether two accesses with the same base are known to touch different bytes. */
  boolean isBeside(Location other) {
    long distance = other.displacement - displacement;
    return base.equals(other.base)
        && Objects.equals(index, other.index)
        && scale == other.scale
        && distance > -NEARBY
        && distance < NEARBY
        && (distance >= bytes || -distance >= other.bytes);
  }
}
