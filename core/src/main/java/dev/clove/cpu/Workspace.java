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
import java.lang.foreign.Arena;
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
    own = new MemorySegment[objects.length];
    Arrays.fill(own, MemorySegment.NULL);
  }

  void begin(Binding binding, Launch current) {
    launch = current;
    System.arraycopy(binding.inputs(), 0, inputs, 0, binding.inputs().length);
    for (int i = 0; i < objects.length; i++) {
      objects[i] =
          switch (kernel.objects().get(i)) {
            case MemoryObject.Declared(Variable v) when v.space() == Space.PRIVATE ->
                own(i, kernel.privateLayout().bytes(i, v, items));
            case MemoryObject.Declared(Variable v) when v.space() == Space.LOCAL ->
                own(i, v.bytes());
            case MemoryObject.Passed passed ->
                switch (binding.arguments().get(passed.index())) {
                  case Argument.Local(long bytes) -> own(i, bytes);
                  case Argument.Bytes(MemorySegment struct) ->
                      own(i, struct.byteSize()).copyFrom(struct);
                  default -> binding.shared()[i];
                };
            default -> binding.shared()[i];
          };
      inputs[kernel.inputs().index(Inputs.Property.BYTES, i)] = objects[i].byteSize();
    }
  }

  private MemorySegment own(int object, long bytes) {
    if (own[object].byteSize() < bytes) {
      own[object] = Arena.ofAuto().allocate(bytes, ObjectTable.ALIGNMENT);
    }
    return own[object].byteSize() == bytes ? own[object] : own[object].asSlice(0, bytes);
  }

  /** Lets go of the launch's buffers. */
  void end() {
    launch = null;
    Arrays.fill(objects, MemorySegment.NULL);
  }

  boolean hasRun(int routine) {
    return hasRun[routine];
  }

  /** Runs the batches of {@code lanes} from {@code first} to {@code end}, counted row by row. */
  void runBatches(long first, long end, Triple global, int lanes) {
    int along = variant.target.dimension();
    int inner = along == 0 ? 1 : 0;
    int outer = along == 2 ? 1 : 2;
    long perRow = Math.ceilDiv(global.get(along), lanes);
    long row = first / perRow;
    long column = first % perRow;
    inputs[Inputs.POSITION + inner] = row % global.get(inner);
    inputs[Inputs.POSITION + outer] = row / global.get(inner);
    for (long left = end - first; left > 0; column = 0) {
      long count = Math.min(left, perRow - column);
      inputs[Inputs.FIRST] = column * lanes;
      inputs[Inputs.END] = Math.min((column + count) * lanes, global.get(along));
      variant.entry.run(0, this);
      left -= count;
      if (++inputs[Inputs.POSITION + inner] == global.get(inner)) {
        inputs[Inputs.POSITION + inner] = 0;
        inputs[Inputs.POSITION + outer]++;
      }
    }
  }

  /** Runs the work-groups from {@code first} to {@code end}, out of {@code groups}. */
  void runGroups(long first, long end, Triple groups) {
    inputs[Inputs.FIRST] = 0;
    inputs[Inputs.END] = items;
    for (long group = first; group < end; group++) {
      inputs[Inputs.POSITION] = group % groups.x();
      inputs[Inputs.POSITION + 1] = group / groups.x() % groups.y();
      inputs[Inputs.POSITION + 2] = group / groups.x() / groups.y();
      if (variant.hasBarriers) {
        runPhases();
      } else {
        variant.entry.run(0, this);
      }
    }
  }

  /** Runs the phase that the first unfinished batch waits for, until none is left. */
  private void runPhases() {
    int end = variant.states + items / variant.target.batch().lanes();
    Arrays.fill(ints, variant.states, end, 0);
    for (int batch = variant.states; batch < end; batch++) {
      while (ints[batch] != LaneProgram.FINISHED) {
        variant.entry.run(ints[batch], this);
      }
    }
  }

  @Override
  protected RuntimeException fault(RuntimeException cause, Site site, int object, long offset) {
    String access = (site.writes() ? "writes " : "reads ") + variant.objects.name(object);
    String problem =
        switch (cause) {
          case IndexOutOfBoundsException _ when object == 0 -> access;
          case IndexOutOfBoundsException _ -> access + outside(object, offset, site.bytes());
          case IllegalStateException _ -> access + ", whose memory was freed";
          default ->
              site.writes() && objects[object].isReadOnly()
                  ? access + ", which is read-only"
                  : access + " atomically at byte " + offset + ", which is not aligned";
        };
    return new Fault(kernel.signature().name(), site.position(), problem);
  }

  /** A wide access fails as a whole, so this finds the first of its elements that lies outside. */
  private String outside(int object, long offset, int stride) {
    long bytes = objects[object].byteSize();
    long place =
        offset < 0 || offset >= bytes ? offset : offset + (bytes - offset) / stride * stride;
    if (kernel.objects().get(object) instanceof MemoryObject.Declared(Variable variable)
        && variable.space() == Space.PRIVATE) {
      place = kernel.privateLayout().offset(object, place, items);
      bytes = variable.bytes();
    }
    long element = variant.objects.elementBytes(object);
    long index = Math.floorDiv(place >= 0 && place < bytes ? bytes : place, element);
    boolean isNull = objects[object].address() == 0;
    return " at index "
        + index
        + ", but it "
        + (isNull ? "is null" : "has " + count(bytes / element));
  }

  private static String count(long elements) {
    return elements + (elements == 1 ? " element" : " elements");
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
