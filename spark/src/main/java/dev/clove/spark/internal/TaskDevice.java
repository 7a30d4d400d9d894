package dev.clove.spark.internal;

import dev.clove.CloveException;
import dev.clove.CommandQueue;
import dev.clove.Device;
import dev.clove.DeviceInfo;
import java.io.Serializable;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.TaskCompletionListener;

/**
 * The executor's device, lent to the running task until it ends. Killing the task cancels its
 * kernels.
 */
public final class TaskDevice {
  private static final Duration WATCH = Duration.ofMillis(50);

  /** A task may ask many times: for each kernel of a chain, and each partition that it merges. */
  private static final Map<Loan, TaskDevice> LENT = new ConcurrentHashMap<>();

  private final TaskContext task = TaskContext.get();
  private final DevicePool.Entry entry;
  private final CommandQueue queue;
  private final boolean alone;
  private boolean ended;

  /** What the driver may want to say of an executor's device. */
  public record Description(String id, String name) implements Serializable {}

  private record Loan(TaskContext task, boolean alone) {}

  private TaskDevice(boolean alone) {
    this.alone = alone;
    int threads = Math.max(1, task.cpuAmount().intValue());
    entry = DevicePool.OF_EXECUTOR.take(DeviceRule.nameFor(task), threads, alone);
    queue = alone ? entry.device.queue() : entry.device.newQueue();
    Thread watcher = Thread.ofVirtual().name("clove-task-watcher").start(this::watch);
    task.addTaskCompletionListener((TaskCompletionListener) _ -> end(watcher));
  }

  /** A device that no other task uses meanwhile. Within a task, each call gives the same. */
  public static TaskDevice alone() {
    return lent(true);
  }

  /** A device that others may be using. Keep to {@link #queue}, and close your buffers. */
  public static TaskDevice shared() {
    return lent(false);
  }

  /**
   * On the driver of a local master: what {@link #shared} gives its tasks of one core, to watch.
   */
  public static Device ofLocalExecutor(SparkSession spark) {
    String name = DeviceRule.withoutGpu(DeviceRule.wanted(spark));
    DevicePool.Entry entry = DevicePool.OF_EXECUTOR.take(name, 1, false);
    DevicePool.OF_EXECUTOR.giveBack(entry, false);
    return entry.device;
  }

  private static TaskDevice lent(boolean alone) {
    var loan = new Loan(TaskContext.get(), alone);
    TaskDevice held = LENT.get(loan);
    if (held == null) {
      held = new TaskDevice(alone);
      LENT.put(loan, held);
      loan.task().addTaskCompletionListener((TaskCompletionListener) _ -> LENT.remove(loan));
    }
    return held;
  }

  /** The device, which must stay open. */
  public Device device() {
    return entry.device;
  }

  /** The task's own queue. */
  public CommandQueue queue() {
    return queue;
  }

  public Description describe() {
    DeviceInfo info = entry.device.info();
    return new Description(info.id(), info.name());
  }

  /** What an earlier task made on this device under an equal key, or else a new one. */
  public <T> T kept(Class<T> type, Object key, Function<Device, T> maker) {
    return entry.kept(type, key, maker);
  }

  /** Throws if Spark has killed the task. */
  public void checkAlive() {
    task.killTaskIfInterrupted();
  }

  /** Spark only marks a killed task, which may then queue more. So this cancels until it ends. */
  private void watch() {
    try {
      while (true) {
        Thread.sleep(WATCH);
        synchronized (this) {
          if (!ended && task.isInterrupted()) {
            var _ = alone ? entry.device.cancel() : queue.cancel();
          }
        }
      }
    } catch (InterruptedException _) {
      // The task has ended.
    }
  }

  private void end(Thread watcher) {
    synchronized (this) {
      ended = true;
    }
    watcher.interrupt();
    boolean failed = task.isFailed() || task.isInterrupted();
    try {
      if (alone) {
        failed |= entry.device.cancel();
        entry.device.finish();
      } else {
        queue.cancel();
        queue.close();
      }
    } catch (CloveException _) {
      // Nobody read the results of what failed.
      failed = true;
    } finally {
      DevicePool.OF_EXECUTOR.giveBack(entry, failed);
    }
  }
}
