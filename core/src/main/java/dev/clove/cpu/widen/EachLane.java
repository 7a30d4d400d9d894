package dev.clove.cpu.widen;

import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import dev.clove.cpu.classify.Layouts.Layout;
import dev.clove.cpu.classify.Offsets;
import dev.clove.cpu.classify.Shape.Indexed;
import dev.clove.cpu.classify.Shape.Linear;
import dev.clove.cpu.classify.Shape.Uniform;
import dev.clove.cpu.classify.Shape.Varying;
import dev.clove.cpu.lane.LaneType;
import dev.clove.cpu.lane.Operand;
import dev.clove.cpu.lane.Operand.Literal;
import dev.clove.cpu.lane.StepBuilder;
import dev.clove.cpu.widen.LaneLoop.Column;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Runs the scalar form of an instruction for each active lane. Any instruction can go this way. */
final class EachLane {
  /** Gives one lane's components of a value. */
  interface Reader extends Function<Operand, Lanes> {}

  private final Toolkit kit;
  private final StepBuilder out;
  private final LaneLoop loop;
  private final Values values;
  private final ScalarForm scalar;

  EachLane(Toolkit kit, Values values, ScalarForm scalar) {
    this.kit = kit;
    this.out = kit.out();
    this.loop = kit.loop();
    this.values = values;
    this.scalar = scalar;
  }

  /** Returns the result's registers, in which lanes that are not active hold anything. */
  List<Operand> run(Instruction in, Lanes mask) {
    return run(in, body -> loop.forActive(mask, body));
  }

  /** The same for all lanes, with no loop. */
  List<Operand> runUnrolled(Instruction in) {
    return run(
        in, body -> IntStream.range(0, values.items()).mapToObj(Literal::ofInt).forEach(body));
  }

  private List<Operand> run(Instruction in, Consumer<Consumer<Operand>> lanes) {
    List<Reader> readers = in.operands().stream().map(this::reader).toList();
    Type type = in.type();
    Layout layout = values.layout(in);
    Column results = loop.column(type.kind(), values.items() * type.width());
    lanes.accept(
        lane -> {
          List<Operand> components =
              scalar.run(in, readers.stream().map(reader -> reader.apply(lane)).toList());
          for (int c = 0; c < components.size(); c++) {
            results.set(start(lane, type, layout), offset(c, type, layout), components.get(c));
          }
        });
    return results.fill().registers();
  }

  private Operand start(Operand lane, Type type, Layout layout) {
    return loop.times(lane, layout.lane(1, 0, values.items(), type.width()), LaneType.INT);
  }

  private int offset(int component, Type type, Layout layout) {
    return layout.lane(0, component, values.items(), type.width());
  }

  Reader reader(Value value) {
    Type type = value.type();
    Kind kind = type.kind();
    return switch (values.shape(value)) {
      case Uniform _ -> _ -> values.base(value);
      case Linear linear -> {
        UnaryOperator<Operand> at = linear(values.base(value).first(), linear.offsets());
        yield lane -> new Lanes(kind, at.apply(lane));
      }
      case Indexed indexed when indexed.index() instanceof Linear linear ->
          indexed(
              value, indexed, linear(values.indexRegisters(value).getFirst(), linear.offsets()));
      case Indexed indexed -> indexed(value, indexed, values.index(value, indexed));
      case Varying _ -> {
        Layout layout = values.layout(value);
        Column column = loop.spill(values.lanes(value, layout));
        yield lane ->
            new Lanes(
                kind,
                IntStream.range(0, type.width())
                    .mapToObj(c -> column.get(start(lane, type, layout), offset(c, type, layout)))
                    .toList());
      }
    };
  }

  /** Reads an indexed value, with these lanes for its index. */
  Reader indexed(Value value, Indexed shape, Lanes index) {
    Column column = loop.spill(index);
    return indexed(value, shape, lane -> column.get(lane, 0));
  }

  private Reader indexed(Value value, Indexed shape, UnaryOperator<Operand> index) {
    UnaryOperator<Operand> base = linear(values.base(value).first(), shape.offsets());
    return lane -> new Lanes(Kind.I64, kit.sum(base.apply(lane), shape, index.apply(lane)));
  }

  private UnaryOperator<Operand> linear(Operand base, Offsets offsets) {
    LaneType type = base.type();
    if (offsets.isStrided()) {
      return lane -> out.compute(Arithmetic.ADD, base, loop.times(lane, offsets.get(1), type));
    }
    Column column = loop.spill(values.spread(type.kind(), new Literal(type, 0), offsets));
    return lane ->
        out.compute(
            Arithmetic.ADD,
            base,
            lane instanceof Literal(_, long number)
                ? new Literal(type, offsets.get((int) number))
                : column.get(lane, 0));
  }
}
