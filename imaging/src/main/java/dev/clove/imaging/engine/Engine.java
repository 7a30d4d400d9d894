package dev.clove.imaging.engine;

import dev.clove.Buffer;
import dev.clove.BuildOption;
import dev.clove.CommandQueue;
import dev.clove.Device;
import dev.clove.Kernel;
import dev.clove.Program;
import dev.clove.Source;
import dev.clove.formats.ElementType;
import dev.clove.formats.HostArray;
import dev.clove.imaging.Region;
import dev.clove.imaging.model.Format;
import dev.clove.imaging.model.Picture;
import dev.clove.imaging.model.Plane;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongConsumer;

/**
 * Computes planes on one device, and keeps the programs that it has compiled. Each job has a queue
 * of its own. In a shared one, a job could be told of another's failure, and that one go on
 * unaware.
 */
public final class Engine {
  private static final int MOST_PROGRAMS = 256;

  /** Takes a result from the top down. The rows are valid until it returns. */
  public interface Bands {
    void accept(int top, HostArray rows) throws IOException;
  }

  private final Device device;

  /** From the least to the most recently used. */
  private final LinkedHashMap<String, Program> programs = new LinkedHashMap<>(16, 0.75f, true);

  public Engine(Device device) {
    this.device = device;
  }

  public Device device() {
    return device;
  }

  synchronized Kernel kernel(String source, String name) {
    List<BuildOption> options =
        device.info().usesDriver() ? List.of(BuildOption.define("CLOVE_PADDED")) : List.of();
    Program program =
        programs.computeIfAbsent(
            source, _ -> device.compile(Source.of("<fused>", source), options));
    if (programs.size() > MOST_PROGRAMS) {
      programs.pollFirstEntry();
    }
    return program.kernel(name);
  }

  /** Streams a region, as sRGB integers or linear floats with straight alpha. */
  public void render(Plane plane, Region region, ElementType type, Settings settings, Bands bands)
      throws IOException {
    render(plane, region, type, settings, Map.of(), bands);
  }

  /** The same, where the extremes of some planes are {@code known} and need no pass. */
  public void render(
      Plane plane,
      Region region,
      ElementType type,
      Settings settings,
      Map<Plane, List<float[]>> known,
      Bands bands)
      throws IOException {
    Plane stored = plane.as(type.isInteger() ? Format.PERCEPTUAL : Format.LINEAR);
    var job = new Job(stored, region, type, device.info(), settings, false);
    Map<Plane, Job> measures = new LinkedHashMap<>();
    addMeasures(job, settings, false, known.keySet(), measures);
    double total =
        region.area() + measures.keySet().stream().mapToDouble(each -> each.bounds().area()).sum();
    long[] done = {0};
    LongConsumer progress =
        pixels -> {
          done[0] += pixels;
          settings.progress().accept(done[0] / total);
        };
    try (CommandQueue queue = device.newQueue()) {
      Map<Plane, List<float[]>> extremes = measure(queue, measures, Map.of(), known, progress);
      try (var runner = new Runner(this, queue, job, Map.of());
          var sink = new BandSink(device, job.tiling, type, bands)) {
        runner.run(sink, extremes, progress);
      }
    }
  }

  /** Each channel's least and greatest value in a region, given the extremes that it needs. */
  public List<float[]> extremes(
      Plane plane, Region region, Settings settings, Map<Plane, List<float[]>> known)
      throws IOException {
    var job = new Job(plane, region, ElementType.FLOAT32, device.info(), settings, false);
    try (CommandQueue queue = device.newQueue()) {
      return Objects.requireNonNull(
          measure(queue, Map.of(plane, job), Map.of(), known, _ -> {}).get(plane));
    }
  }

  /** The jobs that find extremes for a job, each after those that it needs. */
  Map<Plane, Job> measures(Job job, Settings settings, boolean resident) {
    Map<Plane, Job> measures = new LinkedHashMap<>();
    addMeasures(job, settings, resident, Set.of(), measures);
    return measures;
  }

  private void addMeasures(
      Job job, Settings settings, boolean resident, Set<Plane> known, Map<Plane, Job> measures) {
    for (Plane plane : job.measured()) {
      if (!known.contains(plane) && !measures.containsKey(plane)) {
        Region region = plane.bounds().isEmpty() ? new Region(0, 0, 1, 1) : plane.bounds();
        var measure =
            new Job(plane, region, ElementType.FLOAT32, device.info(), settings, resident);
        addMeasures(measure, settings, resident, known, measures);
        measures.put(plane, measure);
      }
    }
  }

  Map<Plane, List<float[]>> measure(
      CommandQueue queue,
      Map<Plane, Job> measures,
      Map<Picture, Buffer> resident,
      Map<Plane, List<float[]>> known,
      LongConsumer progress)
      throws IOException {
    Map<Plane, List<float[]>> extremes = new HashMap<>(known);
    for (Map.Entry<Plane, Job> measure : measures.entrySet()) {
      try (var runner = new Runner(this, queue, measure.getValue(), resident);
          var sink = new ExtremesSink(this, queue, measure.getValue().tiling)) {
        runner.run(sink, extremes, progress);
        extremes.put(measure.getKey(), sink.result());
      }
    }
    return extremes;
  }
}
