package dev.clove.driver;

import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.clove.DeviceException;
import dev.clove.Parameter;
import dev.clove.Range;
import dev.clove.backend.Binding;
import dev.clove.backend.Binding.Region;
import dev.clove.backend.Work;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns work into calls on one command queue. It reuses its native memory, so one thread at a time
 * may use it.
 */
final class Encoder {
  private static final int MAX_PATTERN_BYTES = 128;

  private final Context context;
  private final OpenCl cl;
  private final MemorySegment queue;
  private final Arena arena = Arena.ofAuto();
  private final MemorySegment event = arena.allocate(ADDRESS);
  private final MemorySegment globalOffset = arena.allocate(JAVA_LONG, 3);
  private final MemorySegment globalSize = arena.allocate(JAVA_LONG, 3);
  private final MemorySegment localSize = arena.allocate(JAVA_LONG, 3);
  private final List<MemorySegment> temporaries = new ArrayList<>();
  private final List<MemorySegment> events = new ArrayList<>();
  private MemorySegment value = arena.allocate(MAX_PATTERN_BYTES, MAX_PATTERN_BYTES);

  Encoder(Context context, MemorySegment queue) {
    this.context = context;
    this.cl = context.cl;
    this.queue = queue;
  }

  /**
   * Enqueues work, and gives the events of its steps, of which there is at least one.
   *
   * @param waitList the events of a {@link Work.Wait}
   */
  List<MemorySegment> encode(Work work, List<MemorySegment> waitList) {
    try {
      switch (work) {
        case Work.Launch launch -> launch(launch);
        case Work.Copy copy when copy.source().bytes() > 0 -> copy(copy.source(), copy.target());
        case Work.Fill fill when fill.target().bytes() > 0 -> fill(fill.target(), fill.pattern());
        case Work.Wait _, Work.Copy _, Work.Fill _ -> barrier(waitList);
      }
      return List.copyOf(events);
    } catch (RuntimeException refused) {
      // No command will stand for the steps that did get in, so they must end before memory is
      // freed.
      if (!events.isEmpty()) {
        cl.attempt(Call.FINISH, queue);
        events.forEach(step -> cl.release(Call.RELEASE_EVENT, step));
      }
      throw refused;
    } finally {
      events.clear();
      while (!temporaries.isEmpty()) {
        cl.release(Call.RELEASE_MEMORY, temporaries.removeLast());
      }
    }
  }

  /** Enqueues a step, given its arguments between the queue and the wait list. */
  private void step(Call call, Object... arguments) {
    cl.call(call, OpenCl.append(OpenCl.append(new Object[] {queue}, arguments), 0, NULL, event));
    events.add(event.get(ADDRESS, 0));
  }

  private void barrier(List<MemorySegment> waitList) {
    try (Arena lists = Arena.ofConfined()) {
      long[] addresses = waitList.stream().mapToLong(MemorySegment::address).toArray();
      MemorySegment list = addresses.length == 0 ? NULL : lists.allocateFrom(JAVA_LONG, addresses);
      cl.call(Call.BARRIER, queue, addresses.length, list, event);
      events.add(event.get(ADDRESS, 0));
    }
  }

  private void launch(Work.Launch launch) {
    var kernel = (DriverKernel) launch.kernel();
    Binding[] arguments = launch.arguments();
    for (Binding argument : arguments) {
      exchange(Call.WRITE_BUFFER, argument);
    }
    kernel.arguments().lock();
    try {
      for (int index = 0; index < arguments.length; index++) {
        setArgument(kernel, index, arguments[index]);
      }
      enqueue(kernel, launch.range());
    } finally {
      kernel.arguments().unlock();
      Reference.reachabilityFence(kernel);
    }
    for (int index = 0; index < arguments.length; index++) {
      if (isWritable(kernel.signature().parameters().get(index))) {
        exchange(Call.READ_BUFFER, arguments[index]);
      }
    }
  }

  private static boolean isWritable(Parameter parameter) {
    return (parameter instanceof Parameter.OfPointer pointer && !pointer.readOnly())
        || (parameter instanceof Parameter.OfImage image && image.writable());
  }

  private void setArgument(DriverKernel kernel, int index, Binding argument) {
    long size =
        switch (argument) {
          case Binding.Bytes(byte[] content) -> put(content, 0, content.length);
          case Binding.LocalBytes(long bytes) -> bytes;
          case Binding.Null _ -> put(NULL);
          case Binding.Sampling sampling -> put(context.sampler(sampling.sampler()));
          case Region region -> put(buffer(region).argument(region, temporaries));
          case Binding.Pixels pixels ->
              put(
                  pixels.region().memory() instanceof DriverImage image
                      ? image.handle()
                      : buffer(pixels.region()).argument(pixels, temporaries));
        };
    MemorySegment content = argument instanceof Binding.LocalBytes ? NULL : value;
    int status = cl.attempt(Call.SET_ARGUMENT, kernel.handle(), index, size, content);
    if (status != Status.SUCCESS) {
      Parameter parameter = kernel.signature().parameters().get(index);
      throw new IllegalArgumentException(
          "kernel '%s', parameter '%s' (%s): the driver refuses %s (%s)"
              .formatted(
                  kernel.signature().name(),
                  parameter.name(),
                  parameter.spelling(),
                  status == Status.INVALID_ARG_SIZE ? size + " bytes" : "the argument",
                  Status.name(status)));
    }
  }

  private long put(MemorySegment handle) {
    value.set(ADDRESS, 0, handle);
    return ADDRESS.byteSize();
  }

  private long put(byte[] content, int start, int length) {
    if (length > value.byteSize()) {
      value = arena.allocate(2L * length, MAX_PATTERN_BYTES);
    }
    MemorySegment.copy(content, start, value, JAVA_BYTE, 0, length);
    return length;
  }

  private void enqueue(DriverKernel kernel, Range range) {
    boolean shifted = false;
    for (int dimension = 0; dimension < range.dimensions(); dimension++) {
      globalSize.setAtIndex(JAVA_LONG, dimension, range.global(dimension));
      localSize.setAtIndex(JAVA_LONG, dimension, range.local(dimension).orElse(0));
      globalOffset.setAtIndex(JAVA_LONG, dimension, range.offset(dimension));
      shifted |= range.offset(dimension) != 0;
    }
    int status =
        cl.attempt(
            Call.LAUNCH,
            queue,
            kernel.handle(),
            range.dimensions(),
            shifted ? globalOffset : NULL,
            globalSize,
            range.local(0).isPresent() ? localSize : NULL,
            0,
            NULL,
            event);
    if (status != Status.SUCCESS) {
      throw refusal(kernel, range, status);
    }
    events.add(event.get(ADDRESS, 0));
  }

  private static RuntimeException refusal(DriverKernel kernel, Range range, int status) {
    String message =
        "the driver refuses kernel '%s' over %s (%s)"
            .formatted(kernel.signature().name(), range, Status.name(status));
    String groups = "; it promises groups of up to " + kernel.maxGroupSize() + " work-items";
    return switch (status) {
      case Status.INVALID_WORK_GROUP_SIZE -> new IllegalArgumentException(message + groups);
      case Status.INVALID_WORK_ITEM_SIZE,
          Status.INVALID_GLOBAL_OFFSET,
          Status.INVALID_GLOBAL_WORK_SIZE ->
          new IllegalArgumentException(message);
      case Status.OUT_OF_RESOURCES ->
          new DeviceException(
              message
                  + ": it needs too many registers or too much local memory,"
                  + " or an earlier kernel crashed"
                  + groups);
      default -> new DeviceException(message);
    };
  }

  private void copy(Region source, Region target) {
    long bytes = source.bytes();
    exchange(Call.WRITE_BUFFER, source);
    if (source.memory() instanceof DriverImage image) {
      step(
          Call.COPY_IMAGE_TO_BUFFER,
          image.handle(),
          buffer(target).handle(),
          image.origin(),
          image.extent(),
          target.offset());
    } else if (target.memory() instanceof DriverImage image) {
      step(
          Call.COPY_BUFFER_TO_IMAGE,
          buffer(source).handle(),
          image.handle(),
          source.offset(),
          image.origin(),
          image.extent());
    } else if (source.memory() == target.memory()
        && Math.abs(source.offset() - target.offset()) < bytes) {
      MemorySegment spare = context.newBuffer(bytes);
      temporaries.add(spare);
      step(Call.COPY_BUFFER, buffer(source).handle(), spare, source.offset(), 0L, bytes);
      step(Call.COPY_BUFFER, spare, buffer(target).handle(), 0L, target.offset(), bytes);
    } else {
      step(
          Call.COPY_BUFFER,
          buffer(source).handle(),
          buffer(target).handle(),
          source.offset(),
          target.offset(),
          bytes);
    }
    exchange(Call.READ_BUFFER, target);
  }

  /**
   * OpenCL fills with patterns of up to 128 bytes whose size is a power of two and divides the
   * offset. Any other is put down once, in such pieces, and then doubled by copies.
   */
  private void fill(Region target, byte[] pattern) {
    MemorySegment handle = buffer(target).handle();
    long start = target.offset();
    int piece = (int) Long.lowestOneBit(start | pattern.length | MAX_PATTERN_BYTES);
    long reach = DriverBuffer.MAX_FILL_ELEMENTS * piece - start;
    long done = pattern.length;
    if (reach < pattern.length) {
      try (Arena arena = Arena.ofConfined()) {
        step(
            Call.WRITE_BUFFER,
            handle,
            Context.BLOCKING,
            start,
            done,
            arena.allocateFrom(JAVA_BYTE, pattern));
      }
    } else if (piece == pattern.length) {
      done = Math.min(target.bytes(), reach);
      for (long at = 0; at < done; at += DriverBuffer.MAX_FILL_BYTES) {
        long bytes = Math.min(DriverBuffer.MAX_FILL_BYTES, done - at);
        step(Call.FILL_BUFFER, handle, value, put(pattern, 0, piece), start + at, bytes);
      }
    } else {
      for (int at = 0; at < pattern.length; at += piece) {
        long size = put(pattern, at, piece);
        step(Call.FILL_BUFFER, handle, value, size, start + at, size);
      }
    }
    for (; done < target.bytes(); done *= 2) {
      step(
          Call.COPY_BUFFER,
          handle,
          handle,
          start,
          start + done,
          Math.min(done, target.bytes() - done));
    }
    exchange(Call.READ_BUFFER, target);
  }

  /** Brings in or sends back the caller's memory, if an argument is a part of some. */
  private void exchange(Call direction, Binding argument) {
    Binding bytes = argument instanceof Binding.Pixels pixels ? pixels.region() : argument;
    if (bytes instanceof Region(DriverBuffer buffer, long offset, long size) && size > 0) {
      MemorySegment host = buffer.host();
      if (host != null) {
        if (direction == Call.WRITE_BUFFER && !DriverBuffer.worksInPlace(context, host)) {
          // A driver may take its copy during the call, when earlier results are still on their
          // way.
          cl.attempt(Call.FINISH, queue);
        }
        step(direction, buffer.handle(), Context.NOT_BLOCKING, offset, size, host.asSlice(offset));
      }
    }
  }

  private static DriverBuffer buffer(Region region) {
    return (DriverBuffer) region.memory();
  }
}
