package dev.clove.cpu;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Op;
import dev.clove.cpu.jvm.Alarm;
import dev.clove.cpu.jvm.ClassPrinter;
import dev.clove.cpu.jvm.Entry;
import dev.clove.cpu.jvm.Machine;
import dev.clove.cpu.jvm.Style;
import dev.clove.cpu.jvm.Tier;
import dev.clove.cpu.lane.LaneProgram;
import dev.clove.cpu.lane.Slots;
import dev.clove.cpu.prepare.DeviceOp;
import dev.clove.cpu.prepare.PreparedKernel;
import dev.clove.cpu.prepare.Specialisation;
import dev.clove.cpu.widen.Widener;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The loaded code for one specialisation of a kernel, and the workspaces that suit it. */
final class Variant {
  /** The system property that lists the lane IR of all optimised code on standard error. */
  private static final String LISTING = "clove.listing";

  final PreparedKernel kernel;
  final ObjectTable objects;
  final Specialisation target;
  final Entry entry;
  final Tier tier;

  /** For interior code, the code that runs what it declines. */
  final @Nullable Function<Cancellation, Tiers> edges;

  final int routines;
  final boolean hasBarriers;
  final int states;
  final Slots slots;

  /** The size of each variable of which a thread has its own, by object. */
  final Map<Integer, Long> ownBytes;

  /** How many units of work last fitted into a time slice: a hint that launches pass on. */
  volatile long unitsPerSlice = 1;

  private final List<String> laneByLane;
  private final Deque<Workspace> idle = new ConcurrentLinkedDeque<>();

  Variant(
      PreparedKernel kernel,
      ObjectTable objects,
      Specialisation target,
      Machine machine,
      Tier tier,
      Alarm alarm,
      @Nullable Function<Cancellation, Tiers> edges) {
    this.edges = edges;
    this.tier = tier;
    this.kernel = kernel;
    this.objects = objects;
    this.target = target;
    objects.checkPrivateMemory(target.items(kernel));
    Widener.Result widened = Widener.widen(kernel, target, machine.maskedStores());
    int items = target.items(kernel);
    boolean located = tier == Tier.OPTIMISED && target.assumptions().held();
    Style style =
        new Style(
            tier,
            alarm,
            located,
            target.assumptions().small(),
            objects.ownVariables(items),
            kernel.cooperates() ? items : 0);
    ClassPrinter.Loaded loaded = ClassPrinter.load(widened.draft(), style);
    ownBytes = style.knownBytes();
    LaneProgram program = loaded.program();
    if (tier == Tier.OPTIMISED && Boolean.getBoolean(LISTING)) {
      System.err.print("kernel " + kernel.signature().name() + "\n" + program);
    }
    entry = loaded.entry();
    routines = program.routines().size();
    hasBarriers = program.phases() > 1;
    states = program.states();
    slots = program.slots();
    laneByLane = widened.laneByLane().stream().map(this::describe).toList();
  }

  Workspace borrow(Launch launch) {
    Workspace workspace = idle.poll();
    return (workspace != null ? workspace : new Workspace(this)).begin(launch);
  }

  void giveBack(Workspace workspace) {
    idle.push(workspace);
  }

  Plan plan(String reason) {
    return new Plan(target.batch().lanes(), target.dimension(), reason, laneByLane);
  }

  private String describe(Instruction in) {
    String what =
        switch (in.op()) {
          case DeviceOp.Read _ -> "load from " + object(in);
          case DeviceOp.Write _ -> "store to " + object(in);
          case DeviceOp.Update _ -> "atomic update of " + object(in);
          case Op.Native(String method) -> "call of " + method;
          case Op.Print _ -> "printf";
          default -> "look-up of a pointer's object";
        };
    return in.position() + ": " + what;
  }

  private String object(Instruction access) {
    return access.operand(0) instanceof Constant number
        ? objects.name((int) number.bits())
        : "an object chosen at run time";
  }
}
