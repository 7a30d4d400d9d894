package dev.clove.imaging.engine;

import dev.clove.Buffer;
import dev.clove.CommandQueue;
import dev.clove.Device;
import dev.clove.Kernel;
import dev.clove.Range;
import dev.clove.formats.ElementType;
import dev.clove.imaging.Region;
import dev.clove.imaging.model.Batches;
import dev.clove.imaging.model.Call;
import dev.clove.imaging.model.Picture;
import dev.clove.imaging.model.Plane;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongConsumer;

/** The memory and kernels of a job, and the loop over its tiles. */
final class Runner implements AutoCloseable {
  private static final int GROUP_WIDTH = 32;
  private static final int GROUP_HEIGHT = 8;

  private final Device device;
  private final CommandQueue queue;
  private final Job job;
  private final Map<Picture, Buffer> resident;
  private final Map<Node, Kernel> kernels = new HashMap<>();
  private final List<Buffer> slots = new ArrayList<>();
  private final Map<Picture, Rows> rows = new HashMap<>();
  private final Arguments tables;
  private final Buffer nothing;
  private final Arena arena = Arena.ofShared();
  private final MemorySegment staging;
  private Map<Plane, List<float[]>> extremes = Map.of();

  /**
   * @param resident all of the job's pictures on the device, or none
   */
  Runner(Engine engine, CommandQueue queue, Job job, Map<Picture, Buffer> resident) {
    device = engine.device();
    this.queue = queue;
    this.job = job;
    this.resident = resident;
    job.stages.forEach(
        stage -> kernels.put(stage.node(), engine.kernel(stage.source(), stage.kernel())));
    tables = new Arguments(device);
    nothing = View.allocate(device, 0);
    staging = arena.allocate(job.footprint.fetched(), 64);
  }

  /**
   * @param known the extremes of the planes that the job measures
   * @param progress told the number of pixels in each tile that is done
   */
  void run(Sink sink, Map<Plane, List<float[]>> known, LongConsumer progress) throws IOException {
    extremes = known;
    for (int slot = slots.size(); slot < job.footprint.slots().size(); slot++) {
      slots.add(View.allocate(device, job.footprint.slots().get(slot)));
    }
    for (Picture picture : job.pictures()) {
      if (!resident.containsKey(picture)) {
        rows.put(picture, job.open(picture));
      }
    }
    List<Region> bands = job.tiling.bands();
    for (int band = 0; band < bands.size(); band++) {
      for (Rows each : rows.values()) {
        each.advance(band);
      }
      for (Region tile : job.tiling.tiles(bands.get(band))) {
        if (Thread.currentThread().isInterrupted()) {
          throw new InterruptedIOException("interrupted");
        }
        View target = sink.target(tile);
        compute(new Schedule(job.stages, tile, !resident.isEmpty()), target);
        sink.accept(target);
        progress.accept(tile.area());
      }
    }
  }

  private void compute(Schedule schedule, View target) throws IOException {
    for (Schedule.Task task : schedule.tasks()) {
      Rows source = task.origin.picture().map(rows::get).orElse(null);
      if (source != null) {
        source.copy(task.region, staging);
        slots.get(task.slot).slice(0, task.bytes() / 4).write(staging.asSlice(0, task.bytes()));
      }
      for (Schedule.Launch launch : task.launches) {
        launch(launch, task == schedule.result() ? target : view(task));
      }
    }
  }

  private View view(Schedule.Task task) {
    Picture picture = task.origin.picture().orElse(null);
    if (picture == null) {
      return new View(slots.get(task.slot), task.region, task.stride());
    }
    Buffer whole = resident.get(picture);
    return whole == null
        ? View.dense(View.typed(slots.get(task.slot), picture.type()), task.region)
        : View.dense(View.typed(whole, picture.type()), picture.bounds());
  }

  private void launch(Schedule.Launch launch, View target) {
    Stage stage = launch.stage();
    Region region = launch.region();
    List<Object> arguments = new ArrayList<>();
    if (stage.node().isPlain()) {
      Schedule.Task input = launch.inputs().getFirst().orElseThrow();
      arguments.add(view(input).buffer().slice(0, 4 * input.region.area()));
      arguments.add(target.buffer().slice(0, 4 * region.area()));
    } else {
      addViews(launch, target, arguments);
    }
    for (Object argument : stage.arguments()) {
      if (argument instanceof Call.Extremes(Plane plane)) {
        arguments.addAll(Objects.requireNonNull(extremes.get(plane)));
      } else {
        arguments.add(tables.of(argument));
      }
    }
    Kernel kernel = Objects.requireNonNull(kernels.get(stage.node()));
    queue.launch(
        kernel,
        stage.range().map(range -> range.apply(region)).orElseGet(() -> eachPixel(kernel, region)),
        arguments.toArray());
  }

  private void addViews(Schedule.Launch launch, View target, List<Object> arguments) {
    Region region = launch.region();
    List<Stage.Port> ports = launch.stage().ports();
    Collections.addAll(arguments, region.x(), region.y(), region.right(), region.bottom());
    target.addTo(arguments);
    for (int port = 0; port < ports.size(); port++) {
      ElementType type = ports.get(port).picture().map(Picture::type).orElse(ElementType.FLOAT32);
      launch
          .inputs()
          .get(port)
          .map(this::view)
          .orElseGet(() -> View.dense(View.typed(nothing, type), Region.EMPTY))
          .addTo(arguments);
    }
  }

  /** Left to itself, a driver gives a region of prime width groups of one work-item. */
  private Range eachPixel(Kernel kernel, Region region) {
    if (!device.info().usesDriver()) {
      return Range.of(Batches.cover(region.width()), region.height());
    }
    long width = Math.min(GROUP_WIDTH, kernel.maxGroupSize());
    long height = Math.min(GROUP_HEIGHT, kernel.maxGroupSize() / width);
    return Range.of(
            Math.ceilDiv(region.width(), width) * width,
            Math.ceilDiv(region.height(), height) * height)
        .withLocal(width, height);
  }

  @Override
  public void close() throws IOException {
    slots.forEach(Buffer::close);
    nothing.close();
    tables.close();
    arena.close();
    for (Rows each : rows.values()) {
      each.close();
    }
  }
}
