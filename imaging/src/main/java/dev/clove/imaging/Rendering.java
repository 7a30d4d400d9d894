package dev.clove.imaging;

import dev.clove.Buffer;
import dev.clove.imaging.engine.Resident;
import java.io.IOException;

/**
 * A graph whose pictures and result stay on a device, where your own kernels can read the result
 * and the graph can be timed without its files. One thread at a time may use it.
 */
public final class Rendering implements AutoCloseable {
  private final Resident resident;
  private final Region bounds;

  Rendering(Resident resident, Region bounds) {
    this.resident = resident;
    this.bounds = bounds;
  }

  /** The region that is computed. */
  public Region bounds() {
    return bounds;
  }

  /**
   * Computes the graph afresh, and waits for it.
   *
   * @return rows of linear red, green and blue and straight alpha, in the same buffer each time
   */
  public Buffer run() {
    try {
      resident.run();
      return resident.result();
    } catch (IOException interrupted) {
      throw Lowering.unchecked(interrupted);
    }
  }

  /** Frees the device's memory, that of the result too. */
  @Override
  public void close() {
    try {
      resident.close();
    } catch (IOException failure) {
      throw Lowering.unchecked(failure);
    }
  }
}
