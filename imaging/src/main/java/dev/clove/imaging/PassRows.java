package dev.clove.imaging;

import dev.clove.formats.ElementType;
import dev.clove.formats.HostArray;
import dev.clove.formats.PictureWriter;
import dev.clove.imaging.divide.Portion;
import dev.clove.imaging.engine.Engine;
import dev.clove.imaging.engine.Settings;
import dev.clove.imaging.model.Plane;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** A {@link Portion}, here beside the lowering and the saving that it needs. */
final class PassRows implements Portion {
  private static final long serialVersionUID = 1;
  private static final int CHANNELS = 4;

  /** The pixels to compute. */
  private final Region region;

  /** The type of the rows. */
  private final ElementType type;

  /** The least and the greatest pixel that each earlier pass has found. */
  private final float[][][] extremes;

  private PassRows(Region region, ElementType type, float[][][] extremes) {
    this.region = region;
    this.type = type;
    this.extremes = extremes;
  }

  /** {@link Portion#save}, which finds it by its name. */
  static void save(Graph graph, Path file, UnaryOperator<PictureWriter.Options> options, Team team)
      throws IOException {
    try (var lowering = new Lowering(false)) {
      Region region = Limits.checked(lowering.plane(graph).bounds());
      var extremes = new float[lowering.measured().size()][][];
      for (int pass = 0; pass < extremes.length; pass++) {
        Region bounds = lowering.measured().get(pass).bounds();
        extremes[pass] =
            measure(
                team,
                new PassRows(
                    bounds.isEmpty() ? new Region(0, 0, 1, 1) : bounds,
                    ElementType.FLOAT32,
                    Arrays.copyOf(extremes, pass)));
      }
      Saving.save(
          lowering,
          region,
          file,
          options,
          (type, bands) -> {
            var pass = new PassRows(region, type, extremes);
            team.compute(pass, rows -> bands.accept(pass.view(rows)));
          });
    }
  }

  private static float[][] measure(Team team, Portion pass) throws IOException {
    var least = new float[CHANNELS];
    var greatest = new float[CHANNELS];
    Arrays.fill(least, Float.MAX_VALUE);
    Arrays.fill(greatest, -Float.MAX_VALUE);
    team.compute(
        pass,
        result -> {
          FloatBuffer found = ByteBuffer.wrap(result).asFloatBuffer();
          for (int channel = 0; channel < CHANNELS; channel++) {
            least[channel] = Math.min(least[channel], found.get(channel));
            greatest[channel] = Math.max(greatest[channel], found.get(CHANNELS + channel));
          }
        });
    return new float[][] {least, greatest};
  }

  @Override
  public int height() {
    return region.height();
  }

  @Override
  public int rowBytes() {
    return Math.multiplyExact(region.width(), CHANNELS * type.bytes());
  }

  @Override
  public Portion rows(int top, int count) {
    Objects.checkFromIndexSize(top, count, height());
    return new PassRows(
        new Region(region.x(), region.y() + top, region.width(), count), type, extremes);
  }

  @Override
  public byte[] computeOn(Renderer renderer, Graph graph) throws IOException {
    return renderer.compute(graph, this);
  }

  private HostArray view(byte[] rows) {
    return HostArray.of(
        type, MemorySegment.ofArray(rows), rows.length / rowBytes(), region.width(), CHANNELS);
  }

  byte[] compute(Plane result, List<Plane> measured, Engine engine, Settings settings)
      throws IOException {
    Map<Plane, List<float[]>> known = new HashMap<>();
    for (int pass = 0; pass < extremes.length; pass++) {
      known.put(measured.get(pass), List.of(extremes[pass]));
    }
    if (extremes.length < measured.size()) {
      var found = new byte[2 * CHANNELS * Float.BYTES];
      FloatBuffer floats = ByteBuffer.wrap(found).asFloatBuffer();
      engine.extremes(measured.get(extremes.length), region, settings, known).forEach(floats::put);
      return found;
    }
    var rows = new byte[Math.multiplyExact(height(), rowBytes())];
    engine.render(
        result,
        region,
        type,
        settings,
        known,
        (top, band) ->
            MemorySegment.ofArray(rows).asSlice((long) top * rowBytes()).copyFrom(band.data()));
    return rows;
  }
}
