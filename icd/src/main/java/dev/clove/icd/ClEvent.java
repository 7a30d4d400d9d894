package dev.clove.icd;

import static dev.clove.icd.Refusal.require;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An event. It holds itself until it has ended and its callbacks have run. */
final class ClEvent extends Counted {
  private final ClContext context;
  private final @Nullable ClQueue queue;
  private final int type;

  /** When it reached each status, by status. */
  private final long[] times = new long[Cl.QUEUED + 1];

  private final List<Watcher> watchers = new ArrayList<>(0);
  private final List<Runnable> followers = new ArrayList<>(1);
  private int status;
  private boolean isFault;
  private boolean setByUser;

  private record Watcher(int status, Callback callback) {}

  ClEvent(ClContext context, @Nullable ClQueue queue, int type) {
    super(context.platform, queue == null ? context : queue, Cl.INVALID_EVENT);
    this.context = context;
    this.queue = queue;
    this.type = type;
    this.status = queue == null ? Cl.SUBMITTED : Cl.QUEUED;
    times[status] = System.nanoTime();
  }

  static long createForUser(Call call) {
    return new ClEvent(call.context(), null, Cl.COMMAND_USER).publish();
  }

  static void awaitAll(Call call) {
    long[] handles = call.handles(Cl.INVALID_VALUE);
    require(handles.length > 0, Cl.INVALID_VALUE);
    List<ClEvent> events = call.events(handles, Cl.INVALID_EVENT);
    events.forEach(event -> event.requireIn(events.getFirst().context));
    boolean failed = false;
    for (ClEvent event : events) {
      failed |= event.await() < 0;
    }
    require(!failed, Cl.EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  }

  @Override
  ClContext context() {
    return context;
  }

  void setByUser(int result) {
    require(queue == null, Cl.INVALID_EVENT);
    require(result <= Cl.COMPLETE, Cl.INVALID_VALUE);
    synchronized (this) {
      require(!setByUser, Cl.INVALID_OPERATION);
      setByUser = true;
    }
    hold();
    end(result, false);
  }

  void addCallback(int awaited, Callback callback) {
    require(
        callback.isPresent() && awaited >= Cl.COMPLETE && awaited <= Cl.SUBMITTED,
        Cl.INVALID_VALUE);
    var watcher = new Watcher(awaited, callback);
    int now;
    synchronized (this) {
      now = status;
      if (now > awaited) {
        watchers.add(watcher);
        return;
      }
    }
    tell(watcher, now);
  }

  private void tell(Watcher watcher, int now) {
    Callback callback = watcher.callback();
    Native.call(
        callback.function(), handle(), now < 0 ? now : watcher.status(), callback.data(), 0);
  }

  /** Moves on to being submitted or running. */
  void advance(int next) {
    reach(next).forEach(watcher -> tell(watcher, next));
  }

  private synchronized List<Watcher> reach(int next) {
    status = next;
    times[Math.max(next, Cl.COMPLETE)] = System.nanoTime();
    if (watchers.isEmpty()) {
      return List.of();
    }
    List<Watcher> due = watchers.stream().filter(watcher -> next <= watcher.status()).toList();
    watchers.removeIf(watcher -> next <= watcher.status());
    return due;
  }

  /** Ends it, and gives up one hold. {@code fault} tells a kernel's fault from a user's veto. */
  void end(int result, boolean fault) {
    List<Watcher> due;
    List<Runnable> next;
    synchronized (this) {
      isFault = fault;
      due = reach(result);
      next = List.copyOf(followers);
      followers.clear();
      if (due.isEmpty()) {
        // A host that wakes and releases the event must find it gone.
        letGo();
      }
      notifyAll();
    }
    next.forEach(Runnable::run);
    if (!due.isEmpty()) {
      due.forEach(watcher -> tell(watcher, result));
      letGo();
    }
  }

  /** Has this done at its end. If that is past, it says so with false and does nothing. */
  synchronized boolean whenEnded(Runnable action) {
    return status > Cl.COMPLETE && followers.add(action);
  }

  synchronized boolean hasFailed() {
    return status < 0;
  }

  synchronized boolean isFault() {
    return isFault;
  }

  synchronized void awaitEnd() {
    boolean interrupted = false;
    while (status > Cl.COMPLETE) {
      try {
        wait();
      } catch (InterruptedException interrupt) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Waits, and gives the status for the host. */
  int await() {
    awaitEnd();
    return shownStatus();
  }

  private int shownStatus() {
    int now;
    synchronized (this) {
      now = status;
    }
    if (now < 0 && queue != null && isFault()) {
      queue.takeFault();
    }
    return now;
  }

  byte[] info(int name) {
    return switch (name) {
      case Cl.EVENT_COMMAND_QUEUE -> Answer.words(queue == null ? 0 : queue.handle());
      case Cl.EVENT_CONTEXT -> Answer.words(context.handle());
      case Cl.EVENT_COMMAND_TYPE -> Answer.integer(type);
      case Cl.EVENT_COMMAND_EXECUTION_STATUS -> Answer.integer(shownStatus());
      case Cl.EVENT_REFERENCE_COUNT -> referenceCount();
      default -> throw new Refusal(Cl.INVALID_VALUE);
    };
  }

  synchronized byte[] profile(int name) {
    require(
        queue != null && queue.profiles() && status == Cl.COMPLETE,
        Cl.PROFILING_INFO_NOT_AVAILABLE);
    return switch (name) {
      case Cl.PROFILING_COMMAND_QUEUED -> Answer.words(times[Cl.QUEUED]);
      case Cl.PROFILING_COMMAND_SUBMIT -> Answer.words(times[Cl.SUBMITTED]);
      case Cl.PROFILING_COMMAND_START -> Answer.words(times[Cl.RUNNING]);
      case Cl.PROFILING_COMMAND_END -> Answer.words(times[Cl.COMPLETE]);
      default -> throw new Refusal(Cl.INVALID_VALUE);
    };
  }
}
