package dev.clove;

import dev.clove.backend.Binding;
import dev.clove.backend.Binding.Region;
import dev.clove.backend.Command;
import dev.clove.backend.Failure;
import dev.clove.backend.Submitter;
import dev.clove.backend.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Commands that run in order, while the caller goes on. Queues run independently of each other,
 * except where {@link #after} ties them.
 *
 * <p>A failed command throws from its event, and once from the next read, finish or close. The
 * commands queued between the failure and the first of those throws are dropped.
 */
public final class CommandQueue implements AutoCloseable {
  /** A caller runs ahead of the device by at most twice this many commands. */
  private static final int CHECKPOINT_INTERVAL = 1024;

  private final Device device;
  private final Submitter submitter;
  private final ReentrantLock submitting = new ReentrantLock();
  private final ReentrantLock closing = new ReentrantLock();
  private final ReentrantLock scratchLock = new ReentrantLock();
  private boolean closed;
  private volatile boolean shutDown;
  private volatile @Nullable Command last;
  private @Nullable Command checkpoint;
  private long submitted;
  private @Nullable Buffer scratch;

  CommandQueue(Device device, Submitter submitter) {
    this.device = device;
    this.submitter = submitter;
  }

  /** The device that runs these commands. */
  public Device device() {
    return device;
  }

  /** Launches a kernel in this queue, with arguments as {@link Kernel#launch} takes them. */
  public Event launch(Kernel kernel, Range range, @Nullable Object... arguments) {
    if (kernel.device() != device) {
      throw new IllegalArgumentException(
          "kernel '" + kernel.name() + "' was compiled for another device");
    }
    @Nullable Object[] given = Arguments.orOneNull(arguments);
    Binding[] bindings = Arguments.bind(kernel, given);
    var used = new ArrayList<Allocation>(given.length);
    for (Object argument : given) {
      if (argument instanceof Buffer buffer) {
        used.add(buffer.allocation());
      } else if (argument instanceof Image image) {
        used.add(image.allocation());
      }
    }
    return submit(new Work.Launch(kernel.executable(), kernel.fit(range), bindings), used);
  }

  /**
   * Sets every element of a buffer to a value.
   *
   * @param value as a kernel would take one of the buffer's type; one number fills every component
   *     of a vector
   */
  public Event fill(Buffer target, Object value) {
    DataType type =
        value instanceof Number && target.type() instanceof DataType.Vector vector
            ? vector.scalar()
            : target.type();
    return submit(
        new Work.Fill(target.region(), Values.encode(type, value)), List.of(target.allocation()));
  }

  /** Copies a buffer to one of the same size and the same scalars. They may overlap. */
  public Event copy(Buffer source, Buffer target) {
    if (!Values.interchangeable(source.type(), target.type())) {
      throw new IllegalArgumentException(
          "cannot copy " + source + " to " + target + "; as(...) views bytes as another type");
    }
    return copy(source.region(), source.allocation(), target.region(), target.allocation());
  }

  /** Copies a buffer to the pixels of an image of the same size. */
  public Event copy(Buffer source, Image target) {
    return copy(
        source.region(), source.allocation(), target.pixels().region(), target.allocation());
  }

  /** Copies the pixels of an image to a buffer of the same size. */
  public Event copy(Image source, Buffer target) {
    return copy(
        source.pixels().region(), source.allocation(), target.region(), target.allocation());
  }

  private Event copy(Region source, Allocation from, Region target, Allocation to) {
    if (source.bytes() != target.bytes()) {
      throw new IllegalArgumentException(
          "cannot copy " + source.bytes() + " bytes to a place for " + target.bytes());
    }
    return submit(new Work.Copy(source, target), List.of(from, to));
  }

  /**
   * Makes the commands queued from now on wait for these events of the same device. If one of those
   * fails, so does this queue.
   *
   * @return this queue, as in {@code queue.after(upload).launch(...)}
   */
  public CommandQueue after(Event... events) {
    var commands = new ArrayList<Command>(events.length);
    for (Event event : events) {
      if (event.device() != device) {
        throw new IllegalArgumentException("the event belongs to another device");
      }
      commands.add(event.command());
    }
    submit(new Work.Wait(commands), List.of());
    return this;
  }

  private Event submit(Work work, List<Allocation> used) {
    int entered = 0;
    Command command;
    Command overdue = null;
    submitting.lock();
    try {
      checkOpen();
      for (; entered < used.size(); entered++) {
        used.get(entered).checkOwner(device);
        used.get(entered).enter();
      }
      command = submitter.submit(work);
      last = command;
      for (Allocation allocation : used) {
        allocation.usedBy(this, command);
      }
      if (++submitted % CHECKPOINT_INTERVAL == 0) {
        overdue = checkpoint;
        checkpoint = command;
      }
    } finally {
      while (entered > 0) {
        used.get(--entered).leave();
      }
      submitting.unlock();
    }
    if (overdue != null) {
      overdue.await();
    }
    return new Event(device, command);
  }

  private void checkOpen() {
    device.checkOpen();
    if (closed) {
      throw new IllegalStateException("the queue is closed");
    }
  }

  /**
   * Waits for every command in this queue.
   *
   * @throws CloveException if one of them failed
   */
  public void finish() {
    if (shutDown) {
      checkOpen();
    }
    finishAll(List.of(this));
  }

  /**
   * Cancels every command now in this queue, as {@link Event#cancel} does. It also ends another
   * thread's wait in {@link #close}.
   *
   * @return whether any was cancelled
   */
  public boolean cancel() {
    return submitter.cancel();
  }

  /**
   * Waits as {@link #finish} does, then frees the queue. The default queue only finishes: it lasts
   * as long as its device.
   */
  @Override
  public void close() {
    if (this != device.queue()) {
      shutDown();
    }
    finishAll(List.of(this));
  }

  static void finishAll(List<CommandQueue> queues) {
    queues.forEach(CommandQueue::drain);
    reportFailures(queues);
  }

  /** Throws the first failure that these queues have yet to report, with the others suppressed. */
  static void reportFailures(List<CommandQueue> queues) {
    CloveException first = null;
    for (CommandQueue queue : queues) {
      Failure failure = queue.submitter.failures().take();
      if (failure != null && first == null) {
        first = failure.show();
      } else if (failure != null && first != null) {
        first.addSuppressed(failure.show());
      }
    }
    if (first != null) {
      throw first;
    }
  }

  void drain() {
    Command command = last;
    if (command != null) {
      command.await();
    }
  }

  void shutDown() {
    closing.lock();
    try {
      if (refuseCommands()) {
        drain();
        submitter.close();
        shutDown = true;
        device.forget(this);
        releaseScratch();
      }
    } finally {
      closing.unlock();
    }
  }

  private boolean refuseCommands() {
    submitting.lock();
    try {
      boolean first = !closed;
      closed = true;
      return first;
    } finally {
      submitting.unlock();
    }
  }

  boolean isShutDown() {
    return shutDown;
  }

  /** Lends untyped memory to one caller at a time, for commands that it puts in this queue. */
  <T> T withScratch(long bytes, Function<Buffer, T> commands) {
    scratchLock.lock();
    try {
      if (scratch == null || scratch.bytes() < bytes) {
        releaseScratch();
        scratch = device.buffer(DataType.Opaque.VOID, bytes);
      }
      return commands.apply(scratch);
    } finally {
      scratchLock.unlock();
    }
  }

  private void releaseScratch() {
    scratchLock.lock();
    try {
      if (scratch != null) {
        scratch.close();
        scratch = null;
      }
    } finally {
      scratchLock.unlock();
    }
  }

  @Override
  public String toString() {
    return (this == device.queue() ? "the default queue of " : "a queue of ") + device;
  }
}
