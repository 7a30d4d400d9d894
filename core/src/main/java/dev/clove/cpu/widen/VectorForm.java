package dev.clove.cpu.widen;

import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.ir.Op.Compose;
import dev.clove.compiler.ir.Op.Conversion;
import dev.clove.compiler.ir.Value;
import dev.clove.compiler.optimise.Ranges;
import dev.clove.cpu.classify.Layouts.Layout;
import dev.clove.cpu.classify.Shape;
import dev.clove.cpu.classify.Shape.Indexed;
import dev.clove.cpu.lane.LaneType;
import dev.clove.cpu.lane.Operand;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What each computation on varying values is for a whole batch. */
final class VectorForm {
  private final Toolkit kit;
  private final LaneMath math;
  private final Values values;
  private final Ranges ranges;

  VectorForm(Toolkit kit, Values values, Ranges ranges) {
    this.kit = kit;
    this.math = kit.math();
    this.values = values;
    this.ranges = ranges;
  }

  /** Appends {@code in} and returns its result, or null if it has no vector form. */
  @Nullable Lanes run(Instruction in) {
    return switch (in.op()) {
      case Arithmetic op ->
          kit.operations()
              .compute(op, in.operands().stream().map(v -> like(in, v)).toArray(Lanes[]::new));
      case Comparison op -> compare(op, in);
      case Conversion op -> convert(op, in);
      case Compose op when op == Compose.SELECT -> select(in);
      case Compose op when op == Compose.BUILD -> assemble(in.operands(), values.layout(in));
      case Op.Extract _ -> assemble(List.of(in), Layout.PLANAR);
      default -> null;
    };
  }

  private Lanes like(Instruction user, Value operand) {
    return values.lanes(operand, values.layout(user));
  }

  private Lanes convert(Conversion op, Instruction in) {
    Value operand = in.operand(0);
    Kind kind = in.type().kind();
    return op == Conversion.TRUNCATE
            && !(values.shape(operand) instanceof Shape.Varying)
            && !in.type().isVector()
        ? kit.conversions().wrap(low(operand), kind)
        : kit.conversions().convert(op, like(in, operand), kind);
  }

  /** The low 32 bits of a linear or indexed value, without its 64-bit lanes. */
  private Lanes low(Value value) {
    Operand base = kit.out().convert(Conversion.TRUNCATE, values.base(value).first(), LaneType.INT);
    if (values.shape(value) instanceof Indexed indexed) {
      Lanes index = values.index(value, indexed);
      Lanes scaled = kit.operations().multiply(index, math.constant(index, indexed.scale()));
      return math.compute(Arithmetic.ADD, scaled, values.spread(Kind.I32, base, indexed.offsets()));
    }
    return values.spread(Kind.I32, base, ((Shape.Linear) values.shape(value)).offsets());
  }

  private Lanes compare(Comparison op, Instruction in) {
    Value left = in.operand(0);
    Value right = in.operand(1);
    boolean signed = op == Comparison.SLT || op == Comparison.SLE;
    if (isSmallId(left) && values.shape(right).isUniform()) {
      return math.compare(signedForm(op), low(left), clamped(right, signed));
    }
    if (isSmallId(right) && values.shape(left).isUniform()) {
      return math.compare(signedForm(op), clamped(left, signed), low(right));
    }
    return math.compare(op, like(in, left), like(in, right));
  }

  /** Whether a 64-bit value is like a global id, which a bound can be compared with in 32 bits. */
  private boolean isSmallId(Value value) {
    return value.type().kind() == Kind.I64
        && (values.shape(value) instanceof Shape.Linear || values.shape(value) instanceof Indexed)
        && ranges.of(value).within(0, Integer.MAX_VALUE - 1);
  }

  private static Comparison signedForm(Comparison op) {
    return op == Comparison.ULT ? Comparison.SLT : op == Comparison.ULE ? Comparison.SLE : op;
  }

  private Lanes clamped(Value bound, boolean signed) {
    Lanes scalar = values.base(bound);
    Lanes highest = math.constant(scalar, Integer.MAX_VALUE);
    Lanes within =
        signed
            ? math.compute(Arithmetic.SMIN, math.compute(Arithmetic.SMAX, scalar, -1), highest)
            : kit.operations().compute(Arithmetic.UMIN, scalar, highest);
    Operand narrow = math.convert(Conversion.TRUNCATE, within, Kind.I32).first();
    return math.broadcast(Kind.I32, narrow, values.items());
  }

  private Lanes select(Instruction in) {
    Value condition = in.operand(0);
    Lanes whenTrue = like(in, in.operand(1));
    Lanes mask;
    if (condition.type().isVector()) {
      mask = like(in, condition);
    } else if (values.shape(condition).isUniform()) {
      Kind integer = whenTrue.type().kind().bits() == Long.SIZE ? Kind.I64 : Kind.I32;
      Operand bits = kit.conversions().extend(values.base(condition), integer, true).first();
      mask = math.isNegative(math.broadcast(integer, bits, math.count(whenTrue)));
    } else {
      mask = values.maskFor(values.lanes(condition), whenTrue, values.layout(in));
    }
    return math.select(mask, whenTrue, like(in, in.operand(2)));
  }

  /** The vector of these scalars. One that comes out of a vector is taken straight from there. */
  private Lanes assemble(List<Value> components, Layout layout) {
    int items = values.items();
    List<Lanes> rows = new ArrayList<>();
    Map<Value, Integer> starts = new HashMap<>();
    int[] firsts = new int[components.size()];
    int[] strides = new int[components.size()];
    int next = 0;
    for (int c = 0; c < components.size(); c++) {
      Value source = components.get(c);
      int component = 0;
      if (source instanceof Instruction in && in.op() instanceof Op.Extract extract) {
        source = in.operand(0);
        component = extract.component();
      }
      Layout own = values.layout(source);
      int width = source.type().width();
      int start = starts.getOrDefault(source, next);
      if (start == next) {
        starts.put(source, start);
        rows.add(values.lanes(source, own));
        next += items * width;
      }
      firsts[c] = start + own.lane(0, component, items, width);
      strides[c] = own.lane(1, 0, items, width);
    }
    return values.pick(
        values.concatenate(rows),
        firsts.length,
        layout,
        (item, c) -> firsts[c] + item * strides[c]);
  }
}
