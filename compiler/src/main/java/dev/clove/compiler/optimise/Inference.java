package dev.clove.compiler.optimise;

import dev.clove.compiler.ir.Facts;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.ir.Op.Compose;
import dev.clove.compiler.ir.Op.Conversion;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** What is known of an operation's result, given what is known of its operands. */
final class Inference {
  private static final Facts EITHER = Facts.unknown(Kind.BOOL);

  private Inference() {}

  /** The facts of an integer or a truth value. */
  static Facts infer(Op op, Type type, List<Value> operands, Knowledge known) {
    Kind kind = type.kind();
    return switch (op) {
      case Arithmetic arithmetic ->
          arithmetic(arithmetic, kind, known.of(operands.getFirst()), known.of(operands.getLast()));
      case Comparison comparison ->
          Intervals.tracks(operands.getFirst().type())
              ? compare(comparison, known.of(operands.getFirst()), known.of(operands.getLast()))
              : EITHER;
      case Conversion conversion ->
          convert(
              conversion, operands.getFirst().type().kind(), kind, known.of(operands.getFirst()));
      case Compose compose -> {
        Facts facts = known.of(operands.getLast());
        for (int i = compose == Compose.SELECT ? 1 : 0; i < operands.size() - 1; i++) {
          facts = Intervals.join(facts, known.of(operands.get(i)));
        }
        yield facts;
      }
      case Op.Extract _ -> known.of(operands.getFirst());
      case Op.WorkItem query ->
          query == Op.WorkItem.WORK_DIM ? new Facts(1, 3, 0) : new Facts(0, Long.MAX_VALUE, 0);
      case Op.Extension extension -> {
        List<Facts> given = new ArrayList<>();
        for (Value operand : operands) {
          given.add(known.of(operand));
        }
        Facts facts = extension.facts(type, given);
        yield Intervals.of(kind, facts.min(), facts.max(), facts.lowZeros());
      }
      default -> Facts.unknown(kind);
    };
  }

  private static Facts arithmetic(Arithmetic op, Kind kind, Facts a, Facts b) {
    int zeros = Math.min(a.lowZeros(), b.lowZeros());
    boolean natural = a.min() >= 0 && b.min() >= 0;
    return switch (op) {
      case ADD, SUB, MUL, SHL -> Intervals.wrapping(op, kind, a, b);
      case SDIV -> quotient(kind, a, b);
      case UDIV -> natural ? quotient(kind, a, b) : unsignedQuotient(kind, a, b);
      case SREM -> {
        long most = Math.max(0, Math.max(b.max() > 0 ? b.max() - 1 : 0, ~b.min()));
        yield Intervals.of(
            kind, Math.clamp(a.min(), -most, 0), Math.clamp(a.max(), 0, most), zeros);
      }
      case UREM ->
          atMost(kind, a, b.min() < 0 ? b : new Facts(0, Math.max(0, b.max() - 1), 0), zeros);
      case AND ->
          a.min() >= 0 || b.min() >= 0
              ? atMost(kind, a, b, Math.max(a.lowZeros(), b.lowZeros()))
              : bitwise(kind, a, b, Math.max(a.lowZeros(), b.lowZeros()));
      case OR, XOR -> bitwise(kind, a, b, zeros);
      case SHR, SAR -> shiftRight(op, kind, a, Intervals.shiftCount(kind, b));
      case SMIN ->
          Intervals.of(kind, Math.min(a.min(), b.min()), Math.min(a.max(), b.max()), zeros);
      case SMAX ->
          Intervals.of(kind, Math.max(a.min(), b.min()), Math.max(a.max(), b.max()), zeros);
      case UMIN -> a.min() >= 0 || b.min() >= 0 ? atMost(kind, a, b, zeros) : Intervals.join(a, b);
      case UMAX -> Intervals.join(a, b);
      case UMULHI -> atMost(kind, a, b, 0);
      case CLZ, POPCOUNT -> new Facts(0, kind.bits(), 0);
      default -> Facts.unknown(kind);
    };
  }

  /** A result that, as an unsigned number, exceeds neither operand. */
  private static Facts atMost(Kind kind, Facts a, Facts b, int zeros) {
    if (a.min() < 0 && b.min() < 0) {
      return Intervals.any(kind, zeros);
    }
    long most = a.min() < 0 ? b.max() : b.min() < 0 ? a.max() : Math.min(a.max(), b.max());
    return Intervals.of(kind, 0, most, zeros);
  }

  private static Facts quotient(Kind kind, Facts a, Facts b) {
    if (b.min() >= 0) {
      long least = Math.max(1, b.min());
      long most = Math.max(1, b.max());
      return Intervals.of(
          kind,
          Math.min(a.min() / least, a.min() / most),
          Math.max(a.max() / least, a.max() / most),
          0);
    }
    if (a.min() == Long.MIN_VALUE) {
      return Facts.unknown(kind);
    }
    long magnitude = Math.max(Math.abs(a.min()), Math.abs(a.max()));
    return Intervals.of(kind, -magnitude, magnitude, 0);
  }

  private static Facts unsignedQuotient(Kind kind, Facts a, Facts b) {
    if (a.min() >= 0) {
      return Intervals.of(kind, 0, a.max(), 0);
    }
    return b.min() >= 2
        ? Intervals.of(kind, 0, Long.divideUnsigned(kind.unsigned(-1), b.min()), 0)
        : Facts.unknown(kind);
  }

  /** A logical operation needs no more bits than its operands. */
  private static Facts bitwise(Kind kind, Facts a, Facts b, int zeros) {
    Facts both = Intervals.join(a, b);
    long ones = Intervals.ones(Math.max(both.max(), ~both.min()));
    if (both.min() < 0) {
      return Intervals.of(kind, ~ones, ones, zeros);
    }
    long sum = a.max() + b.max();
    return Intervals.of(kind, 0, sum < 0 ? ones : Math.min(ones, sum), zeros);
  }

  private static Facts shiftRight(Arithmetic op, Kind kind, Facts a, Facts count) {
    int zeros = (int) Math.max(0, a.lowZeros() - count.max());
    if (op == Arithmetic.SHR && a.min() < 0) {
      return count.min() == 0
          ? Intervals.any(kind, zeros)
          : Intervals.of(kind, 0, kind.unsigned(-1) >>> count.min(), zeros);
    }
    return Intervals.of(
        kind,
        Math.min(a.min() >> count.min(), a.min() >> count.max()),
        Math.max(a.max() >> count.min(), a.max() >> count.max()),
        zeros);
  }

  private static Facts compare(Comparison op, Facts a, Facts b) {
    return switch (op) {
      case EQ, NE -> {
        boolean apart = a.max() < b.min() || b.max() < a.min();
        boolean same = !apart && Intervals.isExact(a) && Intervals.isExact(b);
        yield op == Comparison.EQ ? truth(same, apart) : truth(apart, same);
      }
      case SLT -> truth(a.max() < b.min(), a.min() >= b.max());
      case SLE -> truth(a.max() <= b.min(), a.min() > b.max());
      case ULT -> compare(Comparison.SLT, unsignedOrder(a), unsignedOrder(b));
      case ULE -> compare(Comparison.SLE, unsignedOrder(a), unsignedOrder(b));
      case FEQ, FNE, FLT, FLE -> EITHER;
    };
  }

  /** Flipping the sign bit turns the unsigned order into the signed one. */
  private static Facts unsignedOrder(Facts facts) {
    return facts.min() < 0 && facts.max() >= 0
        ? Facts.unknown(Kind.I64)
        : new Facts(facts.min() ^ Long.MIN_VALUE, facts.max() ^ Long.MIN_VALUE, 0);
  }

  private static Facts truth(boolean always, boolean never) {
    return always ? Facts.exactly(1) : never ? Facts.exactly(0) : EITHER;
  }

  private static Facts convert(Conversion op, Kind from, Kind to, Facts a) {
    return switch (op) {
      case TRUNCATE -> Intervals.of(to, a.min(), a.max(), a.lowZeros());
      case SIGN_EXTEND -> from == Kind.BOOL ? Intervals.of(to, -a.max(), -a.min(), 0) : a;
      case ZERO_EXTEND ->
          a.min() < 0 && a.max() >= 0
              ? Intervals.of(to, 0, from.unsigned(-1), a.lowZeros())
              : Intervals.of(to, from.unsigned(a.min()), from.unsigned(a.max()), a.lowZeros());
      default -> Facts.unknown(to);
    };
  }
}
