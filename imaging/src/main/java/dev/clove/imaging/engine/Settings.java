package dev.clove.imaging.engine;

import dev.clove.DeviceInfo;
import dev.clove.imaging.Region;
import java.util.function.DoubleConsumer;

/**
 * How a job may use its device.
 *
 * @param gpu whether to plan as for a GPU, with large tiles and light steps repeated
 * @param budget the bytes for tiles and bands, or 0 for the default
 * @param tile the size of a tile, or empty to choose one
 * @param progress told the fraction that is done
 */
public record Settings(boolean gpu, long budget, Region tile, DoubleConsumer progress) {
  private static final long DEFAULT_BUDGET = 512L << 20;

  public Settings withBudget(long bytes) {
    return new Settings(gpu, bytes, tile, progress);
  }

  public Settings withTile(Region size) {
    return new Settings(gpu, budget, size, progress);
  }

  public Settings withProgress(DoubleConsumer listener) {
    return new Settings(gpu, budget, tile, listener);
  }

  public Settings forGpu() {
    return new Settings(true, budget, tile, progress);
  }

  /** The bytes for the rows of the output, and as many again for those of the inputs. */
  long bandBytes() {
    return (budget == 0 ? DEFAULT_BUDGET : budget) / 3;
  }

  /** The bytes for a tile and its intermediates. */
  long tileBytes(DeviceInfo device) {
    return budget == 0 && device.type() != DeviceInfo.Type.CPU
        ? device.memoryBytes() / 4
        : bandBytes();
  }
}
