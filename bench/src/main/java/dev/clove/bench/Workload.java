package dev.clove.bench;

import dev.clove.BuildOption;
import dev.clove.DataType;
import dev.clove.Range;
import dev.clove.Source;
import java.util.List;

/**
 * One launch to time. {@link Kernels} and {@link Checking} list them, and {@link Race} runs one.
 */
public final class Workload {
  private final String name;
  final Source source;
  final List<BuildOption> options;
  final String kernel;
  final Range range;

  /** As for a launch, with an {@link Input} or an {@link Output} for each buffer. */
  final List<Object> arguments;

  Workload(
      String name,
      Source source,
      List<BuildOption> options,
      String kernel,
      Range range,
      List<Object> arguments) {
    this.name = name;
    this.source = source;
    this.options = options;
    this.kernel = kernel;
    this.range = range;
    this.arguments = arguments;
  }

  /** What a report calls it. */
  public String name() {
    return name;
  }

  @Override
  public String toString() {
    return name;
  }

  /**
   * A buffer that the kernel only reads.
   *
   * @param type a scalar or a vector
   * @param length in elements
   * @param content what it holds
   */
  record Input(DataType type, long length, Content content) {
    /** Random values: floating-point numbers in [0, 1), or integers of any bits. */
    Input(DataType type, long length) {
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
  record Output(DataType type, long length, double tolerance, double outliers) {
    /** An output without outliers. */
    Output(DataType type, long length, double tolerance) {
      this(type, length, tolerance, 0);
    }
  }
}
