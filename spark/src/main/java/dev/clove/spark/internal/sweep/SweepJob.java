package dev.clove.spark.internal.sweep;

import dev.clove.fdfd.Settings;
import dev.clove.fdfd.scene.Scene;
import dev.clove.fdfd.sweep.Response;
import dev.clove.fdfd.sweep.Sweep;
import dev.clove.spark.internal.Jobs;
import dev.clove.spark.internal.Location;
import dev.clove.spark.internal.Staging;
import dev.clove.spark.internal.nio.Places;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleConsumer;
import org.apache.spark.sql.SparkSession;

/** One task a wavelength. A scene holds its material tables, so executors read no input file. */
public final class SweepJob {
  private SweepJob() {}

  private record Item(double wavelength, Location fields) implements Serializable {}

  /** Every wavelength's response, in no order. No field is kept. */
  public static List<Response> responses(SparkSession spark, Scene scene, Settings settings)
      throws IOException {
    requireSendable(settings);
    List<Response> responses = new ArrayList<>();
    measure(spark, scene, scene.wavelengths(), settings, (_, response) -> responses.add(response));
    return responses;
  }

  private static void measure(
      SparkSession spark,
      Scene scene,
      List<Double> wavelengths,
      Settings settings,
      Jobs.Receiver<Response> receiver)
      throws IOException {
    Jobs.each(
        spark,
        wavelengths,
        wavelength ->
            Solving.inTask(
                (solving, listener) ->
                    solving
                        .simulation(scene)
                        .solve(solving.solver(), wavelength, settings.withListener(listener))),
        receiver);
  }

  /** Solves what is pending, and keeps each wavelength as it comes, so that a later run resumes. */
  public static void complete(
      SparkSession spark, Sweep sweep, Settings settings, boolean fields, DoubleConsumer kept)
      throws IOException {
    requireSendable(settings);
    Scene scene = sweep.spectrum().scene();
    List<Double> pending = sweep.pending();
    if (pending.isEmpty()) {
      return;
    }
    if (!fields) {
      measure(
          spark,
          scene,
          pending,
          settings,
          (_, response) -> {
            sweep.keep(response);
            kept.accept(response.wavelength());
          });
      return;
    }
    List<Item> items =
        pending.stream()
            .map(each -> new Item(each, Location.parse(sweep.fields(each).toString())))
            .toList();
    Places places = Places.of(spark);
    try (Staging staging = Staging.in(spark, items.getFirst().fields().parent())) {
      Jobs.each(
          spark,
          items,
          item ->
              StagedFields.of(
                  staging,
                  folder -> {
                    StagedFields.copyEarlier(places, item.fields(), folder);
                    return Solving.inTask(
                        (solving, listener) ->
                            solving
                                .simulation(scene)
                                .solve(
                                    solving.solver(),
                                    item.wavelength(),
                                    settings.withListener(listener),
                                    folder));
                  }),
          (index, staged) -> {
            staged.publish(staging, places, items.get(index).fields());
            sweep.keep(staged.result());
            kept.accept(items.get(index).wavelength());
          });
    }
  }

  private static void requireSendable(Settings settings) {
    if (settings.guess().isPresent()) {
      throw new IllegalArgumentException("a sweep on Spark cannot start from a guess");
    }
  }
}
