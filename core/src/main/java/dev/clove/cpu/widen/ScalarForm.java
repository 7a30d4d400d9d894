package dev.clove.cpu.widen;

import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Atomic.Update;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.ir.Op.Compose;
import dev.clove.compiler.ir.Op.Conversion;
import dev.clove.compiler.ir.Space;
import dev.clove.cpu.lane.LaneOp;
import dev.clove.cpu.lane.LaneType;
import dev.clove.cpu.lane.Operand;
import dev.clove.cpu.lane.Operand.Literal;
import dev.clove.cpu.lane.Site;
import dev.clove.cpu.lane.StepBuilder;
import dev.clove.cpu.prepare.DeviceOp;
import dev.clove.cpu.prepare.Inputs;
import java.util.ArrayList;
import java.util.List;

/** What each instruction is for a single work-item, with a scalar for each component. */
final class ScalarForm {
  private final Toolkit kit;
  private final StepBuilder out;
  private final Inputs inputs;

  ScalarForm(Toolkit kit, Inputs inputs) {
    this.kit = kit;
    this.out = kit.out();
    this.inputs = inputs;
  }

  /** Appends {@code in} on these operands, and returns its result's components. */
  List<Operand> run(Instruction in, List<Lanes> operands) {
    Kind kind = in.type().kind();
    LaneType type = LaneType.scalar(kind);
    List<Operand> flat = new ArrayList<>();
    operands.forEach(operand -> flat.addAll(operand.registers()));
    return switch (in.op()) {
      case Arithmetic op ->
          kit.operations().compute(op, operands.toArray(Lanes[]::new)).registers();
      case Comparison op -> kit.math().compare(op, operands.get(0), operands.get(1)).registers();
      case Conversion op -> kit.conversions().convert(op, operands.getFirst(), kind).registers();
      case Compose op when op == Compose.SELECT -> select(operands);
      case Compose op when op == Compose.BUILD -> flat;
      case Op.Extract(int component) -> List.of(flat.get(component));
      case Op.Native op ->
          List.of(out.value(type, new LaneOp.Compute(op), flat.toArray(Operand[]::new)));
      case Op.Print(String format) -> {
        out.effect(new LaneOp.Print(format), flat);
        yield List.of();
      }
      case DeviceOp op -> device(op, in, operands, type);
      default -> throw new IllegalArgumentException(in + " was to be lowered");
    };
  }

  private List<Operand> select(List<Lanes> operands) {
    Lanes conditions = operands.getFirst();
    Lanes first = operands.get(1);
    Lanes repeated =
        kit.math().each(Kind.BOOL, first, i -> conditions.get(i % conditions.registers().size()));
    return kit.math().select(repeated, first, operands.get(2)).registers();
  }

  private List<Operand> device(DeviceOp op, Instruction in, List<Lanes> operands, LaneType type) {
    return switch (op) {
      case DeviceOp.Item _ -> List.of(new Operand.Item(type));
      case DeviceOp.Input input -> List.of(new Operand.Input(type, input.index()));
      case DeviceOp.Describe(Inputs.Property property) ->
          List.of(describe(operands.getFirst().first(), property, type));
      case DeviceOp.ObjectAt _ ->
          List.of(out.value(type, LaneOp.Simple.OBJECT_AT, operands.getFirst().first()));
      case DeviceOp.Read _ -> load(in, operands.get(0).first(), operands.get(1).first());
      case DeviceOp.Write _ -> {
        store(in, operands.get(0).first(), operands.get(1).first(), operands.get(2));
        yield List.of();
      }
      case DeviceOp.Update update -> List.of(update(update, in, operands));
    };
  }

  Operand describe(Operand object, Inputs.Property property, LaneType type) {
    return object instanceof Literal number
        ? new Operand.Input(type, inputs.index(property, (int) number.bits()))
        : out.value(
            type,
            LaneOp.Simple.INPUT_AT,
            out.compute(Arithmetic.ADD, object, inputs.index(property, 0)));
  }

  private List<Operand> load(Instruction in, Operand object, Operand offset) {
    Kind kind = in.type().kind();
    LaneOp load =
        new LaneOp.Load(
            kind, 1, new Site(in.position(), in.op() instanceof DeviceOp.Update, kind.bytes()));
    List<Operand> components = new ArrayList<>();
    for (long i = 0; i < in.type().width(); i++) {
      Operand place = out.compute(Arithmetic.ADD, offset, i * kind.bytes());
      components.add(out.value(LaneType.scalar(kind), load, object, place));
    }
    return components;
  }

  private void store(Instruction in, Operand object, Operand offset, Lanes value) {
    Kind kind = value.kind();
    LaneOp store = new LaneOp.Store(kind, new Site(in.position(), true, kind.bytes()));
    for (int i = 0; i < value.registers().size(); i++) {
      Operand place = out.compute(Arithmetic.ADD, offset, (long) i * kind.bytes());
      out.effect(store, List.of(object, place, value.get(i)));
    }
  }

  private Operand update(DeviceOp.Update op, Instruction in, List<Lanes> operands) {
    Operand object = operands.get(0).first();
    Operand offset = operands.get(1).first();
    Lanes expected = operands.get(2);
    Lanes value = operands.getLast();
    if (op.space() != Space.LOCAL) {
      LaneOp atomic =
          new LaneOp.Atomic(op.update(), new Site(in.position(), true, value.kind().bytes()));
      return out.value(value.type(), atomic, object, offset, expected.first(), value.first());
    }
    // One thread runs the whole work-group, so its local memory needs no lock.
    Lanes old = new Lanes(value.kind(), load(in, object, offset));
    store(in, object, offset, updated(op.update(), old, expected, value));
    return old.first();
  }

  private Lanes updated(Update update, Lanes old, Lanes expected, Lanes value) {
    return switch (update) {
      case EXCHANGE -> value;
      case COMPARE_EXCHANGE ->
          kit.math().select(kit.math().compare(Comparison.EQ, old, expected), value, old);
      default -> kit.operations().compute(Arithmetic.valueOf(update.name()), old, value);
    };
  }
}
