package dev.clove.compiler.optimise;

import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Compose;
import dev.clove.compiler.ir.Op.Conversion;

/** The rough price of running an instruction where its result may not be wanted. */
final class Cost {
  /** The price of what must not run unasked: it has an effect, or takes very long. */
  static final int PROHIBITIVE = 1000;

  private Cost() {}

  static int of(Instruction instruction) {
    if (instruction.op().effect() != Op.Effect.NONE) {
      return PROHIBITIVE;
    }
    return switch (instruction.op()) {
      case Arithmetic op ->
          switch (op) {
            case SDIV, UDIV, SREM, UREM -> PROHIBITIVE;
            case FDIV, SQRT, SMULHI, UMULHI -> 5;
            case FLOOR, CEIL, RINT -> 3;
            default -> 1;
          };
      case Conversion op ->
          switch (op) {
            case UNSIGNED_TO_FLOAT, FLOAT_TO_SIGNED, FLOAT_TO_UNSIGNED -> 3;
            default -> 1;
          };
      case Op.Native _ -> PROHIBITIVE;
      case Op.Extract _, Op.AddressOf _ -> 0;
      case Compose.BUILD -> 0;
      default -> 1;
    };
  }
}
