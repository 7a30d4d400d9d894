package dev.clove.spark.internal;

import dev.clove.CloveException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.Serial;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import org.apache.spark.SimpleFutureAction;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.sql.SparkSession;
import scala.collection.Iterator;
import scala.concurrent.ExecutionContext;
import scala.jdk.javaapi.CollectionConverters;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/** Runs Spark jobs whose results the driver handles as they come. */
public final class Jobs {
  private Jobs() {}

  /** Gets each partition's result once, on the caller's thread, in the order of their arrival. */
  public interface Receiver<R> {
    void accept(int index, R result) throws IOException;
  }

  private record Arrival<R>(int index, List<R> results) {}

  /** Runs one task for each item. */
  public static <T, R> void each(
      SparkSession spark, List<T> items, Function<T, R> task, Receiver<R> receiver)
      throws IOException {
    if (!items.isEmpty()) {
      var context = JavaSparkContext.fromSparkContext(spark.sparkContext());
      List<Packed<T>> packed = items.stream().map(Packed::new).toList();
      stream(
          spark, context.parallelize(packed, items.size()).map(Packed::value).map(task), receiver);
    }
  }

  /**
   * Computes an RDD on the session's device. If the receiver throws, the job is cancelled. If a
   * task fails for good, what {@link #cause} finds is thrown.
   */
  public static <R> void stream(SparkSession spark, JavaRDD<R> results, Receiver<R> receiver)
      throws IOException {
    SparkContext context = spark.sparkContext();
    BlockingQueue<Optional<Arrival<R>>> arrivals = new LinkedBlockingQueue<>();
    List<Object> partitions =
        IntStream.range(0, results.getNumPartitions()).<Object>mapToObj(index -> index).toList();
    String before = context.getLocalProperty(DeviceRule.KEY);
    context.setLocalProperty(DeviceRule.KEY, DeviceRule.wanted(spark));
    SimpleFutureAction<BoxedUnit> job;
    try {
      job =
          context.submitJob(
              results.rdd(),
              new Gather<R>(),
              CollectionConverters.asScala(partitions).toSeq(),
              (index, found) -> {
                arrivals.add(Optional.of(new Arrival<>((Integer) index, found.value())));
                return BoxedUnit.UNIT;
              },
              () -> BoxedUnit.UNIT);
    } finally {
      context.setLocalProperty(DeviceRule.KEY, before);
    }
    job.onComplete(_ -> arrivals.add(Optional.empty()), ExecutionContext.global());
    try {
      for (var next = arrivals.take(); next.isPresent(); next = arrivals.take()) {
        for (R result : next.get().results()) {
          receiver.accept(next.get().index(), result);
        }
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the job was interrupted");
    } finally {
      if (!job.isCompleted()) {
        job.cancel();
      }
    }
    if (job.value().get().isFailure()) {
      Throwable failure = job.value().get().failed().get();
      switch (cause(failure)) {
        case IOException checked -> throw checked;
        case RuntimeException unchecked -> throw unchecked;
        case Throwable other -> throw new IllegalStateException(other.getMessage(), other);
      }
    }
  }

  /** What a task threw, if a local run would throw it too. Otherwise Spark's own account. */
  public static Throwable cause(Throwable failure) {
    Throwable cause = failure;
    while (cause instanceof SparkException && cause.getCause() != null) {
      cause = cause.getCause();
    }
    return switch (cause) {
      case CloveException _, IllegalArgumentException _, IOException _, UncheckedIOException _ ->
          cause;
      default -> failure;
    };
  }

  private static final class Gather<R> extends AbstractFunction1<Iterator<R>, Packed<List<R>>>
      implements Serializable {
    @Serial private static final long serialVersionUID = 1;

    @Override
    public Packed<List<R>> apply(Iterator<R> results) {
      List<R> all = new ArrayList<>();
      CollectionConverters.asJava(results).forEachRemaining(all::add);
      return new Packed<>(all);
    }
  }
}
