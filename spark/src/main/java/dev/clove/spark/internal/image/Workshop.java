package dev.clove.spark.internal.image;

import dev.clove.cli.shell.Exit;
import dev.clove.imaging.Graph;
import dev.clove.imaging.Renderer;
import dev.clove.spark.internal.Location;
import dev.clove.spark.internal.Storage;
import dev.clove.spark.internal.TaskDevice;
import dev.clove.spark.internal.nio.Places;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;

/**
 * What a task needs to render: a renderer, and the way to each file that a graph loads.
 *
 * @param budget the renderer's memory budget, or 0 for its own
 * @param shipped by name, the files that come with the job
 * @param decoded by name, the files that have been decoded into one that is read at any row
 */
record Workshop(
    Places places,
    long budget,
    Map<String, Broadcast<byte[]>> shipped,
    Map<String, Location> decoded)
    implements Serializable {
  private static final long MOST_SHIPPED = 64 << 20;

  /** A fault of the input, which another attempt would meet again. */
  static final class BadInput extends IOException {
    private static final long serialVersionUID = 1;

    BadInput(String message, Throwable cause) {
      super(message, cause);
    }
  }

  interface Work<T> {
    T on(Graph located) throws IOException;
  }

  /**
   * On the driver: ships those of its own files that fit, in case the executors do not see them.
   */
  static Workshop open(SparkSession spark, Places places, long budget, List<Path> wanted)
      throws IOException {
    Map<String, Broadcast<byte[]>> shipped = new HashMap<>();
    long room = spark.sparkContext().isLocal() ? 0 : MOST_SHIPPED;
    for (Path file : wanted) {
      if (!Location.isUrl(file.toString())
          && Files.isRegularFile(file)
          && Files.isReadable(file)
          && Files.size(file) < room) {
        room -= Files.size(file);
        shipped.put(
            file.toString(),
            JavaSparkContext.fromSparkContext(spark.sparkContext())
                .broadcast(Files.readAllBytes(file)));
      }
    }
    return new Workshop(places, budget, shipped, Map.of());
  }

  /** On the driver. */
  void release() {
    shipped.values().forEach(bytes -> bytes.unpersist(false));
  }

  Workshop withDecoded(Map<String, Location> files) {
    return new Workshop(places, budget, shipped, files);
  }

  Renderer renderer() {
    Renderer renderer = TaskDevice.alone().kept(Renderer.class, "renderer", Renderer::on);
    return budget == 0 ? renderer : renderer.withMemoryBudget(budget);
  }

  /**
   * In a task: works on a graph that can find its files.
   *
   * @throws BadInput with the message of a local run, which names files as the user did
   */
  <T> T attempt(Graph graph, Work<T> work) throws IOException {
    Map<String, Path> paths = new HashMap<>();
    Path scratch = Storage.scratch();
    try {
      Graph located =
          graph.withFiles(name -> paths.computeIfAbsent(name, _ -> locate(name, scratch)));
      try {
        return work.on(located);
      } catch (IOException | UncheckedIOException | IllegalArgumentException failure) {
        TaskDevice.alone().checkAlive();
        String message = Exit.of(failure).message();
        for (Map.Entry<String, Path> file : paths.entrySet()) {
          message = message.replace(file.getValue().toString(), file.getKey());
        }
        throw new BadInput(message, failure);
      }
    } finally {
      FileUtils.deleteQuietly(scratch.toFile());
    }
  }

  private Path locate(String name, Path scratch) {
    Location copy = decoded.get(name);
    if (copy != null) {
      return places.path(copy);
    }
    Broadcast<byte[]> bytes = shipped.get(name);
    if (bytes == null) {
      return places.path(name);
    }
    try {
      return Files.write(Files.createTempFile(scratch, "input", ""), bytes.value());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
