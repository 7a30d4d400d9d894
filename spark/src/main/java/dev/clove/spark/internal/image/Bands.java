package dev.clove.spark.internal.image;

import dev.clove.formats.HostArray;
import dev.clove.formats.Npy;
import dev.clove.formats.PictureReader;
import dev.clove.imaging.Graph;
import dev.clove.imaging.Region;
import dev.clove.imaging.divide.Portion;
import dev.clove.spark.SparkImages;
import dev.clove.spark.internal.Jobs;
import dev.clove.spark.internal.Location;
import dev.clove.spark.internal.Staging;
import dev.clove.spark.internal.TaskDevice;
import dev.clove.spark.internal.nio.Places;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * One picture in bands of rows, a band to a task. A task reads the margins that its band needs, and
 * stages the result, so that the driver holds one band however far the executors get ahead of it.
 */
@SuppressWarnings("serial") // javac takes any package named "internal" for one of the JDK's.
public final class Bands implements Portion.Team {
  private static final long BAND_BYTES = 64 << 20;
  private static final long MOST_PIXELS = 16 << 20;
  private static final long FEWEST_PIXELS = 1 << 18;
  private static final int DECODED_BYTES = 4 << 20;

  private final SparkSession spark;
  private final Graph graph;
  private final Staging staging;
  private final int bandHeight;
  private final DoubleConsumer progress;

  /** The files that every task would have to decode from their start. */
  private final List<String> sequential = new ArrayList<>();

  private Workshop workshop;
  private long inputPixels;
  private TaskDevice.@Nullable Description device;

  /** A task's staged file, or else what is wrong with its input. */
  private record Delivery(@Nullable Location staged, String fault, TaskDevice.Description device)
      implements Serializable {
    static Delivery of(Staging staging, String name, Staging.Writer writer) throws IOException {
      TaskDevice.Description device = TaskDevice.alone().describe();
      try {
        return new Delivery(staging.stage(name, writer), "", device);
      } catch (Workshop.BadInput bad) {
        return new Delivery(null, String.valueOf(bad.getMessage()), device);
      }
    }

    Location file() throws IOException {
      if (staged == null) {
        throw new IOException(fault);
      }
      return staged;
    }
  }

  private Bands(
      SparkSession spark,
      Graph graph,
      Staging staging,
      Workshop workshop,
      int bandHeight,
      DoubleConsumer progress)
      throws IOException {
    this.spark = spark;
    this.graph = graph;
    this.staging = staging;
    this.workshop = workshop;
    this.bandHeight = bandHeight;
    this.progress = progress;
    for (Path file : graph.files()) {
      try (var reader = PictureReader.open(file)) {
        inputPixels = Math.max(inputPixels, (long) reader.width() * reader.height());
        if (!reader.isSeekable()) {
          sequential.add(file.toString());
        }
      }
    }
  }

  public static SparkImages.Written save(
      SparkSession spark,
      SparkImages.Job job,
      SparkImages.Options options,
      long budget,
      int bandHeight,
      DoubleConsumer progress)
      throws IOException {
    long start = System.nanoTime();
    Places places = Places.of(spark);
    Graph graph = job.graph().withFiles(places::path);
    Location output = Location.parse(job.output());
    // Executors that mount the output's folder are taken to mount the main input too.
    List<Path> wanted = graph.files().stream().skip(output.mounted().isPresent() ? 1 : 0).toList();
    Workshop workshop = Workshop.open(spark, places, budget, wanted);
    try (var staging = Staging.in(spark, output.parent())) {
      var team = new Bands(spark, graph, staging, workshop, bandHeight, progress);
      Region bounds = graph.bounds();
      if (output.mounted().isPresent()) {
        Portion.save(graph, places.path(job.output()), options, team);
      } else {
        // A compressed TIFF is not written from start to end, as Hadoop's files must be.
        staging.publish(
            staging.stage(output.name(), path -> Portion.save(graph, path, options, team)), output);
      }
      TaskDevice.Description device = Objects.requireNonNull(team.device);
      return new SparkImages.Written(
          0, bounds, (System.nanoTime() - start) / 1e6, device.id(), device.name());
    } finally {
      workshop.release();
    }
  }

  @Override
  public void compute(Portion pass, Portion.Results results) throws IOException {
    List<Portion> bands = cut(pass);
    if (bands.size() > 1 && !sequential.isEmpty()) {
      decode();
    }
    Graph shared = graph;
    Workshop tools = workshop;
    Staging folder = staging;
    Map<Integer, Location> waiting = new HashMap<>();
    int[] next = {0};
    Jobs.each(
        spark,
        bands,
        band ->
            Delivery.of(
                folder,
                "band",
                path ->
                    Files.write(
                        path,
                        tools.<byte[]>attempt(
                            shared, located -> band.computeOn(tools.renderer(), located)))),
        (index, delivery) -> {
          waiting.put(index, delivery.file());
          device = delivery.device();
          for (Location file; (file = waiting.remove(next[0])) != null; ) {
            Path path = tools.places().path(file);
            byte[] rows = Files.readAllBytes(path);
            Files.delete(path);
            results.accept(rows);
            progress.accept((double) ++next[0] / bands.size());
          }
        });
  }

  /** A small result of a large input is shared too. */
  private List<Portion> cut(Portion pass) {
    long bytes = (long) pass.height() * pass.rowBytes();
    long pixels = Math.max(inputPixels, bytes / 4);
    long count =
        Math.max(
            Math.max(Math.ceilDiv(bytes, BAND_BYTES), Math.ceilDiv(pixels, MOST_PIXELS)),
            Math.min(spark.sparkContext().defaultParallelism(), pixels / FEWEST_PIXELS));
    int rows =
        bandHeight > 0
            ? Math.clamp(Integer.MAX_VALUE / 2 / pass.rowBytes(), 1, bandHeight)
            : (int) Math.ceilDiv(pass.height(), count);
    return IntStream.range(0, Math.ceilDiv(pass.height(), rows))
        .mapToObj(band -> pass.rows(band * rows, Math.min(rows, pass.height() - band * rows)))
        .toList();
  }

  /** Decodes each such file once, into an array of the very rows that a renderer would read. */
  private void decode() throws IOException {
    Workshop tools = workshop;
    Staging folder = staging;
    Map<String, Location> decoded = new HashMap<>();
    Jobs.each(
        spark,
        sequential,
        name ->
            Delivery.of(
                folder,
                "rows.npy",
                path ->
                    tools.attempt(
                        SparkImages.load(name),
                        located -> unpack(located.files().getFirst(), path))),
        (index, delivery) -> decoded.put(sequential.get(index), delivery.file()));
    workshop = workshop.withDecoded(decoded);
    sequential.clear();
  }

  private static Path unpack(Path picture, Path array) throws IOException {
    try (var reader = PictureReader.open(picture)) {
      int rowBytes = reader.width() * 4 * reader.rowType().bytes();
      int rows = Math.max(1, DECODED_BYTES / rowBytes);
      MemorySegment buffer = MemorySegment.ofArray(new byte[rows * rowBytes]);
      Npy.write(
          array,
          reader.rowType(),
          new long[] {reader.height(), reader.width(), 4},
          IntStream.iterate(0, top -> top < reader.height(), top -> top + rows)
              .mapToObj(
                  top -> {
                    int count = Math.min(rows, reader.height() - top);
                    HostArray part =
                        HostArray.of(
                            reader.rowType(),
                            buffer.asSlice(0, (long) count * rowBytes),
                            count,
                            reader.width(),
                            4);
                    try {
                      reader.read(top, part);
                    } catch (IOException damaged) {
                      throw new UncheckedIOException(damaged.getMessage(), damaged);
                    }
                    return part;
                  })
              .iterator());
    }
    return array;
  }
}
