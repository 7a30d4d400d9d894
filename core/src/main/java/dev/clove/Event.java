package dev.clove;

import dev.clove.backend.Command;
import dev.clove.backend.Failure;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** A command that was put in a queue: it tells when the command is done, and how long it took. */
public final class Event {
  private final Device device;
  private final Command command;

  /**
   * When a command was queued, started and ended, in nanoseconds on its device's clock. Only
   * differences between times of one device have a meaning.
   */
  public record Timing(long queued, long started, long ended) {}

  Event(Device device, Command command) {
    this.device = device;
    this.command = command;
  }

  /** Whether the command has ended, failed or been dropped. */
  public boolean isDone() {
    return command.isDone();
  }

  /**
   * Waits for the command. An interrupt stays set, and cancels the commands that this thread has
   * put in the command's queue, where the device can. Any other wait goes on.
   *
   * @throws CloveException if the command failed, was cancelled, or was dropped behind one that did
   */
  public void await() {
    command.await();
    Failure failure = command.failure();
    if (failure != null) {
      throw failure.show();
    }
  }

  /**
   * Waits as {@link #await()} does, but no longer than this. The command goes on either way.
   *
   * @return whether the command is done
   */
  public boolean await(Duration timeout) {
    if (!command.await(TimeUnit.NANOSECONDS.convert(timeout))) {
      return false;
    }
    await();
    return true;
  }

  /**
   * Cancels the command and those that are now queued behind it, and returns at once. A running
   * kernel stops within a second. Their events throw {@link CancelledException}, and so does the
   * next read, finish or close of any other thread that had queued one of them. Later commands run
   * as usual.
   *
   * @return false if the command is done, or its device is a driver's, which cannot stop one
   */
  public boolean cancel() {
    return command.cancel();
  }

  /** Waits as {@link #await()} does, and gives the command's times. */
  public Timing timing() {
    await();
    return command.timing();
  }

  /** Waits as {@link #await()} does, and gives the time from the command's start to its end. */
  public Duration duration() {
    Timing timing = timing();
    return Duration.ofNanos(timing.ended() - timing.started());
  }

  Device device() {
    return device;
  }

  Command command() {
    return command;
  }

  @Override
  public String toString() {
    return "an event of " + device;
  }
}
