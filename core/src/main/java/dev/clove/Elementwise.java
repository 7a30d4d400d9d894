package dev.clove;

import org.jspecify.annotations.Nullable;

/**
 * A kernel made from statements that run once for each index {@code i}.
 *
 * {@snippet :
 * var axpy = Elementwise.of(device, "float a, const float *x, float *y", "y[i] += a * x[i]");
 * axpy.apply(2f, x, y);
 * }
 */
public final class Elementwise {
  /** A global size that is a multiple of this leaves the device a good local size to choose. */
  private static final int GRAIN = 256;

  private final Kernel kernel;
  private final IndexedParameters parameters;

  private Elementwise(Kernel kernel) {
    this.kernel = kernel;
    this.parameters = IndexedParameters.of(kernel, 1);
  }

  /**
   * Compiles a map.
   *
   * @param parameters declarations in OpenCL C; a pointer with no address space is global
   * @param statements OpenCL C, in which {@code i} is a {@code long}
   * @throws BuildException if they have errors
   */
  public static Elementwise of(
      Device device, String parameters, String statements, BuildOption... options) {
    return of(device, Source.of(""), parameters, statements, options);
  }

  /** Compiles a map that uses the types and functions of {@code prelude}. */
  public static Elementwise of(
      Device device, Source prelude, String parameters, String statements, BuildOption... options) {
    String code =
        IndexedParameters.PROLOGUE
            + """
            kernel void elementwise(
            #line 1 "<parameters>"
            %s
                long clove_count) {
              const long i = get_global_id(0);
              if (i < clove_count) {
            #line 1 "<statements>"
            %s
                ;
              }
            }
            """
                .formatted(IndexedParameters.declare(parameters), statements);
    return new Elementwise(
        device.compile(prelude.followedBy("<elementwise>", code), options).kernel("elementwise"));
  }

  /**
   * Runs the map in the default queue, over buffers that all have the same number of elements.
   *
   * @param arguments as {@link Kernel#launch} takes them
   */
  public Event apply(@Nullable Object... arguments) {
    @Nullable Object[] given = Arguments.orOneNull(arguments);
    return launch(kernel.device().queue(), parameters.commonLength(given), given);
  }

  /**
   * Runs the map in a queue for each {@code i} below {@code count}, whatever the buffers' sizes.
   */
  public Event launch(CommandQueue queue, long count, @Nullable Object... arguments) {
    @Nullable Object[] all = parameters.arguments(count, Arguments.orOneNull(arguments), count);
    return queue.launch(kernel, Range.of(Math.ceilDiv(Math.max(1, count), GRAIN) * GRAIN), all);
  }
}
