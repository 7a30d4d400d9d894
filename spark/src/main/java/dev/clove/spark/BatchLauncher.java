package dev.clove.spark;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.clove.Buffer;
import dev.clove.DataType;
import dev.clove.Kernel;
import dev.clove.Local;
import dev.clove.Program;
import dev.clove.Scalar;
import dev.clove.TranslationUnit;
import dev.clove.spark.internal.TaskDevice;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/** Runs a kernel over the lanes of one batch after another, in buffers that it reuses. */
final class BatchLauncher implements AutoCloseable {
  private final Batches.Plan plan;
  private final TaskDevice task = TaskDevice.shared();
  private final Kernel kernel;

  // These are by the position of the argument.
  private final Map<Integer, Lane> lanes = new HashMap<>();
  private final Map<Integer, Lane.Starts> families = new HashMap<>();
  private final Map<Integer, Buffer> buffers = new HashMap<>();

  BatchLauncher(Batches.Plan plan) {
    this.plan = plan;
    kernel =
        task.kept(
                Program.class,
                ByteBuffer.wrap(plan.unit()),
                device -> device.link(List.of(TranslationUnit.fromBytes(plan.unit()))))
            .kernel(plan.kernel());
    for (int position = 0; position < plan.slots().size(); position++) {
      if (plan.slots().get(position) instanceof Slot.Data data) {
        int family = data.shape() instanceof Slot.Ragged ragged ? ragged.family() : -1;
        lanes.put(position, new Lane(data, starts(family)));
      }
    }
    TaskContext.get().addTaskCompletionListener((TaskCompletionListener) _ -> close());
  }

  int batchSize() {
    return plan.launches().rowsOn(task.device().info());
  }

  /** In the order of the arguments. */
  List<Lane> lanes() {
    return lanes.keySet().stream().sorted().map(this::lane).toList();
  }

  void startBatch() {
    task.checkAlive();
    families.values().forEach(Lane.Starts::clear);
  }

  /** Launches over the rows that the lanes hold, and leaves the results in theirs. */
  void run(int rows) {
    int padded = plan.launches().padded(rows);
    List<@Nullable Object> arguments = new ArrayList<>();
    for (Slot slot : plan.slots()) {
      arguments.add(argument(slot, arguments.size(), rows, padded));
    }
    task.queue().launch(kernel, plan.launches().range(rows), arguments.toArray()).await();
    lanes.forEach(
        (position, lane) -> {
          if (lane.slot.result() != null) {
            buffer(position, lane.offset(rows)).read(lane.memory(rows, rows));
          }
        });
  }

  private @Nullable Object argument(Slot slot, int position, int rows, int padded) {
    return switch (slot) {
      case Slot.Value value -> MemorySegment.ofArray(value.bytes());
      case Slot.NullPointer _ -> null;
      case Slot.RowCount _ -> rows;
      case Slot.LocalMemory(long bytes) -> Local.ofBytes(bytes);
      case Slot.Table table ->
          buffers.containsKey(position) && !table.writable()
              ? buffer(position, table.bytes().value().length)
              : upload(position, MemorySegment.ofArray(table.bytes().value()));
      case Slot.Offsets offsets -> upload(position, offsets(offsets, padded));
      case Slot.Data data when data.input() != null ->
          upload(position, lane(position).memory(rows, padded));
      case Slot.Data _ -> {
        Buffer result = buffer(position, lane(position).offset(padded));
        task.queue().fill(result.as(Scalar.CHAR), 0);
        yield result;
      }
    };
  }

  private MemorySegment offsets(Slot.Offsets slot, int rows) {
    Lane.Starts starts = starts(slot.family());
    int size = (int) slot.type().bytes();
    MemorySegment memory = MemorySegment.ofArray(new byte[Math.multiplyExact(rows + 1, size)]);
    for (int row = 0; row <= rows; row++) {
      if (size == Integer.BYTES) {
        memory.setAtIndex(JAVA_INT_UNALIGNED, row, starts.of(row));
      } else {
        memory.setAtIndex(JAVA_LONG_UNALIGNED, row, starts.of(row));
      }
    }
    return memory;
  }

  private Lane lane(int position) {
    return Objects.requireNonNull(lanes.get(position));
  }

  private Lane.Starts starts(int family) {
    return families.computeIfAbsent(family, _ -> new Lane.Starts());
  }

  private Buffer upload(int position, MemorySegment content) {
    Buffer buffer = buffer(position, content.byteSize());
    buffer.write(content);
    return buffer;
  }

  /** Of exactly this size, so that the built-in devices catch an access past the batch. */
  private Buffer buffer(int position, long bytes) {
    Buffer whole = buffers.get(position);
    if (whole == null || whole.bytes() < bytes) {
      if (whole != null) {
        whole.close();
      }
      whole =
          task.device().buffer(DataType.Opaque.VOID, whole == null ? bytes + 1 : bytes + bytes / 4);
      buffers.put(position, whole);
    }
    return whole.slice(0, bytes);
  }

  /** The task holds this until it ends, which may be many partitions later. */
  @Override
  public void close() {
    buffers.values().forEach(Buffer::close);
    buffers.clear();
    lanes.clear();
    families.clear();
  }
}
