package dev.clove.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.apache.spark.ExecutorLostFailure;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.apache.spark.sql.SparkSession;

/**
 * Kills an executor of {@link Sessions#cluster} in the middle of a task. Closing it asserts that
 * Spark lost a task that way.
 */
public final class ExecutorKiller extends SparkListener implements AutoCloseable {
  private final SparkContext context;
  private final Map<Long, String> running = new ConcurrentHashMap<>();
  private final AtomicInteger ended = new AtomicInteger();
  private final AtomicInteger lost = new AtomicInteger();
  private final Thread watcher;

  private ExecutorKiller(SparkSession spark, Predicate<ExecutorKiller> moment) {
    context = spark.sparkContext();
    watcher = Thread.ofPlatform().daemon().unstarted(() -> watch(moment));
  }

  /** Strikes once so many tasks have ended. */
  public static ExecutorKiller afterTasks(SparkSession spark, int tasks) {
    return when(spark, killer -> killer.ended.get() >= tasks);
  }

  /** Strikes once a condition holds. It is tested every few milliseconds. */
  public static ExecutorKiller when(SparkSession spark, Predicate<ExecutorKiller> moment) {
    var killer = new ExecutorKiller(spark, moment);
    killer.context.addSparkListener(killer);
    killer.watcher.start();
    return killer;
  }

  @Override
  public void onTaskStart(SparkListenerTaskStart start) {
    running.put(start.taskInfo().taskId(), start.taskInfo().executorId());
  }

  @Override
  public void onTaskEnd(SparkListenerTaskEnd end) {
    running.remove(end.taskInfo().taskId());
    (end.reason() instanceof ExecutorLostFailure ? lost : ended).incrementAndGet();
  }

  /** A task may end just as its executor dies. Then another executor has to go. */
  private void watch(Predicate<ExecutorKiller> moment) {
    try {
      while (lost.get() == 0) {
        Thread.sleep(5);
        if (moment.test(this)) {
          var newest = running.entrySet().stream().max(Map.Entry.comparingByKey());
          if (newest.isPresent()) {
            kill(newest.get().getValue());
            while (running.containsValue(newest.get().getValue())) {
              Thread.sleep(5);
            }
          }
        }
      }
    } catch (InterruptedException _) {
      // The job is over.
    }
  }

  /** The workers run in this JVM, so executors are its children. */
  private static void kill(String executor) {
    ProcessHandle.current()
        .children()
        .filter(
            child ->
                Collections.indexOfSubList(arguments(child), List.of("--executor-id", executor))
                    >= 0)
        .forEach(ProcessHandle::destroyForcibly);
  }

  /** The JDK reads only the first page of a command line, and the class path is longer. */
  private static List<String> arguments(ProcessHandle process) {
    try {
      return List.of(Files.readString(Path.of("/proc/" + process.pid(), "cmdline")).split("\0"));
    } catch (IOException _) {
      return List.of(process.info().arguments().orElse(new String[0]));
    }
  }

  @Override
  public void close() throws TimeoutException {
    watcher.interrupt();
    context.listenerBus().waitUntilEmpty();
    context.removeSparkListener(this);
    assertThat(lost.get()).as("tasks lost with their executor").isPositive();
  }
}
