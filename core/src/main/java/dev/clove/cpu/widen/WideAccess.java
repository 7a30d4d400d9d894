package dev.clove.cpu.widen;

import static dev.clove.compiler.ir.Op.Arithmetic.ADD;

import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import dev.clove.cpu.classify.Footprint;
import dev.clove.cpu.classify.Layouts.Layout;
import dev.clove.cpu.classify.Offsets;
import dev.clove.cpu.classify.Shape;
import dev.clove.cpu.classify.Shape.Indexed;
import dev.clove.cpu.lane.LaneOp;
import dev.clove.cpu.lane.LaneType;
import dev.clove.cpu.lane.Operand;
import dev.clove.cpu.lane.Operand.Literal;
import dev.clove.cpu.lane.Operand.Register;
import dev.clove.cpu.lane.Site;
import dev.clove.cpu.lane.Step.Mark;
import dev.clove.cpu.lane.StepBuilder;
import dev.clove.cpu.prepare.DeviceOp;
import dev.clove.cpu.prepare.Inputs;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * One load or store that moves whole registers. Where a test at run time finds that it cannot,
 * because the lanes are not in a row or an idle one lies outside the object, it goes lane by lane.
 */
final class WideAccess {
  /**
   * What the accesses of a kernel share.
   *
   * @param smallObjects whether lanes whose 32-bit index wraps between them are sure to fault
   * @param byAddress whether the program will be located
   */
  record Context(
      Toolkit kit,
      Values values,
      ScalarForm scalar,
      EachLane eachLane,
      Displacements displacements,
      boolean smallObjects,
      boolean byAddress,
      boolean maskedStores) {}

  private final Context context;
  private final StepBuilder out;
  private final LaneMath math;
  private final Values values;
  private final Instruction in;
  private final Footprint footprint;
  private final Lanes mask;
  private final Supplier<List<Operand>> fallback;
  private final Type type;
  private final Operand object;
  private final Site site;
  private final Mark slow;
  private final Mark done;

  /** {@code fallback} appends the same access, lane by lane. */
  WideAccess(
      Context context,
      Instruction in,
      Footprint footprint,
      Lanes mask,
      Supplier<List<Operand>> fallback) {
    this.fallback = fallback;
    this.context = context;
    this.in = in;
    this.footprint = footprint;
    this.mask = mask;
    out = context.kit().out();
    math = context.kit().math();
    values = context.values();
    type = Footprint.moved(in);
    object = values.base(in.operand(0)).first();
    site = new Site(in.position(), in.op() instanceof DeviceOp.Write, type.kind().bytes());
    slow = out.mark();
    done = out.mark();
  }

  /** Appends the access, and returns the registers of what it loads. */
  List<Operand> run() {
    boolean unconditional =
        math.isFull(mask)
            && footprint.tight()
            && footprint.expected() == null
            && (context.smallObjects() || !(values.shape(in.operand(1)) instanceof Indexed));
    if (unconditional) {
      return site.writes() ? store(start(), false) : load(start());
    }
    List<Register> result =
        site.writes() ? List.of() : values.types(in).stream().map(out::declare).toList();
    out.block(
        done,
        () -> {
          out.block(slow, () -> fast(result));
          out.set(result, fallback.get());
        });
    return List.copyOf(result);
  }

  private void fast(List<Register> result) {
    Operand start = start();
    if (site.writes()) {
      out.when(
          math.all(mask),
          () -> {
            store(start, false);
            out.jump(done);
          });
      if (context.maskedStores() && type.kind().bits() >= Integer.SIZE) {
        requireInside(start);
        store(start, true);
        out.jump(done);
      }
      return;
    }
    if (!math.isFull(mask) || !footprint.tight()) {
      requireInside(start);
    }
    out.set(result, load(start));
    out.jump(done);
  }

  /** The first lane's offset, behind the tests that the others lie where the footprint says. */
  private Operand start() {
    Value address = in.operand(1);
    Shape shape = values.shape(address);
    if (shape instanceof Shape.Varying) {
      return firstOfExpected(values.lanes(address));
    }
    Operand base = values.base(address).first();
    if (!(shape instanceof Indexed indexed)) {
      return base;
    }
    Operand index;
    Offsets steps;
    if (indexed.index() instanceof Shape.Linear linear) {
      index = values.indexRegisters(address).getFirst();
      steps = linear.offsets();
    } else {
      index = firstOfExpected(values.index(address, indexed));
      steps = Objects.requireNonNull(footprint.expected());
    }
    if (!context.smallObjects()) {
      // Counted from the lowest number, the lowest lane must leave room for the others.
      long lowest = indexed.signed() ? Integer.MIN_VALUE : 0;
      Operand rank = out.compute(ADD, index, steps.min() - lowest);
      require(out.compare(Comparison.ULE, rank, Literal.ofInt(-1 - (steps.max() - steps.min()))));
    }
    return context.displacements().expose(context.kit().sum(base, indexed, index));
  }

  private Operand firstOfExpected(Lanes index) {
    Offsets expected = Objects.requireNonNull(footprint.expected());
    Operand first = out.value(index.type().scalar(), LaneOp.Simple.FIRST_LANE, index.first());
    Lanes strays = math.compare(Comparison.NE, index, values.spread(index.kind(), first, expected));
    out.when(math.any(math.compute(Arithmetic.AND, strays, mask)), () -> out.jump(slow));
    return first;
  }

  private void requireInside(Operand start) {
    long span =
        footprint.windows().getLast() + footprint.windowLength() - footprint.windows().getFirst();
    Operand bytes = context.scalar().describe(object, Inputs.Property.BYTES, LaneType.LONG);
    Operand room = out.compute(ADD, bytes, 1 - span * type.kind().bytes());
    require(out.compare(Comparison.ULT, window(start, 0), out.compute(Arithmetic.SMAX, room, 0)));
  }

  private void require(Operand condition) {
    out.unless(condition, () -> out.jump(slow));
  }

  private Operand window(Operand start, int index) {
    return out.compute(ADD, start, footprint.windows().get(index) * type.kind().bytes());
  }

  private List<Operand> load(Operand start) {
    Kind kind = type.kind();
    List<Operand> windows = new ArrayList<>();
    for (int i = 0; i < footprint.windows().size(); i++) {
      LaneType vector = LaneType.scalar(kind).vector();
      windows.add(
          out.value(
              vector,
              new LaneOp.Load(kind, footprint.windowLength(), site),
              object,
              window(start, i)));
    }
    return values
        .pick(new Lanes(kind, windows), type.width(), values.layout(in), footprint::lane)
        .registers();
  }

  private List<Operand> store(Operand start, boolean masked) {
    Value value = in.operand(2);
    Layout layout = values.shape(value).isUniform() ? Layout.PLANAR : values.layout(value);
    int[] components = new int[values.items() * type.width()];
    int[] owners = new int[components.length];
    for (int item = 0; item < values.items(); item++) {
      for (int c = 0; c < type.width(); c++) {
        components[footprint.lane(item, c)] = layout.lane(item, c, values.items(), type.width());
        owners[footprint.lane(item, c)] = item;
      }
    }
    Permutations permutations = context.kit().permutations();
    Lanes windows = permutations.permute(values.lanes(value, layout), components);
    Lanes masks = masked ? permutations.permute(math.maskFor(mask, windows.type()), owners) : mask;
    for (int i = 0; i < windows.registers().size(); i++) {
      List<Operand> operands = new ArrayList<>(List.of(object, window(start, i), windows.get(i)));
      if (masked) {
        operands.add(masks.get(i));
      }
      out.effect(new LaneOp.Store(type.kind(), site), operands);
    }
    return List.of();
  }
}
