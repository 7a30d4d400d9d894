package dev.clove.cpu.classify;

import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Type;
import dev.clove.cpu.lane.Batch;
import dev.clove.cpu.prepare.DeviceOp;
import dev.clove.cpu.prepare.Surveys;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A rough account of the work in one batch, by which to compare ways to run a kernel. */
public final class Workload {
  private static final int PER_LANE = 6;
  private static final int PER_SHUFFLE = 4;

  private final Shapes shapes;
  private final Batch batch;
  private final Set<Instruction> inTightLoops = new HashSet<>();
  private long cost = 1;
  private long wideWork;
  private long narrowWork;
  private long registersInLoops;
  private long registers;
  private boolean gathers;
  private boolean gathersInLoops;
  private boolean diverges;

  Workload(Function kernel, Shapes shapes, Batch batch) {
    this.shapes = shapes;
    this.batch = batch;
    Statement.walk(kernel.body(), this::findTightLoop);
    Frequency.walk(kernel.body(), this::count);
  }

  private void findTightLoop(Statement statement) {
    if (statement instanceof Loop loop) {
      diverges |= shapes.losesLanes(loop.body()) || shapes.isDivergent(loop.head());
      List<Instruction> inside = Surveys.inside(loop);
      if (inside.stream().noneMatch(in -> in.op() == Op.Synchronise.BARRIER)) {
        inTightLoops.addAll(inside);
      }
    }
  }

  /** Machine instructions, roughly. */
  public long cost() {
    return cost;
  }

  /** Whether most of the varying work is in 64-bit lanes. */
  public boolean isMostlyWide() {
    return wideWork > narrowWork;
  }

  /** How many vector registers the code's varying values fill. */
  public long registers() {
    return registers;
  }

  /** Those of {@link #registers} that are set inside loops without a barrier. */
  public long registersInLoops() {
    return registersInLoops;
  }

  /** Whether some access or atomic update always goes lane by lane. */
  public boolean gathers() {
    return gathers;
  }

  /** Whether some access inside a loop without a barrier goes lane by lane. */
  public boolean gathersInLoops() {
    return gathersInLoops;
  }

  /** Whether some lanes may leave a loop before others. */
  public boolean diverges() {
    return diverges;
  }

  private static long cost(@Nullable Footprint footprint, long components) {
    if (footprint == null) {
      return PER_LANE * components;
    }
    long windows = footprint.windows().size();
    long shuffles = windows * footprint.windowLength() > components ? PER_SHUFFLE * windows : 0;
    return 2 * windows + shuffles + (footprint.expected() == null ? 0 : components);
  }

  private void count(Statement statement, long frequency) {
    if (!(statement instanceof Instruction in)) {
      return;
    }
    Shape shape = shapes.of(in);
    boolean access = in.op() instanceof DeviceOp.Read || in.op() instanceof DeviceOp.Write;
    if (in.op() instanceof DeviceOp.Update && !batch.isScalar()) {
      gathers = true;
      cost += frequency * PER_LANE * batch.lanes();
    }
    if (access && !shape.isUniform()) {
      Footprint footprint = Footprint.of(in, shapes, batch);
      gathers |= footprint == null;
      gathersInLoops |= footprint == null && inTightLoops.contains(in);
      cost += frequency * cost(footprint, (long) batch.lanes() * Footprint.moved(in).width());
    }
    if (shape instanceof Shape.Varying && !in.type().equals(Type.VOID)) {
      boolean wide = in.type().kind().bits() == Long.SIZE;
      long filled = (wide ? 64L : 32L) * batch.lanes() * in.type().width() / batch.registerBits();
      cost += frequency * filled;
      registers += filled;
      registersInLoops += inTightLoops.contains(in) ? filled : 0;
      wideWork += wide ? frequency : 0;
      narrowWork += wide || in.type().kind() == Kind.BOOL ? 0 : frequency;
    } else {
      cost += frequency * (access ? 2L * Footprint.moved(in).width() : in.type().width());
    }
  }
}
