package dev.clove.cpu.widen;

import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Conversion;
import dev.clove.compiler.ir.Value;
import dev.clove.cpu.classify.Classified;
import dev.clove.cpu.classify.Footprint;
import dev.clove.cpu.classify.Guess;
import dev.clove.cpu.classify.Layouts;
import dev.clove.cpu.classify.Shape;
import dev.clove.cpu.classify.Shape.Indexed;
import dev.clove.cpu.classify.Shapes;
import dev.clove.cpu.lane.Batch;
import dev.clove.cpu.lane.Draft;
import dev.clove.cpu.lane.LaneOp;
import dev.clove.cpu.lane.LaneProgram;
import dev.clove.cpu.lane.LaneType;
import dev.clove.cpu.lane.Names;
import dev.clove.cpu.lane.Operand;
import dev.clove.cpu.lane.Operand.Literal;
import dev.clove.cpu.lane.Slots;
import dev.clove.cpu.lane.Step;
import dev.clove.cpu.lane.Step.Mark;
import dev.clove.cpu.lane.StepBuilder;
import dev.clove.cpu.prepare.DeviceOp;
import dev.clove.cpu.prepare.PreparedKernel;
import dev.clove.cpu.prepare.Specialisation;
import dev.clove.cpu.prepare.Specialiser;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Translates a kernel to the lane IR, sending each instruction the way that its shape allows. */
public final class Widener {
  /**
   * A widened kernel.
   *
   * @param laneByLane the instructions that always take one work-item at a time
   */
  public record Result(Draft draft, List<Instruction> laneByLane) {}

  private final Batch batch;
  private final Shapes shapes;
  private final Toolkit kit;
  private final Values values;
  private final ScalarForm scalar;
  private final VectorForm vector;
  private final WideAccess.Context accesses;
  private final List<Instruction> laneByLane = new ArrayList<>();
  private final Set<Instruction> unrolled;
  private final Mark declined;
  private int barriers;

  private Widener(
      Classified classified,
      PreparedKernel kernel,
      Specialisation target,
      Toolkit kit,
      boolean maskedStores) {
    this.kit = kit;
    batch = target.batch();
    Function body = classified.body();
    shapes = classified.shapes();
    unrolled = Unrolling.choose(body, shapes, target);
    declined = kit.out().mark();
    LaneType maskType =
        classified.workload().isMostlyWide() ? LaneType.LONG_MASK : LaneType.INT_MASK;
    values = new Values(kit, shapes, new Layouts(body, shapes, batch), batch.lanes(), maskType);
    scalar = new ScalarForm(kit, kernel.inputs());
    vector = new VectorForm(kit, values, shapes.ranges());
    EachLane eachLane = new EachLane(kit, values, scalar);
    accesses =
        new WideAccess.Context(
            kit,
            values,
            scalar,
            eachLane,
            new Displacements(kit.out(), target.assumptions().small()),
            target.assumptions().small(),
            target.assumptions().held(),
            maskedStores);
  }

  /** {@code maskedStores} tells whether the machine can store some lanes of a register. */
  public static Result widen(PreparedKernel kernel, Specialisation target, boolean maskedStores) {
    Classified classified = Classified.of(kernel, target);
    Names names = new Names();
    Slots slots = new Slots();
    if (target.interior()) {
      slots.reserve(
          LaneType.INT,
          LaneProgram.DECLINED + 1 + Math.max(LaneProgram.MOST_DECLINED, target.batches(kernel)));
    }
    StepBuilder out = new StepBuilder(names);
    Toolkit kit = Toolkit.on(out, target.batch().registerBits(), slots);
    Widener widener = new Widener(classified, kernel, target, kit, maskedStores);
    ControlFlow flow = new ControlFlow(kit, widener.values, widener.shapes, widener::instruction);
    Operand.Item item = new Operand.Item(LaneType.scalar(Specialiser.itemKind(kernel, target)));
    Runnable work = () -> flow.widen(classified.body());
    List<Step> steps =
        out.collect(target.interior() ? () -> widener.runOrDecline(work, item) : work);
    return new Result(
        new Draft(steps, target.batch(), item, target.batches(kernel), names, slots),
        widener.laneByLane);
  }

  private void runOrDecline(Runnable work, Operand item) {
    StepBuilder out = kit.out();
    Mark done = out.mark();
    out.block(
        done,
        () -> {
          out.block(
              declined,
              () -> {
                work.run();
                out.jump(done);
              });
          Operand counter = Literal.ofInt(LaneProgram.DECLINED);
          Operand count =
              out.compute(Arithmetic.ADD, out.value(LaneType.INT, new LaneOp.Fill(), counter), 1);
          out.effect(new LaneOp.Spill(), List.of(counter, count));
          out.effect(
              new LaneOp.Spill(), List.of(out.compute(Arithmetic.ADD, counter, count), item));
        });
  }

  private void instruction(Instruction in, Lanes mask) {
    if (in.op() instanceof Op.Synchronise op) {
      // A fence orders what one work-item does, and a thread keeps that order by itself.
      if (op == Op.Synchronise.BARRIER) {
        kit.out().add(new Step.Barrier(barriers++));
      }
      return;
    }
    kit.loop().release();
    values.define(
        in,
        switch (shapes.of(in)) {
          case Shape.Uniform _, Shape.Linear _ -> onBases(in);
          case Indexed _ -> indexed(in);
          case Shape.Varying _ -> varying(in, mask);
        });
    Guess guess = shapes.guess(in);
    if (guess != null) {
      new GuessTests(kit.out(), values, shapes.ranges(), declined, in, guess)
          .test(values.base(in).first());
    }
  }

  private List<Operand> onBases(Instruction in) {
    if (shapes.of(in) instanceof Shape.Linear linear && linear.startsAtZero()) {
      return List.of(new Literal(LaneType.scalar(in.type().kind()), 0));
    }
    if (in.op() == Conversion.ZERO_EXTEND
        && shapes.of(in) instanceof Shape.Linear
        && shapes.ranges().of(in.operand(0)).min() >= 0) {
      // The active lanes are not negative, but an idle first lane may be.
      return kit.conversions().extend(values.base(in.operand(0)), Kind.I64, true).registers();
    }
    List<Lanes> operands = new ArrayList<>(in.operands().stream().map(this::firstLane).toList());
    if (in.op() instanceof DeviceOp.Access) {
      operands.set(
          1, new Lanes(Kind.I64, accesses.displacements().expose(operands.get(1).first())));
    }
    return scalar.run(in, operands);
  }

  private Lanes firstLane(Value value) {
    Lanes base = values.base(value);
    return shapes.of(value) instanceof Indexed indexed
        ? new Lanes(
            Kind.I64, kit.sum(base.first(), indexed, values.indexRegisters(value).getFirst()))
        : base;
  }

  /** Arithmetic changes the base, and leaves the index as it is. */
  private List<Operand> indexed(Instruction in) {
    List<Operand> parts = new ArrayList<>();
    if (in.op() instanceof Arithmetic) {
      parts.addAll(scalar.run(in, in.operands().stream().map(values::base).toList()));
      in.operands().forEach(operand -> parts.addAll(values.indexRegisters(operand)));
    } else {
      parts.add(Literal.ofLong(0));
      parts.addAll(values.registers(in.operand(0)));
    }
    return parts;
  }

  private List<Operand> varying(Instruction in, Lanes mask) {
    if (in.op() instanceof DeviceOp.Read || in.op() instanceof DeviceOp.Write) {
      Footprint footprint = Footprint.of(in, shapes, batch);
      if (footprint != null) {
        return new WideAccess(accesses, in, footprint, mask, () -> eachLane(in, mask)).run();
      }
    }
    Lanes result = vector.run(in);
    if (result != null) {
      return result.registers();
    }
    laneByLane.add(in);
    return eachLane(in, mask);
  }

  private List<Operand> eachLane(Instruction in, Lanes mask) {
    if (unrolled.contains(in) && in.op() instanceof DeviceOp.Read) {
      return new Gather(accesses, in).run(mask);
    }
    return unrolled.contains(in) && kit.math().isFull(mask)
        ? accesses.eachLane().runUnrolled(in)
        : accesses.eachLane().run(in, mask);
  }
}
