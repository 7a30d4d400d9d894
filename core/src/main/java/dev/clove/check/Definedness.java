package dev.clove.check;

/** Says which bits of a result depend on bits that nothing has written. */
final class Definedness {
  private Definedness() {}

  /** The uninitialised bits of the step's result, whose origin it sets. An operand has some. */
  static long propagate(Step step, WorkItem item) {
    long[] registers = item.registers;
    int source = registers[step.a + 1] != 0 ? step.a : registers[step.b + 1] != 0 ? step.b : step.c;
    long bits;
    if (step.code == Step.Code.SELECT && source != step.a) {
      source = registers[step.a] != 0 ? step.b : step.c;
      bits = registers[source + 1];
    } else {
      bits =
          bits(
              step,
              registers[step.a],
              registers[step.a + 1],
              registers[step.b],
              registers[step.b + 1]);
    }
    item.setOrigin(step.to, item.origin(source));
    return (bits << step.spare >> step.spare) & step.allBits;
  }

  /** {@code ua} and {@code ub} are the uninitialised bits of {@code a} and {@code b}. */
  private static long bits(Step step, long a, long ua, long b, long ub) {
    long either = ua | ub;
    return switch (step.code) {
      case MOVE, XOR, NEGATE_REAL -> either;
      case ABSOLUTE_REAL -> ua & (Long.MAX_VALUE >> step.spare);
      case AND -> (ua & ub) | (ua & b) | (a & ub);
      case OR -> (ua & ub) | (ua & ~b) | (~a & ub);
      // A carry goes only upwards.
      case ADD, SUB -> either | -either;
      case MUL -> (a | ua) == 0 || (b | ub) == 0 ? 0 : either | -either;
      case SHL -> ub != 0 ? -1 : ua << Interpreter.count(b, step);
      case SHR -> ub != 0 ? -1 : Interpreter.unsigned(ua, step) >>> Interpreter.count(b, step);
      case SAR -> ub != 0 ? -1 : ua >> Interpreter.count(b, step);
      case ZERO_EXTEND -> Interpreter.unsigned(ua, step);
      case EQ, NE -> ((a ^ b) & ~either) != 0 ? 0 : -1;
      case SLT, SLE -> order(step, a ^ Long.MIN_VALUE, ua, b ^ Long.MIN_VALUE, ub);
      case ULT, ULE -> order(step, a, ua, b, ub);
      default -> -1;
    };
  }

  /** An unsigned comparison is settled if it comes out the same at both extremes. */
  private static long order(Step step, long a, long ua, long b, long ub) {
    int limit = step.code == Step.Code.SLT || step.code == Step.Code.ULT ? 0 : 1;
    boolean may = Long.compareUnsigned(a & ~ua, b | ub) < limit;
    boolean must = Long.compareUnsigned(a | ua, b & ~ub) < limit;
    return may == must ? 0 : -1;
  }
}
