package dev.clove.bench;

import java.time.Duration;

/**
 * The speed of a multigrid solver.
 *
 * @param name what a report calls it
 * @param time the best solve, once the times are steady
 * @param unknowns how many it finds
 * @param error the largest difference from the exact solution, in units of π²h²/12, which is the
 *     error of the discretisation for Poisson's equation
 */
public record SolveRate(String name, Duration time, long unknowns, double error) {
  /** The unknowns over the time. */
  public double unknownsPerSecond() {
    return 1e9 * unknowns / time.toNanos();
  }

  /** Whether the error is of the size of the discretisation's. */
  public boolean correct() {
    return error < 3;
  }
}
