package dev.clove.imaging;

import dev.clove.Device;
import dev.clove.DeviceInfo;
import dev.clove.formats.ElementType;
import dev.clove.formats.PictureWriter;
import dev.clove.imaging.engine.Engine;
import dev.clove.imaging.engine.Resident;
import dev.clove.imaging.engine.Settings;
import dev.clove.imaging.model.Plane;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.DoubleConsumer;
import java.util.function.UnaryOperator;

/**
 * Computes graphs on a device, in tiles. A renderer is immutable and thread-safe, and keeps the
 * kernels that it has compiled, so use one for many images. Calls from several threads overlap,
 * each within a memory budget of its own, and fail apart.
 *
 * {@snippet :
 * try (var device = Device.open()) {
 *   BufferedImage blurred = Renderer.on(device).toImage(Graph.of(image).gaussianBlur(4));
 * }
 * }
 *
 * <p>A result that is empty, unbounded, longer than 2^20 pixels or larger than 2^34 is refused with
 * {@link IllegalArgumentException}. Methods that declare no {@link IOException} throw {@link
 * java.io.UncheckedIOException} if a file cannot be read. Interrupting the thread stops a job at
 * the next tile.
 */
public final class Renderer {
  private final Engine engine;
  private final Settings settings;

  private Renderer(Engine engine, Settings settings) {
    this.engine = engine;
    this.settings = settings;
  }

  /** A renderer that needs no closing, and lasts as long as its device. */
  public static Renderer on(Device device) {
    boolean gpu = device.info().type() != DeviceInfo.Type.CPU;
    return new Renderer(new Engine(device), new Settings(gpu, 0, Region.EMPTY, _ -> {}));
  }

  /**
   * Keeping tiles and the rows of files within this many bytes. The default is 512 MiB, and besides
   * a quarter of a GPU's memory. Only margins that alone are larger than the budget can exceed it.
   */
  public Renderer withMemoryBudget(long bytes) {
    if (bytes < 1 << 16) {
      throw new IllegalArgumentException("a memory budget is at least 65536 bytes, not " + bytes);
    }
    return new Renderer(engine, settings.withBudget(bytes));
  }

  /** With tiles of this size, whatever the budget. The result does not depend on it. */
  public Renderer withTileSize(int width, int height) {
    if (width < 1 || height < 1) {
      throw new IllegalArgumentException("a tile cannot be " + width + " x " + height);
    }
    return new Renderer(engine, settings.withTile(Region.between(0, 0, width, height)));
  }

  /**
   * Telling {@code listener} the fraction that is done, up to 1, on the caller's thread after each
   * tile.
   */
  public Renderer withProgress(DoubleConsumer listener) {
    return new Renderer(engine, settings.withProgress(listener));
  }

  /** Planning as for a GPU, so that those plans can be tested without one. */
  Renderer asForGpu() {
    return new Renderer(engine, settings.forGpu());
  }

  /** The graph's bounds as an sRGB image of {@link BufferedImage#TYPE_INT_ARGB}. */
  public BufferedImage toImage(Graph graph) {
    return lowered(
        graph,
        plane -> {
          Region region = Limits.forArray(plane.bounds(), 1);
          var image =
              new BufferedImage(region.width(), region.height(), BufferedImage.TYPE_INT_ARGB);
          engine.render(
              plane,
              region,
              ElementType.UINT8,
              settings,
              (top, rows) -> {
                int[] pixels =
                    rows.data().toArray(ValueLayout.JAVA_INT.withOrder(ByteOrder.BIG_ENDIAN));
                Arrays.setAll(pixels, i -> Integer.rotateRight(pixels[i], 8));
                image
                    .getRaster()
                    .setDataElements(
                        0, top, region.width(), pixels.length / region.width(), pixels);
              });
          return image;
        });
  }

  /** The graph's bounds as rows of linear red, green and blue and straight alpha. */
  public float[] toFloatArray(Graph graph) {
    return lowered(graph, plane -> floats(plane, plane.bounds()));
  }

  /** Any region, as in {@link #toFloatArray(Graph)}. The graph may be unbounded. */
  public float[] toFloatArray(Graph graph, Region region) {
    return lowered(graph, plane -> floats(plane, region));
  }

  private float[] floats(Plane plane, Region region) throws IOException {
    float[] pixels = new float[4 * (int) Limits.forArray(region, 4).area()];
    engine.render(
        plane,
        region,
        ElementType.FLOAT32,
        settings,
        (top, rows) ->
            MemorySegment.copy(
                rows.data(),
                ValueLayout.JAVA_FLOAT,
                0,
                pixels,
                4 * top * region.width(),
                (int) rows.length()));
    return pixels;
  }

  /**
   * Streams the graph's bounds to a file, with the depth, colour profile and EXIF data of its main
   * input. If that is grey or has no alpha, so is the file, unless the result would lose by it.
   */
  public void save(Graph graph, Path file) throws IOException {
    save(graph, file, UnaryOperator.identity());
  }

  /**
   * As {@link #save(Graph, Path)}. The file appears whole or not at all.
   *
   * @param options changes those that come from the main input
   */
  public void save(Graph graph, Path file, UnaryOperator<PictureWriter.Options> options)
      throws IOException {
    try (var lowering = new Lowering(settings.gpu())) {
      Plane plane = lowering.plane(graph);
      Region region = Limits.checked(plane.bounds());
      Saving.save(
          lowering,
          region,
          file,
          options,
          (type, bands) -> {
            engine.render(plane, region, type, settings, (_, rows) -> bands.accept(rows));
            lowering.readLastRows();
          });
    }
  }

  byte[] compute(Graph graph, PassRows portion) throws IOException {
    try (var lowering = new Lowering(settings.gpu())) {
      byte[] result = portion.compute(lowering.plane(graph), lowering.measured(), engine, settings);
      lowering.readLastRows();
      return result;
    }
  }

  /**
   * Puts the graph's pictures on the device, with room for its result. They must all fit. It runs
   * in the device's default queue.
   */
  public Rendering prepare(Graph graph) {
    return lowered(
        graph,
        plane ->
            new Rendering(
                new Resident(engine, plane, Limits.checked(plane.bounds()), settings),
                plane.bounds()));
  }

  private interface Use<T> {
    T of(Plane plane) throws IOException;
  }

  private <T> T lowered(Graph graph, Use<T> use) {
    try (var lowering = new Lowering(settings.gpu())) {
      T result = use.of(lowering.plane(graph));
      lowering.readLastRows();
      return result;
    } catch (IOException failure) {
      throw Lowering.unchecked(failure);
    }
  }
}
