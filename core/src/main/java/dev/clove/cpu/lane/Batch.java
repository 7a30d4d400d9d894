package dev.clove.cpu.lane;

/**
 * How many work-items run side by side, and in registers of what size. With more lanes than a
 * register has, the registers' independent chains of work are interleaved.
 *
 * @param lanes a power of two, at most 64
 */
public record Batch(int lanes, int registerBits) {
  /** The scalar path. */
  public static final Batch SCALAR = new Batch(1, 0);

  public boolean isScalar() {
    return lanes == 1;
  }
}
