package dev.clove.cpu.widen;

import static dev.clove.compiler.ir.Op.Arithmetic.AND;
import static dev.clove.compiler.ir.Op.Arithmetic.OR;
import static dev.clove.compiler.ir.Op.Arithmetic.XOR;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.ir.Op.Conversion;
import dev.clove.compiler.ir.Type;
import dev.clove.cpu.lane.LaneOp;
import dev.clove.cpu.lane.LaneOp.Simple;
import dev.clove.cpu.lane.LaneType;
import dev.clove.cpu.lane.Operand;
import dev.clove.cpu.lane.Operand.Literal;
import dev.clove.cpu.lane.StepBuilder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The operations on {@link Lanes} that the lane IR has for each register. */
final class LaneMath {
  private final StepBuilder out;
  private final int registerBits;

  LaneMath(StepBuilder out, int registerBits) {
    this.out = out;
    this.registerBits = registerBits;
  }

  StepBuilder out() {
    return out;
  }

  int perRegister(LaneType type) {
    return type.lanes(registerBits);
  }

  int count(Lanes lanes) {
    return lanes.registers().size() * perRegister(lanes.type());
  }

  /** Lanes whose registers {@code register} makes, as many as {@code like} has. */
  Lanes each(Kind kind, Lanes like, IntFunction<Operand> register) {
    List<Operand> registers = new ArrayList<>();
    for (int i = 0; i < like.registers().size(); i++) {
      registers.add(register.apply(i));
    }
    return new Lanes(kind, registers);
  }

  /** {@code count} copies of a scalar, in vector registers. */
  Lanes broadcast(Kind kind, Operand scalar, int count) {
    Operand vector = out.value(scalar.type().vector(), Simple.BROADCAST, scalar);
    if (kind == Kind.BOOL) {
      vector =
          scalar instanceof Literal literal
              ? new Literal(LaneType.INT_MASK, literal.bits())
              : out.compare(Comparison.NE, vector, new Literal(LaneType.INTS, 0));
    }
    return new Lanes(kind, Collections.nCopies(count / perRegister(vector.type()), vector));
  }

  /** The scalar that a register is known to have in every lane, or null. */
  @Nullable Operand splatOf(Operand register) {
    if (register instanceof Literal literal) {
      return new Literal(literal.type().scalar(), literal.bits());
    }
    StepBuilder.Expression source = out.definition(register);
    return source != null && source.op() == Simple.BROADCAST ? source.operands().getFirst() : null;
  }

  Lanes constant(Lanes like, long bits) {
    return each(like.kind(), like, _ -> new Literal(like.type(), bits));
  }

  Lanes real(Lanes like, double value) {
    return constant(like, Constant.real(Type.of(like.kind()), value).bits());
  }

  /** {@code count} constants, in vector registers of {@code type}. */
  Lanes table(Kind kind, LaneType type, int count, IntToLongFunction bits) {
    List<Operand> registers = new ArrayList<>();
    for (int start = 0; start < count; start += perRegister(type)) {
      List<Long> lanes =
          IntStream.range(start, start + perRegister(type)).mapToLong(bits).boxed().toList();
      boolean same = Collections.frequency(lanes, lanes.getFirst()) == lanes.size();
      registers.add(same ? new Literal(type, lanes.getFirst()) : new Operand.Table(type, lanes));
    }
    return new Lanes(kind, registers);
  }

  Lanes compute(Arithmetic op, Lanes... operands) {
    Lanes first = operands[0];
    if (first.kind() == Kind.BOOL) {
      Lanes second = maskFor(operands[1], first.type());
      return each(Kind.BOOL, first, i -> out.compute(op, first.get(i), second.get(i)));
    }
    boolean shifts = op == Arithmetic.SHL || op == Arithmetic.SHR || op == Arithmetic.SAR;
    return each(
        first.kind(),
        first,
        i -> {
          Operand[] registers = new Operand[operands.length];
          for (int j = 0; j < registers.length; j++) {
            registers[j] = operands[j].get(i);
          }
          if (shifts) {
            registers[1] = Objects.requireNonNullElse(splatOf(registers[1]), registers[1]);
          }
          return out.compute(op, registers);
        });
  }

  Lanes compute(Arithmetic op, Lanes left, long right) {
    return compute(op, left, constant(left, right));
  }

  Lanes compare(Comparison op, Lanes left, Lanes right) {
    if (left.kind() == Kind.BOOL) {
      Lanes differ = compute(XOR, left, right);
      return op == Comparison.NE ? differ : not(differ);
    }
    return each(Kind.BOOL, left, i -> out.compare(op, left.get(i), right.get(i)));
  }

  Lanes isNegative(Lanes integers) {
    return compare(Comparison.SLT, integers, constant(integers, 0));
  }

  Lanes not(Lanes truth) {
    return compute(XOR, truth, 1);
  }

  Lanes select(Lanes condition, Lanes whenTrue, Lanes whenFalse) {
    if (whenTrue.kind() == Kind.BOOL) {
      return compute(
          OR, compute(AND, whenTrue, condition), compute(AND, whenFalse, not(condition)));
    }
    Lanes mask = maskFor(condition, whenTrue.type());
    return each(
        whenTrue.kind(), whenTrue, i -> out.select(mask.get(i), whenTrue.get(i), whenFalse.get(i)));
  }

  /**
   * The same bits as another kind. Vector lanes may change size: two ints are a long, low first.
   */
  Lanes bitcast(Lanes value, Kind kind) {
    return convert(Conversion.BITCAST, value, kind);
  }

  /** A conversion that the machine has, between kinds of 32 or 64 bits. */
  Lanes convert(Conversion op, Lanes value, Kind kind) {
    LaneType to = value.isScalar() ? LaneType.scalar(kind) : LaneType.scalar(kind).vector();
    int before = perRegister(value.type());
    int after = perRegister(to);
    if (before == after || op == Conversion.BITCAST) {
      return each(kind, value, i -> out.convert(op, value.get(i), to));
    }
    List<Operand> registers = new ArrayList<>();
    for (int i = 0; i < value.registers().size(); i++) {
      Operand converted = out.convert(op, value.get(i), to);
      if (after < before) {
        registers.add(converted);
        registers.add(out.convert(op, rotate(value.get(i), after), to));
      } else if (i % 2 == 0) {
        registers.add(converted);
      } else {
        Operand upper = laneMask(to, lane -> lane >= before ? 1 : 0);
        registers.add(out.select(upper, rotate(converted, before), registers.removeLast()));
      }
    }
    return new Lanes(kind, registers);
  }

  /** A constant mask for one register of {@code type}. */
  Operand laneMask(LaneType type, IntToLongFunction set) {
    return table(Kind.BOOL, type.truth(), perRegister(type), set).first();
  }

  /** Moves each lane up by {@code distance}, round the end. */
  Operand rotate(Operand register, int distance) {
    int lanes = perRegister(register.type());
    return shuffle(
        register, IntStream.range(0, lanes).map(i -> Math.floorMod(i - distance, lanes)).toArray());
  }

  Operand shuffle(Operand register, int[] sources) {
    boolean moves = IntStream.range(0, sources.length).anyMatch(i -> sources[i] != i);
    return moves && splatOf(register) == null
        ? out.value(
            register.type(), new LaneOp.Shuffle(IntStream.of(sources).boxed().toList()), register)
        : register;
  }

  /** Truth values as integers, {@code whenTrue} or 0, in lanes of the mask's own size. */
  Lanes integers(Lanes truth, long whenTrue) {
    LaneType type = truth.isScalar() ? LaneType.INT : truth.type().vector();
    Literal set = new Literal(type, whenTrue);
    return each(
        type.kind(),
        truth,
        i ->
            truth.isScalar()
                ? out.compute(Arithmetic.MUL, truth.get(i), set)
                : out.select(truth.get(i), set, new Literal(type, 0)));
  }

  /** The same truth values, in the form that selects among values of {@code type}. */
  Lanes maskFor(Lanes truth, LaneType type) {
    LaneType wanted = type.truth();
    if (truth.type() == wanted) {
      return truth;
    }
    if (truth.first() instanceof Literal literal && truth.equals(constant(truth, literal.bits()))) {
      return table(Kind.BOOL, wanted, count(truth), _ -> literal.bits());
    }
    Conversion resize = wanted == LaneType.LONG_MASK ? Conversion.SIGN_EXTEND : Conversion.TRUNCATE;
    return isNegative(convert(resize, integers(truth, -1), wanted.kind()));
  }

  /** Whether any lane is true, as a scalar. */
  Operand any(Lanes mask) {
    return out.value(LaneType.INT, Simple.ANY, reduce(OR, mask));
  }

  Operand all(Lanes mask) {
    return out.value(LaneType.INT, Simple.ALL, reduce(AND, mask));
  }

  private Operand reduce(Arithmetic op, Lanes mask) {
    return mask.registers().stream().reduce((a, b) -> out.compute(op, a, b)).orElseThrow();
  }

  /** Whether a mask is known to have every lane set. */
  boolean isFull(Lanes mask) {
    return mask.equals(constant(mask, 1));
  }
}
