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
 * @param arguments as for a launch, with an {@link Input}, an {@link Output} or an {@link Update}
 *     for each buffer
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
   * A buffer that the kernel only reads.
   *
   * @param type a scalar or a vector
   * @param length in elements
   * @param content what it holds
   */
  public record Input(DataType type, long length, Content content) {
    /** Random values: floating-point numbers in [0, 1), or integers of any bits. */
    public Input(DataType type, long length) {
      this(type, length, Content.random());
    }
  }

  /**
   * A buffer that starts as zeros, and must come out the same on every device.
   *
   * @param type a scalar or a vector
   * @param length in elements
   * @param tolerance as a share of the largest magnitude; 0 asks for equal values
   * @param outliers the share of components that may miss the tolerance, for a kernel in which
   *     rounding can decide a branch
   */
  public record Output(DataType type, long length, double tolerance, double outliers) {
    /** An output without outliers. */
    public Output(DataType type, long length, double tolerance) {
      this(type, length, tolerance, 0);
    }
  }

  /**
   * A buffer that the kernel changes in place. It is restored before each launch, outside the time.
   *
   * @param start what it holds before a launch
   * @param tolerance as for an {@link Output}
   */
  public record Update(Input start, double tolerance) {}
}
