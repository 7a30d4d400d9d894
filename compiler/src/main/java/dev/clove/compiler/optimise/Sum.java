package dev.clove.compiler.optimise;

import static dev.clove.compiler.optimise.Shapes.constantOf;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Conversion;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * An integer as {@code constant + Σ factor * term}, modulo its own size. A term may have another
 * size, and stands for its signed value.
 */
final class Sum {
  /** How many instructions one value is taken apart into. */
  private static final int BUDGET = 24;

  private final Folder out;
  private final Type type;
  private final Map<Value, Long> factors = new LinkedHashMap<>();
  private long constant;
  private int budget;

  Sum(Folder out, Type type) {
    this.out = out;
    this.type = type;
  }

  Sum without(Value term) {
    Sum copy = new Sum(out, type);
    copy.factors.putAll(factors);
    copy.factors.remove(term);
    copy.constant = constant;
    return copy;
  }

  Map<Value, Long> factors() {
    return Collections.unmodifiableMap(factors);
  }

  /** Whether wrapping in this value's size makes no difference to the sum. */
  boolean ignoresWrapping(Value value) {
    return value.type().kind().bits() >= type.kind().bits();
  }

  void add(Value value, long factor) {
    budget = BUDGET;
    take(value, factor);
  }

  /** Emits the sum, with the terms that are added before those that are subtracted. */
  Value emit() {
    Value total = Constant.zero(type);
    for (int sign = 1; sign >= -1; sign -= 2) {
      for (Map.Entry<Value, Long> entry : factors.entrySet()) {
        if (Long.signum(entry.getValue()) == sign) {
          Value term = out.resize(entry.getKey(), type.kind(), true);
          term = out.compute(Arithmetic.MUL, term, sign * entry.getValue());
          total = out.compute(sign > 0 ? Arithmetic.ADD : Arithmetic.SUB, total, term);
        }
      }
    }
    return out.compute(Arithmetic.ADD, total, constant);
  }

  private void take(Value value, long factor) {
    if (value instanceof Constant c) {
      constant += factor * c.bits();
    } else if (budget-- <= 0 || !(value instanceof Instruction part && takeApart(part, factor))) {
      long total = type.kind().normalise(factors.getOrDefault(value, 0L) + factor);
      if (total == 0) {
        factors.remove(value);
      } else {
        factors.put(value, total);
      }
    }
  }

  private boolean takeApart(Instruction value, long factor) {
    if (value.op() instanceof Conversion op) {
      boolean same = keepsNumber(op, value);
      if (same) {
        take(value.operand(0), factor);
      }
      return same;
    }
    if (!(value.op() instanceof Arithmetic op) || !isLinear(op, value)) {
      return false;
    }
    switch (op) {
      case MUL -> take(value.operand(0), factor * constantOf(value));
      case SHL -> take(value.operand(0), factor << BitRules.count(value));
      default -> {
        take(value.operand(0), factor);
        take(value.operand(1), op == Arithmetic.SUB ? -factor : factor);
      }
    }
    return true;
  }

  private boolean keepsNumber(Conversion op, Instruction value) {
    Value source = value.operand(0);
    return source.type().kind().isInteger()
        && switch (op) {
          case SIGN_EXTEND -> true;
          case ZERO_EXTEND -> ignoresWrapping(source) || out.isNatural(source);
          case TRUNCATE -> ignoresWrapping(value) || out.facts(source).fits(value.type().kind());
          default -> false;
        };
  }

  private boolean isLinear(Arithmetic op, Instruction value) {
    return switch (op) {
      case ADD, SUB -> ignoresWrapping(value) || out.cannotWrap(value);
      case MUL, SHL ->
          value.operand(1) instanceof Constant && (ignoresWrapping(value) || out.cannotWrap(value));
      case OR -> disjoint(out, value.operand(0), value.operand(1));
      default -> false;
    };
  }

  /** Whether two integers share no bit, so that their OR is their sum. */
  static boolean disjoint(Folder out, Value a, Value b) {
    return (Intervals.possibleBits(out.facts(a)) & Intervals.possibleBits(out.facts(b))) == 0;
  }
}
