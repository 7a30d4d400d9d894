package dev.clove.icd;

import static dev.clove.icd.Refusal.require;

import dev.clove.CloveException;
import dev.clove.CommandQueue;
import dev.clove.Kernel;
import dev.clove.Range;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A command queue. A command becomes ready when the events before it have ended, and ready commands
 * run one at a time: on a pooled thread, or on a caller that would only wait for them.
 */
final class ClQueue extends Counted {
  private final ClContext context;
  private final long properties;
  private final CommandQueue core;

  private final Set<ClEvent> unfinished = new LinkedHashSet<>();
  private final ArrayDeque<Pending> ready = new ArrayDeque<>();
  private boolean running;

  /** What every new command follows: the last command, or out of order the last barrier. */
  private @Nullable ClEvent fence;

  /** A fault that the host has not been told of. Until it is, commands are dropped. */
  private boolean faulted;

  private ClQueue(ClContext context, long properties) {
    super(context.platform, context, Cl.INVALID_COMMAND_QUEUE);
    require((properties & ~ClDevice.QUEUE_PROPERTIES) == 0, Cl.INVALID_VALUE);
    this.context = context;
    this.properties = properties;
    this.core = context.platform.device.core.newQueue();
  }

  static long create(Call call) {
    ClContext context = call.context();
    call.device();
    return new ClQueue(context, call.word()).publish();
  }

  /** This is of OpenCL 2.0, but programs call it without asking for the version. */
  static long createWithProperties(Call call) {
    ClContext context = call.context();
    call.device();
    long list = call.word();
    if (list == 0 || Native.wordAt(list, 0) == 0) {
      return new ClQueue(context, 0).publish();
    }
    require(
        Native.wordAt(list, 0) == Cl.QUEUE_PROPERTIES && Native.wordAt(list, 2) == 0,
        Cl.INVALID_VALUE);
    return new ClQueue(context, Native.wordAt(list, 1)).publish();
  }

  @Override
  ClContext context() {
    return context;
  }

  @Override
  void destroy() {
    core.close();
  }

  boolean profiles() {
    return (properties & Cl.QUEUE_PROFILING_ENABLE) != 0;
  }

  /** Runs a kernel to its end. Only a command of this queue may call this. */
  void run(Kernel kernel, Range range, @Nullable Object[] arguments) {
    core.launch(kernel, range, arguments);
    core.finish();
  }

  /** Reads the wait list and the place for the event, which end every command's arguments. */
  void enqueue(Call call, Command command, boolean blocking) {
    List<ClEvent> waitList = call.events(Cl.INVALID_EVENT_WAIT_LIST);
    submit(command, waitList, call.word(), blocking);
  }

  void marker(long eventOut) {
    require(eventOut != 0, Cl.INVALID_VALUE);
    submit(Command.empty(Cl.COMMAND_MARKER), List.of(), eventOut, false);
  }

  void barrier(List<ClEvent> waitList) {
    submit(Command.empty(Cl.COMMAND_BARRIER), waitList, 0, false);
  }

  void waitForEvents(Call call) {
    long[] handles = call.handles(Cl.INVALID_VALUE);
    require(handles.length > 0, Cl.INVALID_VALUE);
    barrier(call.events(handles, Cl.INVALID_EVENT));
  }

  private void submit(Command command, List<ClEvent> waitList, long eventOut, boolean blocking) {
    waitList.forEach(event -> event.requireIn(context));
    command.uses().forEach(object -> object.requireIn(context));
    var event = new ClEvent(context, this, command.type());
    holdAll(command.uses());
    long handle = event.publish();
    event.hold();
    if (eventOut == 0) {
      event.release();
    }
    Native.putWordIfWanted(eventOut, handle);

    var pending = new Pending(command, event, waitList);
    waitList.forEach(pending::follow);
    place(event, command.type(), waitList.isEmpty()).forEach(pending::follow);
    pending.arrive(blocking);
    if (blocking) {
      int status = event.await();
      if (status < 0 && eventOut != 0) {
        // The host releases no event of a call that failed.
        Native.putWordIfWanted(eventOut, 0);
        event.release();
      }
      require(status == Cl.COMPLETE, status);
    }
  }

  private static void holdAll(List<? extends Counted> objects) {
    for (int held = 0; held < objects.size(); held++) {
      try {
        objects.get(held).hold();
      } catch (Refusal released) {
        objects.subList(0, held).forEach(Counted::letGo);
        throw released;
      }
    }
  }

  /** Gives the event its place, and tells which of this queue's events it follows. */
  private synchronized List<ClEvent> place(ClEvent event, int type, boolean withoutWaitList) {
    boolean inOrder = (properties & Cl.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
    boolean followsAll =
        !inOrder && withoutWaitList && (type == Cl.COMMAND_MARKER || type == Cl.COMMAND_BARRIER);
    List<ClEvent> before =
        followsAll ? List.copyOf(unfinished) : fence == null ? List.of() : List.of(fence);
    if (inOrder || type == Cl.COMMAND_BARRIER) {
      fence = event;
    }
    unfinished.add(event);
    return before;
  }

  void finish() {
    List<ClEvent> events;
    synchronized (this) {
      events = List.copyOf(unfinished);
    }
    events.reversed().forEach(ClEvent::awaitEnd);
    require(!takeFault(), Cl.OUT_OF_RESOURCES);
  }

  /** Whether there was a fault. The host now knows of it, so the queue works again. */
  synchronized boolean takeFault() {
    boolean was = faulted;
    faulted = false;
    return was;
  }

  private synchronized boolean isFaulted() {
    return faulted;
  }

  private void schedule(Pending pending, boolean callerWaits) {
    synchronized (this) {
      if (running || !callerWaits) {
        ready.addLast(pending);
      }
      if (running) {
        return;
      }
      running = true;
    }
    if (callerWaits) {
      pending.execute();
      synchronized (this) {
        running = !ready.isEmpty();
        if (!running) {
          return;
        }
      }
    }
    platform.threads.execute(this::drain);
  }

  private void drain() {
    for (Pending next = takeReady(); next != null; next = takeReady()) {
      next.execute();
    }
  }

  private synchronized @Nullable Pending takeReady() {
    running = !ready.isEmpty();
    return ready.pollFirst();
  }

  /** A command that has not ended. */
  private final class Pending {
    private final Command command;
    private final ClEvent event;
    private final List<ClEvent> waitList;
    private final AtomicLong awaited = new AtomicLong(1);

    /** Whether it was in the queue behind a fault, even if the host has learnt of that since. */
    private volatile boolean dropped = isFaulted();

    Pending(Command command, ClEvent event, List<ClEvent> waitList) {
      this.command = command;
      this.event = event;
      this.waitList = waitList;
    }

    void follow(ClEvent earlier) {
      awaited.incrementAndGet();
      Runnable then =
          () -> {
            if (earlier.isFault()) {
              dropped = true;
            }
            arrive(false);
          };
      if (!earlier.whenEnded(then)) {
        if (earlier.isFault() && (isFaulted() || waitList.contains(earlier))) {
          dropped = true;
        }
        awaited.decrementAndGet();
      }
    }

    void arrive(boolean callerWaits) {
      if (awaited.decrementAndGet() == 0) {
        event.advance(Cl.SUBMITTED);
        schedule(this, callerWaits);
      }
    }

    void execute() {
      int status = dropped ? Cl.OUT_OF_RESOURCES : Cl.COMPLETE;
      for (ClEvent earlier : waitList) {
        status = earlier.hasFailed() ? Cl.EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST : status;
      }
      if (status == Cl.COMPLETE) {
        event.advance(Cl.RUNNING);
        status = attempt();
      }
      boolean isFault = dropped || status == Cl.OUT_OF_RESOURCES;
      synchronized (ClQueue.this) {
        faulted |= isFault;
      }
      command.uses().forEach(Counted::letGo);
      event.end(status, isFault);
      synchronized (ClQueue.this) {
        unfinished.remove(event);
      }
    }

    private int attempt() {
      try {
        command.work().run();
        return Cl.COMPLETE;
      } catch (CloveException fault) {
        context.report(String.valueOf(fault.getMessage()));
      } catch (RuntimeException | Error unexpected) {
        context.report("a command failed: " + unexpected);
      }
      return Cl.OUT_OF_RESOURCES;
    }
  }

  byte[] info(int name) {
    return switch (name) {
      case Cl.QUEUE_CONTEXT -> Answer.words(context.handle());
      case Cl.QUEUE_DEVICE -> Answer.words(platform.device.handle);
      case Cl.QUEUE_REFERENCE_COUNT -> referenceCount();
      case Cl.QUEUE_PROPERTIES -> Answer.words(properties);
      default -> throw new Refusal(Cl.INVALID_VALUE);
    };
  }
}
