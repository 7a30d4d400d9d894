package dev.clove.testing;

import dev.clove.CancelledException;
import dev.clove.CloveException;
import dev.clove.DeviceException;
import dev.clove.Event;
import java.time.Duration;
import java.time.temporal.ChronoUnit;

/** How long each launch of a runner may take, and whether one has outlasted that on a driver. */
final class Deadline {
  private static final Duration NEVER = ChronoUnit.FOREVER.getDuration();

  private final Duration timeout;
  private volatile boolean stuck;

  Deadline(Duration timeout) {
    this.timeout = timeout;
  }

  static Deadline none() {
    return new Deadline(NEVER);
  }

  /** Whether the device runs a kernel that cannot be stopped, which closing would wait for. */
  boolean isStuck() {
    return stuck;
  }

  void checkNotStuck() {
    if (stuck) {
      throw new DeviceException("not run: the driver cannot stop a kernel that timed out earlier");
    }
  }

  /** Cancels the launch and throws, unless it ends in time. Its failure is left to its queue. */
  void enforce(Event launch) {
    if (timeout.equals(NEVER) || endsInTime(launch)) {
      return;
    }
    if (!launch.cancel() && !launch.isDone()) {
      stuck = true;
    }
    throw new CancelledException("timed out after " + timeout.toNanos() / 1e9 + " s");
  }

  private boolean endsInTime(Event launch) {
    try {
      return launch.await(timeout);
    } catch (CloveException _) {
      return true;
    }
  }
}
