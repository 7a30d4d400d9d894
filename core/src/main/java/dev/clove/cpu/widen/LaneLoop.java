package dev.clove.cpu.widen;

import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.ir.Op.Conversion;
import dev.clove.cpu.lane.LaneOp;
import dev.clove.cpu.lane.LaneOp.Simple;
import dev.clove.cpu.lane.LaneType;
import dev.clove.cpu.lane.Operand;
import dev.clove.cpu.lane.Operand.Literal;
import dev.clove.cpu.lane.Operand.Register;
import dev.clove.cpu.lane.Slots;
import dev.clove.cpu.lane.Step.Mark;
import dev.clove.cpu.lane.StepBuilder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Runs scalar code for one lane after another, passing the lanes through the frame. */
final class LaneLoop {
  private record Size(LaneType type, int count) {}

  private record Place(Size size, int number) {}

  private final LaneMath math;
  private final StepBuilder out;
  private final Slots slots;
  private final Map<Place, Integer> starts = new HashMap<>();
  private final Map<Size, Integer> inUse = new HashMap<>();

  LaneLoop(LaneMath math, Slots slots) {
    this.math = math;
    this.out = math.out();
    this.slots = slots;
  }

  /** Lanes in the frame, where a scalar index reaches each one. */
  final class Column {
    private final Kind kind;
    private final LaneType type;
    private final int count;
    private final int start;

    private Column(Kind kind, int count) {
      this.kind = kind;
      this.count = count;
      type = LaneType.scalar(kind);
      Size size = new Size(type, count);
      Place place = new Place(size, inUse.merge(size, 1, Integer::sum));
      start = starts.computeIfAbsent(place, _ -> slots.reserve(type, count));
    }

    /** Lane number {@code index + offset}. */
    Operand get(Operand index, int offset) {
      return out.value(type, new LaneOp.Fill(), out.compute(Arithmetic.ADD, index, start + offset));
    }

    void set(Operand index, int offset, Operand value) {
      Operand at = out.compute(Arithmetic.ADD, index, start + offset);
      out.effect(new LaneOp.Spill(), List.of(at, value));
    }

    Lanes fill() {
      List<Operand> registers = new ArrayList<>();
      for (int i = 0; i < count; i += math.perRegister(type.vector())) {
        registers.add(out.value(type.vector(), new LaneOp.Fill(), Literal.ofInt(start + i)));
      }
      return new Lanes(kind, registers);
    }
  }

  /** Lets later columns take the places of all earlier ones. */
  void release() {
    inUse.clear();
  }

  Column column(Kind kind, int count) {
    return new Column(kind, count);
  }

  Column spill(Lanes lanes) {
    Column column = new Column(lanes.kind(), math.count(lanes));
    for (int i = 0; i < lanes.registers().size(); i++) {
      column.set(Literal.ofInt(0), i * math.perRegister(lanes.type()), lanes.get(i));
    }
    return column;
  }

  /** Runs {@code body} for the lanes from 0 to {@code count}. */
  void forAll(int count, Consumer<Operand> body) {
    Register lane = out.declare(LaneType.INT);
    out.set(lane, Literal.ofInt(0));
    Mark head = out.mark();
    out.loop(
        head,
        () -> {
          body.accept(lane);
          Operand next = out.compute(Arithmetic.ADD, lane, 1);
          out.set(lane, next);
          out.when(out.compare(Comparison.SLT, next, Literal.ofInt(count)), () -> out.jump(head));
        });
  }

  /** Runs {@code body} for each lane of a mask that is not empty. */
  void forActive(Lanes mask, Consumer<Operand> body) {
    if (math.isFull(mask)) {
      forAll(math.count(mask), body);
      return;
    }
    Operand bits = Literal.ofLong(0);
    for (int i = 0; i < mask.registers().size(); i++) {
      Operand part = out.value(LaneType.LONG, Simple.MASK_BITS, mask.get(i));
      long first = (long) i * math.perRegister(mask.type());
      bits = out.compute(Arithmetic.OR, bits, out.compute(Arithmetic.SHL, part, first));
    }
    Register left = out.declare(LaneType.LONG);
    out.set(left, bits);
    Mark head = out.mark();
    out.loop(
        head,
        () -> {
          body.accept(out.value(LaneType.INT, Simple.TRAILING_ZEROS, left));
          Operand rest = out.compute(Arithmetic.AND, left, out.compute(Arithmetic.SUB, left, 1));
          out.set(left, rest);
          out.when(out.compare(Comparison.NE, rest, Literal.ofLong(0)), () -> out.jump(head));
        });
  }

  /** {@code lane * stride}, as a scalar of {@code type}. */
  Operand times(Operand lane, long stride, LaneType type) {
    return out.compute(Arithmetic.MUL, out.convert(Conversion.SIGN_EXTEND, lane, type), stride);
  }
}
