package dev.clove.cpu.widen;

import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.cpu.classify.Shape.Indexed;
import dev.clove.cpu.lane.Operand;

/** The scalar arithmetic of {@link Indexed} values. */
final class Addresses {
  private Addresses() {}

  /** {@code base + scale * extend(index)}. */
  static Operand sum(Toolkit kit, Operand base, Indexed shape, Operand index) {
    Operand extended =
        kit.conversions().extend(new Lanes(Kind.I32, index), Kind.I64, shape.signed()).first();
    return kit.out()
        .compute(Arithmetic.ADD, base, kit.out().compute(Arithmetic.MUL, extended, shape.scale()));
  }
}
