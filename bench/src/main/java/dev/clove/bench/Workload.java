package dev.clove.bench;

import dev.clove.BuildOption;
import dev.clove.DataType;
import dev.clove.Range;
import dev.clove.Source;
import java.util.List;

/**
 * One launch to time.
 *
 * @param name what a report calls it
 * @param source the program
 * @param options how to build it
 * @param kernel the kernel's name
 * @param range the work-items
 * @param arguments as for a launch, with an {@link Input} or an {@link Output} for each buffer
 */
public record Workload(
    String name,
    Source source,
    List<BuildOption> options,
    String kernel,
    Range range,
    List<Object> arguments) {
  /** Copies the lists. */
  public Workload {
    options = List.copyOf(options);
    arguments = List.copyOf(arguments);
  }

  /**
   * A buffer of seeded random floats in [0, 1).
   *
   * @param type float, or a vector of floats
   * @param length in elements
   */
  public record Input(DataType type, long length) {}

  /**
   * A buffer that starts as zeros, and must come out the same on every device.
   *
   * @param type of 32-bit components
   * @param length in elements
   * @param tolerance for floats, as a share of the largest magnitude; 0 asks for the same bits
   */
  public record Output(DataType type, long length, double tolerance) {}
}
