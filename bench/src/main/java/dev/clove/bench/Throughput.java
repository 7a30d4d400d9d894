package dev.clove.bench;

import java.time.Duration;

/**
 * The speed of a pass over a grid, which memory limits.
 *
 * @param name what a report calls it
 * @param time the best pass, once the times are steady
 * @param points how many it computes
 * @param bytesPerPoint what it has to read and write, given a perfect cache
 * @param correct whether the result passed its check
 */
public record Throughput(
    String name, Duration time, long points, int bytesPerPoint, boolean correct) {
  /** The bandwidth that the counted bytes amount to. */
  public double bytesPerSecond() {
    return 1e9 * points * bytesPerPoint / time.toNanos();
  }
}
