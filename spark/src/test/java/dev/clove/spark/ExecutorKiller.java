package dev.clove.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.FileUtils;
import org.apache.spark.ExecutorLostFailure;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.SparkPlugin;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.TaskCompletionListener;

/**
 * Kills an executor of {@link Sessions#cluster} from within one of its tasks, so no job can outrun
 * it. Closing it asserts that Spark lost a task that way.
 */
public final class ExecutorKiller extends SparkListener implements AutoCloseable {
  private static final String TICKETS = "clove.test.tickets";
  private static final String SPARED = "clove.test.spared";

  private final SparkContext context;
  private final File tickets;
  private final AtomicInteger lost = new AtomicInteger();

  private ExecutorKiller(SparkSession spark) throws IOException {
    context = spark.sparkContext();
    tickets = Files.createTempDirectory("tickets").toFile();
  }

  /** The task that starts after so many others does all its work, and dies before it reports. */
  public static ExecutorKiller afterTasks(SparkSession spark, int tasks) throws IOException {
    ExecutorKiller killer = byTheJob(spark);
    killer.context.setLocalProperty(TICKETS, killer.tickets.toString());
    killer.context.setLocalProperty(SPARED, String.valueOf(tasks));
    return killer;
  }

  /** For a job whose task calls {@link #die} itself. */
  public static ExecutorKiller byTheJob(SparkSession spark) throws IOException {
    var killer = new ExecutorKiller(spark);
    killer.context.addSparkListener(killer);
    return killer;
  }

  /** Ends this executor as SIGKILL does: no hook runs, and nothing is flushed or deleted. */
  public static void die() {
    Runtime.getRuntime().halt(137);
  }

  @Override
  public void onTaskEnd(SparkListenerTaskEnd end) {
    if (end.reason() instanceof ExecutorLostFailure) {
      lost.incrementAndGet();
    }
  }

  @Override
  public void close() throws IOException, TimeoutException {
    context.setLocalProperty(TICKETS, null);
    context.listenerBus().waitUntilEmpty(120_000);
    context.removeSparkListener(this);
    FileUtils.deleteDirectory(tickets);
    assertThat(lost.get()).as("tasks lost with their executor").isPositive();
  }

  /** The executors' side. Tasks count themselves across processes by creating files. */
  public static final class Plugin implements SparkPlugin, ExecutorPlugin {
    @Override
    public DriverPlugin driverPlugin() {
      return null;
    }

    @Override
    public ExecutorPlugin executorPlugin() {
      return this;
    }

    @Override
    public void onTaskStart() {
      TaskContext task = TaskContext.get();
      String folder = task.getLocalProperty(TICKETS);
      if (folder != null && ticket(folder) == Integer.parseInt(task.getLocalProperty(SPARED))) {
        task.addTaskCompletionListener((TaskCompletionListener) _ -> die());
      }
    }

    private static int ticket(String folder) {
      try {
        int number = 0;
        while (!new File(folder, String.valueOf(number)).createNewFile()) {
          number++;
        }
        return number;
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
    }
  }
}
