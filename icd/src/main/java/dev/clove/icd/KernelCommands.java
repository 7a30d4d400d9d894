package dev.clove.icd;

import static dev.clove.icd.Refusal.require;

import dev.clove.Range;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The commands that run kernels. */
final class KernelCommands {
  private KernelCommands() {}

  static void launch(Call call) {
    ClQueue queue = call.queue();
    ClKernel kernel = call.kernel();
    kernel.requireIn(queue.context());
    int dimensions = call.integer();
    require(dimensions >= 1 && dimensions <= 3, Cl.INVALID_WORK_DIMENSION);
    long offsets = call.word();
    long globals = call.word();
    long locals = call.word();
    require(globals != 0, Cl.INVALID_GLOBAL_WORK_SIZE);
    Range range;
    try {
      range = Range.of(Native.words(globals, dimensions));
    } catch (IllegalArgumentException emptyOrTooLarge) {
      throw new Refusal(Cl.INVALID_GLOBAL_WORK_SIZE);
    }
    if (offsets != 0) {
      long[] offset = Native.words(offsets, dimensions);
      for (int dimension = 0; dimension < dimensions; dimension++) {
        require(
            Long.compareUnsigned(offset[dimension], ~range.global(dimension)) <= 0,
            Cl.INVALID_GLOBAL_OFFSET);
      }
      range = range.withOffset(offset);
    }
    if (locals != 0) {
      range = grouped(range, Native.words(locals, dimensions), kernel.core.maxGroupSize());
    }
    enqueue(call, queue, kernel, range, Cl.COMMAND_NDRANGE_KERNEL);
  }

  static void task(Call call) {
    enqueue(call, call.queue(), call.kernel(), Range.of(1).withLocal(1), Cl.COMMAND_TASK);
  }

  private static Range grouped(Range range, long[] local, long most) {
    long items = 1;
    for (int dimension = 0; dimension < local.length; dimension++) {
      long size = local[dimension];
      require(size >= 0 && size <= most, Cl.INVALID_WORK_ITEM_SIZE);
      require(size > 0 && range.global(dimension) % size == 0, Cl.INVALID_WORK_GROUP_SIZE);
      items *= size;
    }
    require(items <= most, Cl.INVALID_WORK_GROUP_SIZE);
    return range.withLocal(local);
  }

  private static void enqueue(Call call, ClQueue queue, ClKernel kernel, Range range, int type) {
    List<Integer> required = kernel.core.requiredLocalSize();
    long items = 1;
    for (int dimension = 0; dimension < required.size(); dimension++) {
      long size = required.get(dimension);
      items *= size;
      require(
          range.local(dimension).orElse(size) == size
              && range.global(dimension) % size == 0
              && items <= kernel.core.maxGroupSize(),
          Cl.INVALID_WORK_GROUP_SIZE);
    }
    List<ClKernel.Argument> arguments = kernel.arguments();
    require(
        kernel.localBytes() <= kernel.core.device().info().maxLocalBytes(), Cl.OUT_OF_RESOURCES);
    var uses = new ArrayList<Counted>(List.of(kernel));
    @Nullable Object[] values = new @Nullable Object[arguments.size()];
    for (int index = 0; index < values.length; index++) {
      values[index] = arguments.get(index).value();
      ClMemory memory = arguments.get(index).memory();
      if (memory != null) {
        uses.add(memory);
      }
    }
    queue.enqueue(
        call, new Command(type, uses, () -> queue.run(kernel.core, range, values)), false);
  }
}
