package dev.clove.spark.internal.sweep;

import dev.clove.fdfd.internal.FieldFiles;
import dev.clove.spark.internal.Location;
import dev.clove.spark.internal.Staging;
import dev.clove.spark.internal.nio.Places;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A folder of fields that a task has written, and what its solve gave.
 *
 * @param runs the folders within it that hold a field, where the empty name is its own
 */
public record StagedFields<R extends Serializable>(R result, Location place, List<String> runs)
    implements Serializable {
  /** Solves into a folder. */
  public interface Solve<R> {
    R into(Path folder) throws IOException;
  }

  /** In a task. */
  public static <R extends Serializable> StagedFields<R> of(Staging staging, Solve<R> solve)
      throws IOException {
    List<R> result = new ArrayList<>();
    List<String> runs = new ArrayList<>();
    Location place =
        staging.stage(
            "fields",
            folder -> {
              result.add(solve.into(folder));
              runs.addAll(runs(folder));
            });
    return new StagedFields<>(result.getFirst(), place, runs);
  }

  /** Copies the fields of an earlier solve that stopped short to where the next starts from. */
  static void copyEarlier(Places places, Location earlier, Path folder) throws IOException {
    Path source = places.path(earlier);
    for (String run : Files.isDirectory(source) ? runs(source) : List.<String>of()) {
      Files.createDirectories(folder.resolve(run));
      places
          .storage()
          .download(
              earlier.resolve(in(run, FieldFiles.ELECTRIC)),
              folder.resolve(in(run, FieldFiles.ELECTRIC)));
    }
  }

  private static String in(String run, String file) {
    return run.isEmpty() ? file : run + "/" + file;
  }

  private static List<String> runs(Path folder) throws IOException {
    try (Stream<Path> children = Files.list(folder)) {
      return Stream.concat(Stream.of(""), children.map(each -> String.valueOf(each.getFileName())))
          .filter(run -> run.matches("|sources|port\\d+"))
          .filter(run -> Files.exists(folder.resolve(run).resolve(FieldFiles.ELECTRIC)))
          .toList();
    }
  }

  /** On the driver. As in a local solve, a field that is no solution is never without its mark. */
  public void publish(Staging staging, Places places, Location target) throws IOException {
    List<Location> stale = new ArrayList<>();
    for (String run : runs) {
      String mark = in(run, FieldFiles.NOT_CONVERGED);
      if (staging.storage().exists(place.resolve(mark))) {
        Files.createDirectories(places.path(target.resolve(mark).parent()));
        staging.publish(place.resolve(mark), target.resolve(mark));
      } else {
        stale.add(target.resolve(mark));
      }
    }
    staging.publish(place, target);
    for (Location mark : stale) {
      Files.deleteIfExists(places.path(mark));
    }
  }
}
