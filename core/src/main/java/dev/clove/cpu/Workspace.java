package dev.clove.cpu;

import dev.clove.compiler.ir.Space;
import dev.clove.compiler.ir.Variable;
import dev.clove.cpu.Grid.Triple;
import dev.clove.cpu.ObjectTable.Binding;
import dev.clove.cpu.jvm.Frame;
import dev.clove.cpu.lane.LaneOp;
import dev.clove.cpu.lane.LaneProgram;
import dev.clove.cpu.lane.Site;
import dev.clove.cpu.prepare.Inputs;
import dev.clove.cpu.prepare.MemoryObject;
import dev.clove.cpu.prepare.PreparedKernel;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * One thread's frame, with its private and local memory. It outlives a launch, to be used again.
 */
final class Workspace extends Frame {
  final Variant variant;
  private final PreparedKernel kernel;
  private final int items;
  private final int lanes;
  private final int endOfStates;

  /** The memory of the objects of which each thread has a copy. */
  private final MemorySegment[] own;

  private @Nullable Launch launch;

  Workspace(Variant variant) {
    super(
        variant.kernel.inputs().length(),
        variant.kernel.objects().size(),
        variant.routines,
        variant.slots);
    this.variant = variant;
    kernel = variant.kernel;
    items = variant.target.items(kernel);
    lanes = variant.target.batch().lanes();
    endOfStates = variant.states + (variant.hasBarriers ? items / lanes : 0);
    own = new MemorySegment[objects.length];
    Arrays.fill(own, MemorySegment.NULL);
    variant.ownBytes.forEach(this::own);
  }

  Workspace begin(Launch current) {
    launch = current;
    Binding binding = current.binding;
    System.arraycopy(binding.inputs(), 0, inputs, 0, binding.inputs().length);
    inputs[Inputs.STEP] = lanes;
    for (int i = 0; i < objects.length; i++) {
      place(
          i,
          switch (kernel.objects().get(i)) {
            case MemoryObject.Declared(Variable v) when v.space() != Space.CONSTANT -> own[i];
            case MemoryObject.Passed passed ->
                switch (binding.arguments().get(passed.index())) {
                  case Argument.Local(long bytes) -> own(i, bytes);
                  case Argument.Bytes(MemorySegment struct) ->
                      own(i, struct.byteSize()).copyFrom(struct);
                  default -> binding.shared()[i];
                };
            default -> binding.shared()[i];
          });
      inputs[kernel.inputs().index(Inputs.Property.BYTES, i)] = objects[i].byteSize();
    }
    return this;
  }

  private MemorySegment own(int object, long bytes) {
    if (own[object].byteSize() < bytes) {
      own[object] = NativeMemory.variable(bytes, variant.objects.name(object));
    }
    return own[object].byteSize() == bytes ? own[object] : own[object].asSlice(0, bytes);
  }

  /** Lets go of the launch's buffers, and waits for the next. */
  void giveBack() {
    launch = null;
    Arrays.fill(objects, MemorySegment.NULL);
    variant.giveBack(this);
  }

  boolean hasRun(int routine) {
    return hasRun[routine];
  }

  int batchesInAUnit() {
    return (kernel.cooperates() ? items : Objects.requireNonNull(launch).tiers.lanes) / lanes;
  }

  /** Runs the launch's units from {@code first} to {@code end}. */
  void run(long first, long end, Edges edges) {
    Launch current = Objects.requireNonNull(launch);
    if (kernel.cooperates()) {
      runGroups(first, end, current.extent, edges);
    } else {
      runRows(first, end, current.extent, current.tiers.lanes, edges);
    }
  }

  /** Runs items of the row, or the work-group, that interior code has declined. */
  void takeOver(Workspace interior, long first, long end) {
    System.arraycopy(interior.inputs, Inputs.POSITION, inputs, Inputs.POSITION, 3);
    if (kernel.cooperates()) {
      runGroup();
    } else {
      runItems(first, end);
    }
  }

  /** The units are {@code width} items each, counted row by row through the grid. */
  private void runRows(long first, long end, Triple global, int width, Edges edges) {
    int along = variant.target.dimension();
    int inner = along == 0 ? 1 : 0;
    int outer = along == 2 ? 1 : 2;
    long length = global.get(along);
    long perRow = Math.ceilDiv(length, width);
    long row = first / perRow;
    long column = first % perRow;
    inputs[Inputs.POSITION + inner] = row % global.get(inner);
    inputs[Inputs.POSITION + outer] = row / global.get(inner);
    for (long left = end - first; left > 0; column = 0) {
      long count = Math.min(left, perRow - column);
      long last = Math.min((column + count) * width, length);
      if (variant.target.interior()) {
        runInterior(column * width, last, edges);
      } else {
        runItems(column * width, last);
      }
      left -= count;
      if (++inputs[Inputs.POSITION + inner] == global.get(inner)) {
        inputs[Inputs.POSITION + inner] = 0;
        inputs[Inputs.POSITION + outer]++;
      }
    }
  }

  private void runItems(long first, long end) {
    inputs[Inputs.FIRST] = first;
    inputs[Inputs.END] = end;
    variant.entry.run(0, this);
  }

  /**
   * Hands each run of declined batches over in one call, or each batch at once if the next might
   * wait for it.
   */
  private void runInterior(long first, long end, Edges edges) {
    long most = (kernel.communicates() ? 1L : LaneProgram.MOST_DECLINED) * lanes;
    for (long start = first; start < end; start += most) {
      runItems(start, Math.min(start + most, end));
      int last = LaneProgram.DECLINED + ints[LaneProgram.DECLINED];
      ints[LaneProgram.DECLINED] = 0;
      for (int i = LaneProgram.DECLINED + 1; i <= last; i++) {
        int from = ints[i];
        while (i < last && ints[i + 1] == ints[i] + lanes) {
          i++;
        }
        edges.run(this, from, Math.min((long) ints[i] + lanes, end));
      }
    }
  }

  private void runGroups(long first, long end, Triple groups, Edges edges) {
    inputs[Inputs.POSITION] = first % groups.x();
    inputs[Inputs.POSITION + 1] = first / groups.x() % groups.y();
    inputs[Inputs.POSITION + 2] = first / groups.x() / groups.y();
    for (long group = first; group < end; group++) {
      runGroup();
      if (hasDeclined()) {
        ints[LaneProgram.DECLINED] = 0;
        edges.run(this, 0, items);
      }
      for (int d = 0; d < 3 && ++inputs[Inputs.POSITION + d] == groups.get(d); d++) {
        inputs[Inputs.POSITION + d] = 0;
      }
    }
  }

  private boolean hasDeclined() {
    return variant.target.interior() && ints[LaneProgram.DECLINED] != 0;
  }

  /**
   * Runs the first phase, then the one that the first unfinished batch waits for, until none is
   * left.
   */
  private void runGroup() {
    runItems(0, items);
    for (int batch = variant.states; batch < endOfStates; batch++) {
      while (ints[batch] != LaneProgram.FINISHED) {
        if (hasDeclined()) {
          return;
        }
        variant.entry.run(ints[batch], this);
      }
    }
  }

  @Override
  protected RuntimeException fault(RuntimeException cause, Site site, int object, long offset) {
    return new Refusal(variant, site, object, objects[object], offset).explain(cause);
  }

  @Override
  protected int objectAt(long address) {
    return Addresses.objectAt(address, kernel.inputs(), inputs);
  }

  @Override
  protected void print(LaneOp.Print format, Object[] components) {
    Objects.requireNonNull(launch).print(Printf.format(format.format(), components));
  }

  @Override
  protected void poll() {
    if (Objects.requireNonNull(launch).hasFailed()) {
      throw new CancellationException();
    }
  }
}
