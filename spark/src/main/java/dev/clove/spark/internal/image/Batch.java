package dev.clove.spark.internal.image;

import dev.clove.imaging.Region;
import dev.clove.spark.SparkImages;
import dev.clove.spark.SparkImages.Failed;
import dev.clove.spark.SparkImages.Job;
import dev.clove.spark.SparkImages.Outcome;
import dev.clove.spark.SparkImages.Written;
import dev.clove.spark.internal.Jobs;
import dev.clove.spark.internal.Location;
import dev.clove.spark.internal.Staging;
import dev.clove.spark.internal.TaskDevice;
import dev.clove.spark.internal.nio.Places;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Gatherers;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** Many pictures, a few to a task. Tasks stage their results, and the driver puts them in place. */
@SuppressWarnings("serial") // javac takes any package named "internal" for one of the JDK's.
public final class Batch {
  private static final int TASKS_A_CORE = 4;
  private static final int LARGEST_GROUP = 16;

  private Batch() {}

  private record Order(int index, Job job, Location output, Staging staging)
      implements Serializable {}

  private record Delivery(Outcome outcome, @Nullable Location staged) implements Serializable {}

  public static void save(
      SparkSession spark,
      List<Job> jobs,
      SparkImages.Options options,
      long budget,
      Consumer<Outcome> listener)
      throws IOException {
    Places places = Places.of(spark);
    List<Job> located =
        jobs.stream()
            .map(job -> new Job(job.graph().withFiles(places::path), job.output()))
            .toList();
    List<Path> auxiliary =
        located.stream().flatMap(job -> job.graph().files().stream().skip(1)).distinct().toList();
    Workshop workshop = Workshop.open(spark, places, budget, auxiliary);
    Map<Location, Staging> folders = new HashMap<>();
    try {
      Map<Integer, Order> orders = new LinkedHashMap<>();
      for (int index = 0; index < located.size(); index++) {
        Job job = located.get(index);
        Location output = Location.parse(job.output());
        Staging staging = folders.get(output.parent());
        if (staging == null) {
          try {
            staging = Staging.in(spark, output.parent());
          } catch (IOException _) {
            listener.accept(
                new Failed(index, job.output() + ": no file can be created in " + output.parent()));
            continue;
          }
          folders.put(output.parent(), staging);
        }
        orders.put(index, new Order(index, job, output, staging));
      }
      int each =
          Math.clamp(
              jobs.size() / (TASKS_A_CORE * spark.sparkContext().defaultParallelism()),
              1,
              LARGEST_GROUP);
      Jobs.each(
          spark,
          orders.values().stream().gather(Gatherers.windowFixed(each)).map(List::copyOf).toList(),
          group -> {
            List<Delivery> deliveries = new ArrayList<>();
            for (Order order : group) {
              deliveries.add(render(order, workshop, options));
            }
            return deliveries;
          },
          (_, deliveries) -> {
            for (Delivery delivery : deliveries) {
              Order order = Objects.requireNonNull(orders.get(delivery.outcome().index()));
              listener.accept(publish(order, delivery));
            }
          });
    } finally {
      folders.values().forEach(Staging::close);
      workshop.release();
    }
  }

  private static Delivery render(Order order, Workshop workshop, SparkImages.Options options)
      throws IOException {
    long start = System.nanoTime();
    List<Region> bounds = new ArrayList<>();
    List<Path> paths = new ArrayList<>();
    try {
      Location staged =
          order
              .staging()
              .stage(
                  order.output().name(),
                  path -> {
                    paths.add(path);
                    bounds.add(
                        workshop.attempt(
                            order.job().graph(),
                            graph -> {
                              workshop.renderer().save(graph, path, options);
                              return graph.bounds();
                            }));
                  });
      TaskDevice.Description device = TaskDevice.alone().describe();
      double milliseconds = (System.nanoTime() - start) / 1e6;
      return new Delivery(
          new Written(order.index(), bounds.getFirst(), milliseconds, device.id(), device.name()),
          staged);
    } catch (Workshop.BadInput bad) {
      String message =
          String.valueOf(bad.getMessage())
              .replace(paths.getFirst().toString(), order.job().output());
      return new Delivery(new Failed(order.index(), message), null);
    }
  }

  private static Outcome publish(Order order, Delivery delivery) {
    if (delivery.staged() != null) {
      try {
        order.staging().publish(delivery.staged(), order.output());
      } catch (IOException failure) {
        return new Failed(order.index(), String.valueOf(failure.getMessage()));
      }
    }
    return delivery.outcome();
  }
}
