package dev.clove.bench;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import dev.clove.Buffer;
import dev.clove.Device;
import dev.clove.DeviceChoice;
import dev.clove.DeviceInfo;
import dev.clove.formats.ElementType;
import dev.clove.formats.HostArray;
import dev.clove.formats.Pictures;
import dev.clove.imaging.Graph;
import dev.clove.imaging.Region;
import dev.clove.imaging.Renderer;
import dev.clove.imaging.Rendering;
import java.io.Closeable;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * The suite of image graphs on one device, with a square picture of linear float RGBA. On a
 * processor, libvips and GEGL do the same jobs if they are installed.
 */
public final class Images implements Closeable {
  private static final int SAMPLED_ROWS = 4;
  private static final double TOLERANCE = 1e-6;

  /** Peers round to 8 bits, approximate the Gaussian, or shrink with a narrower filter. */
  private static final double TOLERANCE_OF_PEERS = 5e-3;

  private final Device device;
  private final int side;
  private final Duration patience;
  private final List<String> command;
  private final List<ImagePeer> peers;
  private final Path folder;
  private final Arena arena = Arena.ofShared();
  private final HostArray pixels;
  private final Graph picture;

  /**
   * Makes the picture.
   *
   * @param side a multiple of 16, from 64
   * @param patience how long to go on after a time has stopped falling
   * @param command the words that start {@code clove image} on this device, or none to leave out
   *     the whole runs
   */
  public Images(Device device, int side, Duration patience, List<String> command)
      throws IOException {
    if (side < 64 || side % 16 != 0) {
      throw new IllegalArgumentException("the side is a multiple of 16, from 64, not " + side);
    }
    this.device = device;
    this.side = side;
    this.patience = patience;
    this.command = List.copyOf(command);
    peers =
        device.info().type() == DeviceInfo.Type.CPU
            ? Stream.concat(Libvips.find().stream(), Gegl.find().stream()).toList()
            : List.of();
    pixels = HostArray.zeros(arena, ElementType.FLOAT32, side, side, 4);
    paint();
    picture = Graph.of(pixels);
    folder = Files.createTempDirectory("clove-bench");
    // In case of Ctrl-C.
    Stream.of("", "in.tif", "out.tif")
        .forEach(name -> folder.resolve(name).toFile().deleteOnExit());
  }

  /** The side that the documentation reports: 4096 on a processor, and else 8192. */
  public static int standardSide(DeviceInfo device) {
    return device.type() == DeviceInfo.Type.CPU ? 4096 : 8192;
  }

  /** The jobs that {@link #measure} knows. */
  public static List<String> names() {
    return Benchmark.names(ImageCase.all());
  }

  /** The peers that take part, with their versions. */
  public List<String> peers() {
    return peers.stream().map(ImagePeer::name).toList();
  }

  /** One read and one write of the picture, in the device's fastest way. */
  public Duration copy() {
    return Collections.min(
        Copies.measure(device, pixels.length(), patience).stream().map(Throughput::time).toList());
  }

  /** Times a job: Clove first, and then each peer. */
  public List<ImageTime> measure(String name) throws IOException {
    ImageCase job = Benchmark.named(name, ImageCase.all());
    Graph graph = picture.then(job.chain(side));
    Region region = graph.bounds();
    long length = 4L * region.width();
    float[][] expected = expected(graph, region);
    List<ImageTime> times = new ArrayList<>();
    try (Rendering rendering = Renderer.on(device).prepare(graph)) {
      Duration warm = Stopwatch.best(rendering::run, device, patience);
      Buffer result = rendering.run();
      double difference =
          difference(expected, region, y -> result.slice(y * length, length).toFloatArray());
      Optional<Duration> whole =
          whole((in, out) -> Programs.convert(command, in, out, job.chain(side)));
      times.add(new ImageTime("Clove", warm, whole, difference, difference <= TOLERANCE));
    }
    for (ImagePeer peer : peers) {
      try (Arena memory = Arena.ofShared()) {
        var result =
            HostArray.zeros(memory, ElementType.FLOAT32, region.height(), region.width(), 4);
        Duration warm = peer.warm(job, pixels, region, result, this::bestOfPeer);
        double difference =
            difference(
                expected,
                region,
                y -> result.data().asSlice(4L * y * length, 4 * length).toArray(JAVA_FLOAT));
        Optional<Duration> whole = whole((in, out) -> peer.convert(job, side, region, in, out));
        times.add(
            new ImageTime(peer.name(), warm, whole, difference, difference <= TOLERANCE_OF_PEERS));
      }
    }
    return times;
  }

  /** Native code needs no warming up, and a run may take many seconds. */
  private Duration bestOfPeer(Runnable run) {
    return Stopwatch.bestWithin(() -> Stopwatch.time(run), patience.multipliedBy(2));
  }

  /** Waves with grain, as in a photograph, under an alpha from a half to 1. */
  private void paint() {
    var random = new SplittableRandom(1);
    float[] wave = new float[8 * side];
    for (int i = 0; i < wave.length; i++) {
      wave[i] = (float) (0.5 + 0.4 * Math.sin(i / 97.0));
    }
    long index = 0;
    for (int y = 0; y < side; y++) {
      for (int x = 0; x < side; x++) {
        for (int channel = 0; channel < 4; channel++) {
          float value = wave[(channel + 1) * x + (4 - channel) * y] + random.nextFloat() / 32;
          pixels.data().setAtIndex(JAVA_FLOAT, index++, channel < 3 ? value : (1 + value) / 2);
        }
      }
    }
  }

  private static int sampledRow(int sample, Region region) {
    return (sample + 1) * region.height() / (SAMPLED_ROWS + 1);
  }

  /** From the scalar path, so that it checks the vectorised one too. */
  private static float[][] expected(Graph graph, Region region) {
    try (Device reference = Device.open(DeviceChoice.named("cpu").withVectorisation(false))) {
      Renderer renderer = Renderer.on(reference);
      float[][] rows = new float[SAMPLED_ROWS][];
      for (int i = 0; i < rows.length; i++) {
        rows[i] =
            renderer.toFloatArray(
                graph,
                new Region(region.x(), region.y() + sampledRow(i, region), region.width(), 1));
      }
      return rows;
    }
  }

  /** It leaves out the ends of the rows, where the libraries' abysses differ. */
  private static double difference(float[][] expected, Region region, IntFunction<float[]> rows) {
    int end = 4 * (region.width() / 16);
    double sum = 0;
    long count = 0;
    for (int i = 0; i < expected.length; i++) {
      float[] row = rows.apply(sampledRow(i, region));
      for (int at = end; at < row.length - end; at++, count++) {
        sum += Math.abs(row[at] - expected[i][at]);
      }
    }
    return sum / count;
  }

  private interface Conversion {
    void run(Path input, Path output) throws IOException;
  }

  private Optional<Duration> whole(Conversion conversion) throws IOException {
    if (command.isEmpty()) {
      return Optional.empty();
    }
    Path input = folder.resolve("in.tif");
    Path output = folder.resolve("out.tif");
    if (!Files.exists(input)) {
      Pictures.write(input, pixels);
    }
    long best = Long.MAX_VALUE;
    for (long first = System.nanoTime();
        best == Long.MAX_VALUE || System.nanoTime() - first < patience.toNanos(); ) {
      long start = System.nanoTime();
      conversion.run(input, output);
      best = Math.min(best, System.nanoTime() - start);
      Files.delete(output);
    }
    return Optional.of(Duration.ofNanos(best));
  }

  /** Frees the picture and deletes its files. The device stays open. */
  @Override
  public void close() throws IOException {
    arena.close();
    Files.deleteIfExists(folder.resolve("in.tif"));
    Files.deleteIfExists(folder.resolve("out.tif"));
    Files.delete(folder);
  }
}
