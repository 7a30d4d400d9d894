package dev.clove.backend;

import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The failures that a queue has yet to report from a read, finish or close. One is reported to the
 * first caller, and also to each thread that lost a command to it: where threads share a queue,
 * none reads an unwritten result because another took the exception.
 */
public final class Failures {
  private final Map<Thread, Failure> owed = new WeakHashMap<>();
  private @Nullable Failure unreported;
  private volatile @Nullable Failure latest;
  private volatile boolean any;

  /** The thread that caused the unreported failure on purpose. */
  private @Nullable Thread knowing;

  /** Notes that a command of this thread failed. */
  public synchronized void failed(Failure failure, Thread submitter) {
    latest = failure;
    cancelled(failure, submitter, null);
  }

  /** Notes that a command of this thread was cancelled, which drops no later one. */
  public synchronized void cancelled(
      Failure failure, Thread submitter, @Nullable Thread canceller) {
    any = true;
    knowing = canceller;
    unreported = failure;
    owed.put(submitter, failure);
  }

  /** Notes that a command of this thread was dropped because of a failure. */
  public synchronized void dropped(Failure cause, Thread submitter) {
    owed.put(submitter, cause);
  }

  /** The failure that drops new commands: the latest, until a user has been shown it. */
  public @Nullable Failure blocking() {
    Failure failure = latest;
    return failure == null || failure.wasShown() ? null : failure;
  }

  /** The failure that the calling thread must report, if any. */
  public @Nullable Failure take() {
    if (!any) {
      return null;
    }
    synchronized (this) {
      Failure own = owed.remove(Thread.currentThread());
      if (knowing == Thread.currentThread() && unreported != null) {
        return own;
      }
      Failure failure = unreported != null ? unreported : own;
      unreported = null;
      return failure;
    }
  }
}
