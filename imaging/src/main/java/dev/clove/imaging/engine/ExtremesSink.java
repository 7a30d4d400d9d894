package dev.clove.imaging.engine;

import dev.clove.Buffer;
import dev.clove.CommandQueue;
import dev.clove.Kernel;
import dev.clove.Range;
import dev.clove.imaging.Region;
import dev.clove.imaging.model.Code;
import java.util.Arrays;
import java.util.List;

/** Finds each channel's least and greatest value, without bringing the tiles to the host. */
final class ExtremesSink implements Sink, AutoCloseable {
  private static final Code CODE = Code.of(ExtremesSink.class, "extremes.cl");

  private final CommandQueue queue;
  private final Kernel fold;
  private final Buffer tile;
  private final Buffer least;
  private final Buffer greatest;

  ExtremesSink(Engine engine, CommandQueue queue, Tiling tiling) {
    this.queue = queue;
    fold = engine.kernel(CODE.text(), "fold_columns");
    tile = View.allocate(engine.device(), 16 * tiling.middle().area());
    least = View.allocate(engine.device(), 16L * tiling.width());
    greatest = View.allocate(engine.device(), 16L * tiling.width());
    queue.fill(least, Float.MAX_VALUE);
    queue.fill(greatest, -Float.MAX_VALUE);
  }

  @Override
  public View target(Region region) {
    return View.dense(tile, region);
  }

  @Override
  public void accept(View view) {
    queue.launch(
        fold,
        Range.of(view.region().width()),
        tile,
        view.stride(),
        view.region().height(),
        least,
        greatest);
  }

  /** The two {@code float4} arguments. */
  List<float[]> result() {
    float[] low = least.toFloatArray();
    float[] high = greatest.toFloatArray();
    for (int i = 4; i < low.length; i++) {
      low[i % 4] = Math.min(low[i % 4], low[i]);
      high[i % 4] = Math.max(high[i % 4], high[i]);
    }
    return List.of(Arrays.copyOf(low, 4), Arrays.copyOf(high, 4));
  }

  @Override
  public void close() {
    List.of(tile, least, greatest).forEach(Buffer::close);
  }
}
