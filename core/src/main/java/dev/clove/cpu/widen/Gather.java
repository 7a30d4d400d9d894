package dev.clove.cpu.widen;

import static dev.clove.compiler.ir.Op.Arithmetic.ADD;

import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.ir.Op.Conversion;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import dev.clove.cpu.classify.Layouts.Layout;
import dev.clove.cpu.classify.Shape;
import dev.clove.cpu.lane.LaneOp;
import dev.clove.cpu.lane.LaneType;
import dev.clove.cpu.lane.Operand;
import dev.clove.cpu.lane.Operand.Literal;
import dev.clove.cpu.lane.Operand.Register;
import dev.clove.cpu.lane.Site;
import dev.clove.cpu.lane.StepBuilder;
import dev.clove.cpu.prepare.Inputs;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A load from scattered places, with a load for each lane written out and the results blended in
 * registers. That is several times as fast as a loop over lanes, whose scalar stores a vector load
 * cannot overtake, and several times as long.
 */
final class Gather {
  /** The bytes of the narrowest vector that is loaded as such. */
  private static final int NARROWEST = 16;

  private static final int LARGEST_ELEMENT = 1 << 20;

  private final WideAccess.Context context;
  private final EachLane eachLane;
  private final StepBuilder out;
  private final LaneMath math;
  private final Values values;
  private final Instruction in;
  private final Kind kind;
  private final int width;
  private final Operand object;
  private final Site site;

  Gather(WideAccess.Context context, Instruction in) {
    this.context = context;
    this.in = in;
    eachLane = context.eachLane();
    out = context.kit().out();
    math = context.kit().math();
    values = context.values();
    kind = in.type().kind();
    width = in.type().width();
    object = values.base(in.operand(0)).first();
    site = new Site(in.position(), false, kind.bytes());
  }

  /** How many loads a work-item takes. */
  static int loads(Type type) {
    return isWhole(type) ? 1 : type.width();
  }

  /** Whether one load fetches a work-item's value as a register holds it. */
  private static boolean isWhole(Type type) {
    return type.kind().bits() >= Integer.SIZE && Integer.bitCount(type.width()) == 1;
  }

  /** Returns the result's registers, in which lanes that are not active hold anything. */
  List<Operand> run(Lanes mask) {
    Value address = in.operand(1);
    if (values.shape(address) instanceof Shape.Indexed indexed
        && indexed.offsets().isZero()
        && values.base(address).first() instanceof Literal(_, long field)
        && field >= 0
        && field < indexed.scale()
        && indexed.scale() < LARGEST_ELEMENT) {
      // Idle lanes read the first element. If there is none, the active ones fault too.
      Lanes index = values.index(address, indexed);
      Lanes safe = math.select(mask, index, math.constant(index, 0));
      return context.byAddress()
          ? checkedAtOnce(safe, field, indexed.scale(), mask)
          : all(object, eachLane.indexed(address, indexed, safe));
    }
    return either(math.all(mask), () -> all(object, eachLane.reader(address)), mask);
  }

  /** Memory safety rests on the test here, since these loads get no {@code Locate} of their own. */
  private List<Operand> checkedAtOnce(Lanes index, long field, long scale, Lanes mask) {
    Operand bytes = context.scalar().describe(object, Inputs.Property.BYTES, LaneType.LONG);
    Operand room = out.compute(ADD, bytes, scale - field - (long) width * kind.bytes());
    Operand fitting = out.compute(Arithmetic.SDIV, out.compute(Arithmetic.SMAX, room, 0), scale);
    Operand limit =
        out.convert(
            Conversion.TRUNCATE,
            out.compute(Arithmetic.SMIN, fitting, Integer.MAX_VALUE),
            LaneType.INT);
    Lanes inside =
        math.compare(Comparison.ULT, index, math.broadcast(Kind.I32, limit, values.items()));
    return either(
        math.all(inside),
        () -> {
          LaneOp whole = new LaneOp.Locate(List.of(new LaneOp.Locate.Part(0, 0, site)));
          Operand start = out.value(LaneType.LONG, whole, object, Literal.ofLong(field));
          LaneLoop.Column column = context.kit().loop().spill(index);
          return all(
              start,
              lane -> {
                Lanes one = new Lanes(Kind.I32, column.get(lane, 0));
                return math.compute(
                    Arithmetic.MUL,
                    context.kit().conversions().extend(one, Kind.I64, false),
                    scale);
              });
        },
        mask);
  }

  /** Takes {@code fast} if {@code condition} holds, and else the active lanes in a loop. */
  private List<Operand> either(Operand condition, Supplier<List<Operand>> fast, Lanes mask) {
    if (condition.equals(Literal.ofInt(1))) {
      return fast.get();
    }
    List<Register> result = values.types(in).stream().map(out::declare).toList();
    out.branch(
        condition,
        () -> out.set(result, fast.get()),
        () -> out.set(result, eachLane.run(in, mask)));
    return List.copyOf(result);
  }

  /** {@code origin} is the object, or its address. */
  private List<Operand> all(Operand origin, Function<Operand, Lanes> offset) {
    boolean whole = isWhole(in.type());
    Function<Integer, Operand> at = lane -> offset.apply(Literal.ofInt(lane)).first();
    Lanes loaded = whole ? packed(origin, at) : planar(origin, at);
    return values
        .arrange(loaded, width, whole ? Layout.PACKED : Layout.PLANAR, values.layout(in))
        .registers();
  }

  private Lanes planar(Operand origin, Function<Integer, Operand> at) {
    Operand[] pieces = new Operand[values.items() * width];
    for (int lane = 0; lane < values.items(); lane++) {
      Operand offset = at.apply(lane);
      for (int component = 0; component < width; component++) {
        pieces[component * values.items() + lane] =
            everywhere(kind, origin, out.compute(ADD, offset, (long) component * kind.bytes()));
      }
    }
    return new Lanes(kind, blend(List.of(pieces), 1));
  }

  private Lanes packed(Operand origin, Function<Integer, Operand> at) {
    List<Operand> pieces = new ArrayList<>();
    if (width * kind.bytes() < NARROWEST) {
      Kind piece = width == 1 ? kind : Kind.I64;
      for (int lane = 0; lane < values.items(); lane++) {
        pieces.add(everywhere(piece, origin, at.apply(lane)));
      }
      return math.bitcast(new Lanes(piece, blend(pieces, 1)), kind);
    }
    LaneType vector = LaneType.scalar(kind).vector();
    int length = math.perRegister(vector);
    int count = Math.min(width, length);
    for (int lane = 0; lane < values.items(); lane++) {
      Operand offset = at.apply(lane);
      for (long first = 0; first < width; first += count) {
        Operand start = out.compute(ADD, offset, first * kind.bytes());
        Operand low = out.value(vector, new LaneOp.Load(kind, count, site), origin, start);
        pieces.add(math.rotate(low, pieces.size() * count % length));
      }
    }
    return new Lanes(kind, blend(pieces, count));
  }

  private Operand everywhere(Kind element, Operand origin, Operand offset) {
    LaneType type = LaneType.scalar(element);
    Operand scalar = out.value(type, new LaneOp.Load(element, 1, site), origin, offset);
    return out.value(type.vector(), LaneOp.Simple.BROADCAST, scalar);
  }

  /** Joins neighbours, each right in a run of {@code run} lanes, until the runs fill registers. */
  private List<Operand> blend(List<Operand> pieces, int run) {
    LaneType type = pieces.getFirst().type();
    if (run == math.perRegister(type)) {
      return pieces;
    }
    Operand odd = math.laneMask(type, lane -> lane / run % 2);
    List<Operand> joined = new ArrayList<>();
    for (int i = 0; i < pieces.size(); i += 2) {
      joined.add(out.select(odd, pieces.get(i + 1), pieces.get(i)));
    }
    return blend(joined, 2 * run);
  }
}
