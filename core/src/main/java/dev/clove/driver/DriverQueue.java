package dev.clove.driver;

import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.clove.DeviceException;
import dev.clove.Event;
import dev.clove.backend.Command;
import dev.clove.backend.Failure;
import dev.clove.backend.Failures;
import dev.clove.backend.Submitter;
import dev.clove.backend.Work;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An in-order command queue with profiling. Submitting only enqueues. Whoever waits retires the
 * commands up to its own: it takes their status and times, and releases their events.
 */
final class DriverQueue implements Submitter {
  private static final int CL_EVENT_COMMAND_EXECUTION_STATUS = 0x11D3;
  private static final int CL_PROFILING_COMMAND_QUEUED = 0x1280;
  private static final int CL_PROFILING_COMMAND_START = 0x1282;
  private static final int CL_PROFILING_COMMAND_END = 0x1283;
  private static final int CL_COMPLETE = 0;

  private final OpenCl cl;
  private final MemorySegment handle;
  private final Encoder encoder;
  private final Failures failures = new Failures();
  private final ArrayDeque<DriverCommand> inFlight = new ArrayDeque<>();
  private final MemorySegment answer = Arena.ofAuto().allocate(JAVA_LONG);

  DriverQueue(Context context) {
    this.cl = context.cl;
    this.handle = context.newQueue();
    this.encoder = new Encoder(context, handle);
  }

  @Override
  public Command submit(Work work) {
    Failure blocking = failures.blocking();
    if (blocking != null) {
      failures.dropped(blocking, Thread.currentThread());
      return neverRun(work, blocking.dropping(work.noun()));
    }
    return work instanceof Work.Wait wait ? submitWait(wait) : enqueue(work, List.of());
  }

  private Command submitWait(Work.Wait wait) {
    var waitList = new ArrayList<MemorySegment>();
    try {
      for (Command command : wait.commands()) {
        var other = (DriverCommand) command;
        other.queue().lend(other).ifPresent(waitList::add);
        Failure failure = other.isRetired() ? other.failure() : null;
        if (failure != null) {
          Failure own = failure.inherited();
          failures.failed(own, Thread.currentThread());
          return neverRun(wait, own);
        }
      }
      return enqueue(wait, waitList);
    } finally {
      waitList.forEach(event -> cl.release(Call.RELEASE_EVENT, event));
    }
  }

  private Command enqueue(Work work, List<MemorySegment> waitList) {
    var command = new DriverCommand(this, work, encoder.encode(work, waitList));
    synchronized (this) {
      inFlight.addLast(command);
    }
    return command;
  }

  /** A command that has failed already. Those before it end first, as the order demands. */
  private Command neverRun(Work work, Failure failure) {
    DriverCommand previous;
    synchronized (this) {
      previous = inFlight.peekLast();
    }
    if (previous != null) {
      previous.await();
    }
    var command = new DriverCommand(this, work, List.of());
    command.retire(failure, null);
    return command;
  }

  /** The event for another queue to wait on, which is allowed only after a flush. */
  private synchronized Optional<MemorySegment> lend(DriverCommand command) {
    if (!command.isRetired()) {
      cl.attempt(Call.FLUSH, handle);
    }
    return retain(command);
  }

  /**
   * A reference to the event that ends a command, for the caller to release, unless it is retired.
   */
  private synchronized Optional<MemorySegment> retain(DriverCommand command) {
    if (command.isRetired()) {
      return Optional.empty();
    }
    MemorySegment event = command.pending().events().getLast();
    cl.attempt(Call.RETAIN_EVENT, event);
    return Optional.of(event);
  }

  void await(DriverCommand command) {
    retain(command)
        .ifPresent(
            event -> {
              int status = waitFor(event);
              cl.release(Call.RELEASE_EVENT, event);
              retireThrough(command, status);
            });
  }

  synchronized boolean poll(DriverCommand command) {
    if (!command.isRetired()) {
      cl.attempt(Call.FLUSH, handle);
      if (status(command.pending().events().getLast()) <= CL_COMPLETE) {
        retireThrough(command, Status.SUCCESS);
      }
    }
    return command.isRetired();
  }

  private int waitFor(MemorySegment event) {
    try (Arena arena = Arena.ofConfined()) {
      return cl.attempt(Call.WAIT_FOR_EVENTS, 1, arena.allocateFrom(ADDRESS, event));
    }
  }

  /** {@code waitStatus} counts against the command if no event owns up to a failure. */
  private synchronized void retireThrough(DriverCommand last, int waitStatus) {
    while (!last.isRetired()) {
      DriverCommand command = inFlight.removeFirst();
      DriverCommand.Pending pending = command.pending();
      int status = outcome(pending.events());
      Failure failure =
          failure(pending, status == CL_COMPLETE && command == last ? waitStatus : status);
      command.retire(failure, failure == null ? timing(pending.events()) : null);
      for (MemorySegment event : pending.events()) {
        cl.release(Call.RELEASE_EVENT, event);
      }
    }
  }

  /** The first error among events that have ended, or are about to say so. */
  private int outcome(List<MemorySegment> events) {
    int outcome = CL_COMPLETE;
    for (MemorySegment event : events) {
      int status = status(event);
      int ended = status > CL_COMPLETE ? waitFor(event) : status;
      outcome = outcome == CL_COMPLETE ? ended : outcome;
    }
    return outcome;
  }

  private @Nullable Failure failure(DriverCommand.Pending pending, int status) {
    String noun = pending.work().noun();
    Failure blocking = status == CL_COMPLETE ? null : failures.blocking();
    if (blocking != null) {
      failures.dropped(blocking, pending.submitter());
      return blocking.dropping(noun);
    }
    if (status == CL_COMPLETE) {
      return null;
    }
    String message =
        noun
            + " failed on the device with "
            + Status.name(status)
            + "; the cpu device can tell whether a kernel reaches outside a buffer";
    var failure = new Failure(() -> new DeviceException(message));
    failures.failed(failure, pending.submitter());
    return failure;
  }

  /** Positive until the event has ended, and negative if it or the question failed. */
  private int status(MemorySegment event) {
    int status =
        cl.attempt(Call.GET_EVENT_INFO, event, CL_EVENT_COMMAND_EXECUTION_STATUS, 4L, answer, NULL);
    return status == Status.SUCCESS ? answer.get(JAVA_INT, 0) : status;
  }

  private Event.Timing timing(List<MemorySegment> events) {
    return new Event.Timing(
        time(events.getFirst(), CL_PROFILING_COMMAND_QUEUED),
        time(events.getFirst(), CL_PROFILING_COMMAND_START),
        time(events.getLast(), CL_PROFILING_COMMAND_END));
  }

  /** 0 where the driver keeps no times, as some do for barriers. */
  private long time(MemorySegment event, int moment) {
    int status = cl.attempt(Call.GET_PROFILING_INFO, event, moment, 8L, answer, NULL);
    return status == Status.SUCCESS ? answer.get(JAVA_LONG, 0) : 0;
  }

  @Override
  public Failures failures() {
    return failures;
  }

  @Override
  public void close() {
    cl.release(Call.RELEASE_QUEUE, handle);
  }
}
