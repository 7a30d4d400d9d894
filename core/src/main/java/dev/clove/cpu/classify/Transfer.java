package dev.clove.cpu.classify;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Facts;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.ir.Op.Conversion;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import dev.clove.compiler.optimise.Ranges;
import dev.clove.cpu.classify.Shape.Indexed;
import dev.clove.cpu.classify.Shape.Linear;
import dev.clove.cpu.classify.Shape.Varying;
import dev.clove.cpu.prepare.DeviceOp;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The shape of an instruction, from the shapes of its operands. Where the result is uniform or
 * linear, its base is the same operation on the operands' bases.
 */
final class Transfer {
  private final int lanes;
  private final Ranges ranges;
  private final Function<Value, Shape> shapes;
  private final Offsets none;
  private final Openings openings;
  private final Map<Instruction, Guess> guesses = new HashMap<>();

  Transfer(int lanes, Ranges ranges, Function<Value, Shape> shapes, Openings openings) {
    this.openings = openings;
    this.lanes = lanes;
    this.ranges = ranges;
    this.shapes = shapes;
    none = Offsets.of(lanes, _ -> 0);
  }

  /** The guesses behind the shapes last given. */
  Map<Instruction, Guess> guesses() {
    return guesses;
  }

  Shape of(Instruction in) {
    guesses.remove(in);
    if (in.op() instanceof DeviceOp.Item) {
      return new Linear(Offsets.of(lanes, lane -> lane), Integer.numberOfTrailingZeros(lanes));
    }
    if (in.op() instanceof DeviceOp.Update || in.op() instanceof Op.Print) {
      return new Varying(true);
    }
    if (in.operands().stream().allMatch(operand -> shapes.apply(operand).isUniform())) {
      return new Shape.Uniform();
    }
    Shape regular =
        switch (in.op()) {
          case Arithmetic op when isIndex(in.type()) && op.arity() == 2 -> arithmetic(op, in);
          case Comparison op when isIndex(in.operand(0).type()) -> comparison(op, in);
          case Conversion op when isIndex(in.type()) && isIndex(in.operand(0).type()) ->
              conversion(op, in.operand(0));
          case Op.Compose op when op == Op.Compose.SELECT -> select(in);
          default -> null;
        };
    if (regular != null) {
      return regular;
    }
    Guess guess = guess(in);
    if (guess == null) {
      return new Varying(scatters(in));
    }
    guesses.put(in, guess);
    return guess.result();
  }

  /** Of selections, only one that another guess decides is likely to take its linear side. */
  private @Nullable Guess guess(Instruction in) {
    boolean select = in.op() == Op.Compose.SELECT;
    if (select
        ? !(in.operand(0) instanceof Instruction condition && guesses.containsKey(condition))
        : in.operands().size() != 2 || in.op() == Op.Compose.BUILD) {
      return null;
    }
    int first = select ? 1 : 0;
    for (int side = first; side < first + 2; side++) {
      Value value = in.operand(side);
      if (shapes.apply(value) instanceof Linear linear
          && shapes.apply(in.operand(2 * first + 1 - side)).isUniform()
          && openings.allow(in, value)) {
        return Guess.of(in, side, linear, ranges.of(value));
      }
    }
    return null;
  }

  /** The most special shape that describes values of both. */
  static Shape join(Shape a, Shape b) {
    if (a.equals(b)) {
      return a;
    }
    if (a instanceof Linear x && b instanceof Linear y && x.offsets().equals(y.offsets())) {
      return new Linear(x.offsets(), Math.min(x.alignment(), y.alignment()));
    }
    if (a instanceof Indexed x
        && b instanceof Indexed y
        && x.equals(new Indexed(y.offsets(), y.scale(), y.signed(), x.index()))) {
      return new Indexed(x.offsets(), x.scale(), x.signed(), join(x.index(), y.index()));
    }
    return new Varying(a.scattered() || b.scattered());
  }

  private static boolean isIndex(Type type) {
    return type.equals(Type.I32) || type.equals(Type.I64);
  }

  private @Nullable Shape arithmetic(Arithmetic op, Instruction in) {
    Value left = in.operand(0);
    Kind kind = in.type().kind();
    if (op == Arithmetic.ADD || op == Arithmetic.SUB) {
      return sum(left, in.operand(1), op == Arithmetic.ADD ? 1 : -1, kind);
    }
    if (!(in.operand(1) instanceof Constant constant)) {
      return null;
    }
    long c = constant.bits();
    int count = (int) c & (kind.bits() - 1);
    if (op == Arithmetic.MUL || op == Arithmetic.SHL) {
      return product(shapes.apply(left), op == Arithmetic.MUL ? c : 1L << count, kind);
    }
    if (!(shapes.apply(left) instanceof Linear linear) || !linear.carriesNothing()) {
      return null;
    }
    // The base and the offsets have no bit in common, so each goes through on its own.
    int aligned = linear.alignment();
    int lowZeros = Long.numberOfTrailingZeros(c);
    boolean natural =
        c > 0 && (op == Arithmetic.UDIV || op == Arithmetic.UREM || ranges.of(left).min() >= 0);
    boolean withinOneRun = natural && linear.offsets().max() >> Math.min(lowZeros, 62) == 0;
    return switch (op) {
      case AND -> each(linear, p -> p & c, (c >> Math.min(aligned, 63)) == 0 ? Long.SIZE : aligned);
      case OR -> each(linear, p -> (p | c) - c, Math.min(aligned, lowZeros));
      case XOR -> each(linear, p -> (p ^ c) - c, Math.min(aligned, lowZeros));
      case SHR, SAR ->
          each(
              linear,
              p -> p >> count,
              linear.startsAtZero() ? aligned : Math.max(aligned - count, 0));
      case UDIV, SDIV -> withinOneRun ? new Shape.Uniform() : null;
      case UREM, SREM -> withinOneRun ? each(linear, p -> p, Math.min(aligned, lowZeros)) : null;
      default -> null;
    };
  }

  private static Shape each(Linear linear, LongUnaryOperator change, int alignment) {
    return linear(linear.offsets().map(change), alignment);
  }

  private static Shape linear(Offsets offsets, int alignment) {
    return offsets.isZero()
        ? new Shape.Uniform()
        : new Linear(offsets, Math.min(alignment, Long.SIZE));
  }

  private @Nullable Shape sum(Value left, Value right, int sign, Kind kind) {
    Shape a = shapes.apply(left);
    Shape b = shapes.apply(right);
    if (a instanceof Varying || b instanceof Varying) {
      return null;
    }
    Offsets offsets = offsets(a).plus(offsets(b), sign).map(kind::normalise);
    if (a instanceof Indexed x) {
      return b instanceof Indexed ? null : new Indexed(offsets, x.scale(), x.signed(), x.index());
    }
    return b instanceof Indexed y
        ? new Indexed(offsets, sign * y.scale(), y.signed(), y.index())
        : linear(offsets, Math.min(alignment(left), alignment(right)));
  }

  private static @Nullable Shape product(Shape shape, long factor, Kind kind) {
    LongUnaryOperator times = p -> kind.normalise(p * factor);
    return switch (shape) {
      case Linear x -> each(x, times, x.alignment() + Long.numberOfTrailingZeros(factor));
      case Indexed x ->
          new Indexed(x.offsets().map(times), x.scale() * factor, x.signed(), x.index());
      default -> null;
    };
  }

  /** All lanes agree on an order where the bound cannot fall among them. */
  private @Nullable Shape comparison(Comparison op, Instruction in) {
    boolean strict = op == Comparison.SLT || op == Comparison.ULT;
    if (!strict && op != Comparison.SLE && op != Comparison.ULE) {
      return null;
    }
    for (int side = 0; side < 2; side++) {
      Value bound = in.operand(1 - side);
      if (shapes.apply(in.operand(side)) instanceof Linear linear
          && linear.carriesNothing()
          && shapes.apply(bound).isUniform()) {
        // x < b and b <= x change their answer at b; x <= b and b < x at b + 1.
        int changeAlignment =
            strict == (side == 0)
                ? alignment(bound)
                : bound instanceof Constant c ? Long.numberOfTrailingZeros(c.bits() + 1) : 0;
        return linear.offsets().max() >> Math.min(changeAlignment, 62) == 0
            ? new Shape.Uniform()
            : null;
      }
    }
    return null;
  }

  private @Nullable Shape conversion(Conversion op, Value operand) {
    Shape shape = shapes.apply(operand);
    if (op == Conversion.TRUNCATE) {
      return switch (shape) {
        case Linear x -> each(x, Kind.I32::normalise, x.alignment());
        case Indexed x when x.index() instanceof Linear index ->
            linear(x.offsets().plus(index.offsets(), x.scale()).map(Kind.I32::normalise), 0);
        default -> null;
      };
    }
    boolean signed = op == Conversion.SIGN_EXTEND || ranges.of(operand).min() >= 0;
    return shape instanceof Linear x && (x.carriesNothing() || (signed && staysInRange(x, operand)))
        ? x
        : new Indexed(none, 1, signed, shape);
  }

  /** Whether even the lanes that are not active stay clear of signed overflow. */
  private boolean staysInRange(Linear linear, Value value) {
    Facts facts = ranges.of(value);
    long span = linear.offsets().max() - linear.offsets().min();
    return linear.offsets().isModest()
        && facts.within(Integer.MIN_VALUE + span, Integer.MAX_VALUE - span);
  }

  private @Nullable Shape select(Instruction in) {
    Shape both = join(shapes.apply(in.operand(1)), shapes.apply(in.operand(2)));
    return shapes.apply(in.operand(0)).isUniform() && both instanceof Linear ? both : null;
  }

  private boolean scatters(Instruction in) {
    boolean select = in.op() == Op.Compose.SELECT;
    boolean keepsOrder =
        select
            || (in.op() instanceof Conversion && in.type().kind().isInteger())
            || in.op() instanceof Comparison
            || (in.op() instanceof Arithmetic
                && in.type().kind().isInteger()
                && !stretchesLanes(in));
    return !keepsOrder
        || in.operands().stream().skip(select ? 1 : 0).anyMatch(v -> shapes.apply(v).scattered());
  }

  /** Whether it sets neighbouring lanes a stride apart that only the launch knows. */
  private boolean stretchesLanes(Instruction in) {
    return in.op() == Arithmetic.MUL
        && in.operands().stream()
            .map(shapes)
            .map(shape -> shape instanceof Indexed indexed ? indexed.index() : shape)
            .anyMatch(Linear.class::isInstance);
  }

  private Offsets offsets(Shape shape) {
    return switch (shape) {
      case Linear linear -> linear.offsets();
      case Indexed indexed -> indexed.offsets();
      default -> none;
    };
  }

  private int alignment(Value value) {
    return shapes.apply(value) instanceof Linear linear
        ? linear.alignment()
        : ranges.of(value).lowZeros();
  }
}
