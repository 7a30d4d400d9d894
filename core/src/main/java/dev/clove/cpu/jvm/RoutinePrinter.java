package dev.clove.cpu.jvm;

import static dev.clove.cpu.jvm.Descriptors.FRAME;
import static dev.clove.cpu.jvm.Descriptors.KERNEL;
import static dev.clove.cpu.jvm.Descriptors.method;
import static java.lang.constant.ConstantDescs.CD_MethodHandle;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.cpu.lane.LaneOp;
import dev.clove.cpu.lane.LaneOp.Simple;
import dev.clove.cpu.lane.LaneProgram;
import dev.clove.cpu.lane.LaneType;
import dev.clove.cpu.lane.Operand;
import dev.clove.cpu.lane.Operand.Literal;
import dev.clove.cpu.lane.Operand.Register;
import dev.clove.cpu.lane.Step;
import dev.clove.cpu.lane.Step.Assign;
import dev.clove.cpu.lane.Step.Mark;
import dev.clove.cpu.prepare.Inputs;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandle;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Prints one routine as a static method. A phase loops over batches, and a part runs one. */
final class RoutinePrinter {
  private final LaneProgram program;
  private final List<Step> routine;
  private final boolean isPhase;
  private final Alarm alarm;
  private final CodeBuilder code;
  private final int itemSlot;
  private final int groupItems;
  private final Stack stack;
  private final ScalarPrinter scalars;
  private final MemoryPrinter memory;
  private final Map<Mark, Label> labels = new HashMap<>();

  RoutinePrinter(
      LaneProgram program, int index, Style style, Constants constants, CodeBuilder code) {
    alarm = style.alarm();
    this.program = program;
    this.code = code;
    routine = program.routines().get(index);
    isPhase = index < program.phases();
    itemSlot =
        isPhase
            ? code.allocateLocal(Descriptors.kind(program.item().type()))
            : code.parameterSlot(1);
    if (style.tier() == Tier.OPTIMISED) {
      printPrologue(index);
    }
    stack = new Stack(code, constants, program.batch().registerBits(), itemSlot, routine);
    scalars = new ScalarPrinter(stack);
    memory =
        new MemoryPrinter(
            stack, style.tier(), style.located() ? new Bounds(stack, routine, style) : null);
    groupItems = style.groupItems();
  }

  static String name(LaneProgram program, int index) {
    return (index < program.phases() ? "phase" : "part") + index;
  }

  static MethodTypeDesc signature(LaneProgram program, int index) {
    return index < program.phases()
        ? method(CD_void, FRAME)
        : method(CD_int, FRAME, Descriptors.primitive(program.item().type()));
  }

  void print() {
    if (isPhase) {
      printLoopOverBatches();
    } else {
      showRangeOfItem();
      print(routine);
    }
    memory.printHandlers();
  }

  private void printPrologue(int index) {
    if (Machine.hasOptimisingCompiler()) {
      skipFirstTierCompiler();
    }
    Probes.print(code, isPhase ? TypeKind.VOID : TypeKind.INT);
    code.aload(Stack.FRAME_SLOT)
        .getfield(FRAME, "hasRun", CD_boolean.arrayType())
        .loadConstant(index)
        .iconst_1()
        .bastore();
  }

  /**
   * HotSpot's C1 inlines the whole of each memory access, which takes longer than C2 does and gains
   * little over the interpreter. Worse, if it runs out of registers while adding its profiling, the
   * method never reaches C2. It turns down at once a method that falls into an exception handler.
   */
  private void skipFirstTierCompiler() {
    Label start = code.newBoundLabel();
    code.aconst_null();
    Label handler = code.newBoundLabel();
    code.pop().exceptionCatchAll(start, handler, handler);
  }

  private void printLoopOverBatches() {
    LaneType type = program.item().type();
    TypeKind kind = Descriptors.kind(type);
    stack.pushInput(Literal.ofInt(Inputs.END), type);
    int end = stack.keep(kind);
    // With a constant step, C2 would copy the body several times over, and guess that every batch
    // stays in bounds, only to discard the code at the last.
    stack.pushInput(Literal.ofInt(Inputs.STEP), type);
    int step = stack.keep(kind);
    stack.pushInput(Literal.ofInt(Inputs.FIRST), type);
    code.storeLocal(kind, itemSlot);
    Label head = code.newBoundLabel();
    showRangeOfItem();
    print(routine);
    if (Step.fallsThrough(routine)) {
      code.loadLocal(kind, itemSlot).loadLocal(kind, step);
      scalars.arithmetic(Arithmetic.ADD, type);
      code.storeLocal(kind, itemSlot).loadLocal(kind, itemSlot).loadLocal(kind, end);
      scalars.jumpIf(true, Comparison.SLT, type, head);
      code.return_();
    }
  }

  /**
   * The mask changes nothing, but with it C2 can drop the checks of many local and frame accesses.
   */
  private void showRangeOfItem() {
    if (groupItems > 0) {
      int mask = Integer.highestOneBit(2 * groupItems - 1) - program.batch().lanes();
      code.iload(itemSlot).loadConstant(mask).iand().istore(itemSlot);
    }
  }

  private void print(List<Step> steps) {
    for (Step step : steps) {
      switch (step) {
        case Assign assign -> assign(assign);
        case Step.Branch branch -> branch(branch);
        case Step.Region region -> region(region);
        case Step.Goto jump -> code.goto_(label(jump.target()));
        case Step.Return exit -> code.loadConstant(exit.code()).ireturn();
        case Step.Declare _ -> {}
        case Step.Barrier _ -> throw new IllegalArgumentException("barriers end phases");
      }
    }
  }

  private Label label(Mark mark) {
    return labels.computeIfAbsent(mark, _ -> code.newLabel());
  }

  private void region(Step.Region region) {
    if (region.loop()) {
      code.labelBinding(label(region.mark()));
    }
    print(region.body());
    if (!region.loop()) {
      code.labelBinding(label(region.mark()));
    }
  }

  private void branch(Step.Branch branch) {
    boolean inverted = branch.then().isEmpty();
    List<Step> first = inverted ? branch.otherwise() : branch.then();
    List<Step> second = inverted ? List.of() : branch.otherwise();
    Label otherwise = code.newLabel();
    Label end = code.newLabel();
    stack.push(branch.operands());
    scalars.jumpIf(inverted, branch.test(), branch.operands().getFirst().type(), otherwise);
    print(first);
    if (!second.isEmpty() && Step.fallsThrough(first)) {
      code.goto_(end);
    }
    code.labelBinding(otherwise);
    print(second);
    code.labelBinding(end);
  }

  private void assign(Assign step) {
    Register result = step.result();
    List<Operand> operands = step.operands();
    LaneType type = result != null ? result.type() : LaneType.INT;
    switch (step.op()) {
      case LaneOp.Compute compute -> {
        if (type.isScalar()) {
          scalars.compute(compute.op(), type, operands);
        } else {
          new VectorPrinter(stack).compute(compute.op(), type, operands);
        }
      }
      case Simple simple -> simple(simple, type, operands.getFirst());
      case LaneOp.Shuffle shuffle ->
          new VectorPrinter(stack).shuffle(operands.getFirst(), shuffle.sources());
      case LaneOp.Fill _ -> memory.fill(type, operands.getFirst());
      case LaneOp.Spill _ -> memory.spill(operands.get(0), operands.get(1));
      case LaneOp.Locate span -> memory.locate(span, operands);
      case LaneOp.Load load -> memory.load(load, type, operands);
      case LaneOp.Store store -> memory.store(store, operands);
      case LaneOp.Atomic atomic -> memory.atomic(atomic, type, operands);
      case LaneOp.Poll _ -> poll();
      case LaneOp.Print print -> printf(print, operands);
      case LaneOp.Call(int part) -> {
        code.aload(Stack.FRAME_SLOT);
        stack.push(program.item());
        code.invokestatic(KERNEL, name(program, part), signature(program, part));
      }
    }
    if (result != null) {
      stack.pop(result);
    }
  }

  private void simple(Simple op, LaneType type, Operand operand) {
    switch (op) {
      case MOVE -> {
        if (type.isScalar() || operand instanceof Register) {
          stack.push(operand);
        } else {
          new VectorPrinter(stack).pushFresh(operand);
        }
      }
      case TRAILING_ZEROS -> {
        stack.push(operand);
        code.invokestatic(
            Descriptors.box(LaneType.LONG), "numberOfTrailingZeros", method(CD_int, CD_long));
      }
      case INPUT_AT -> stack.pushInput(operand, type);
      case OBJECT_AT -> {
        code.aload(Stack.FRAME_SLOT);
        stack.push(operand);
        code.invokevirtual(FRAME, "objectAt", method(CD_int, CD_long));
      }
      case BROADCAST, FIRST_LANE, ANY, ALL, MASK_BITS ->
          new VectorPrinter(stack).simple(op, type, operand);
    }
  }

  private void poll() {
    Label quiet = code.newLabel();
    stack.constants().push(code, MethodHandle.class, alarm.isRaised());
    code.invokevirtual(CD_MethodHandle, "invokeExact", method(CD_boolean))
        .ifeq(quiet)
        .aload(Stack.FRAME_SLOT)
        .invokevirtual(FRAME, "poll", method(CD_void))
        .labelBinding(quiet);
  }

  private void printf(LaneOp.Print print, List<Operand> operands) {
    code.aload(Stack.FRAME_SLOT);
    stack.constants().pushRare(code, print);
    code.loadConstant(operands.size()).anewarray(CD_Object);
    for (int i = 0; i < operands.size(); i++) {
      LaneType type = operands.get(i).type();
      code.dup().loadConstant(i);
      stack.push(operands.get(i));
      code.invokestatic(
              Descriptors.box(type),
              "valueOf",
              method(Descriptors.box(type), Descriptors.primitive(type)))
          .aastore();
    }
    code.invokevirtual(
        FRAME, "print", method(CD_void, Descriptors.of(LaneOp.Print.class), CD_Object.arrayType()));
  }
}
