package dev.clove;

import dev.clove.backend.Executable;
import dev.clove.compiler.signature.KernelDeclaration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A kernel of a program. It is immutable, and any number of threads may launch it at once. */
public final class Kernel {
  private final Device device;
  private final Executable executable;

  /** What the source says of a kernel that does not affect how it is called. */
  public static final class Declaration {
    private final KernelDeclaration written;

    private Declaration(KernelDeclaration written) {
      this.written = written;
    }

    /** Those of its attributes that OpenCL defines, such as {@code work_group_size_hint(8,8,1)}. */
    public List<String> attributes() {
      return List.copyOf(written.attributes());
    }

    /** The size of the {@code local} variables that it declares. */
    public long localBytes() {
      return written.localBytes();
    }

    /** The type of the parameter at this index by its own name, such as {@code real*}. */
    public String typeName(int parameter) {
      return written.parameters().get(parameter).typeName();
    }

    /** Whether the parameter at this index is a {@code restrict} pointer. */
    public boolean isRestrict(int parameter) {
      return written.parameters().get(parameter).isRestrict();
    }

    /** Whether the parameter at this index points to {@code volatile} memory. */
    public boolean isVolatile(int parameter) {
      return written.parameters().get(parameter).isVolatile();
    }
  }

  Kernel(Device device, Executable executable) {
    this.device = device;
    this.executable = executable;
  }

  /** The device that it was compiled for. */
  public Device device() {
    return device;
  }

  /** Its name in the source. */
  public String name() {
    return executable.signature().name();
  }

  /** Its parameters, in order. */
  public List<Parameter> parameters() {
    return executable.signature().parameters();
  }

  /** The three sizes of its {@code reqd_work_group_size} attribute, or none. */
  public List<Integer> requiredLocalSize() {
    return executable.signature().requiredLocalSize();
  }

  /**
   * How it is written. It is absent only on a driver that can read the source where Clove cannot,
   * or finds other parameters in it.
   */
  public Optional<Declaration> declaration() {
    return executable.signature().declaration().map(Declaration::new);
  }

  /** The most work-items in a work-group with which its device promises to run it. */
  public long maxGroupSize() {
    return executable.maxGroupSize();
  }

  /**
   * Launches the kernel in its device's default queue, and returns at once. Values are copied
   * before it does.
   *
   * <table>
   *   <caption>Arguments</caption>
   *   <tr><th>Parameter<th>Argument
   *   <tr><td>integer<td>an integer in the type's range; see {@link Unsigned}
   *   <tr><td>floating point<td>a float or a double, or an integer that it holds exactly
   *   <tr><td>vector, array<td>a primitive array or a {@link List}, of the same length
   *   <tr><td>struct<td>a record or a {@link java.util.Map}, with the members' names
   *   <tr><td>any of these<td>a {@link java.lang.foreign.MemorySegment} of its bytes
   *   <tr><td>global or constant pointer<td>a {@link Buffer} of the same scalars, or null
   *   <tr><td>local pointer<td>a {@link Local}
   *   <tr><td>image, sampler<td>an {@link Image}, a {@link Sampler}
   * </table>
   *
   * @throws IllegalArgumentException if the range or an argument does not fit the kernel
   */
  public Event launch(Range range, @Nullable Object... arguments) {
    return device.queue().launch(this, range, arguments);
  }

  /** Compiles the kernel down to loadable code for a typical launch, and says how it would run. */
  public Explanation explain() {
    return device.whileOpen(() -> executable.explain(null));
  }

  /**
   * Says how the kernel would run over this range.
   *
   * @throws IllegalArgumentException if the range does not fit the kernel
   */
  public Explanation explain(Range range) {
    return device.whileOpen(() -> executable.explain(fit(range)));
  }

  /** Checks a range against this kernel, and gives it the required local size if it has none. */
  Range fit(Range range) {
    Range fitted = requiredLocalSize().isEmpty() ? range : withRequiredSize(range);
    long items = 1;
    for (int dimension = 0; dimension < fitted.dimensions(); dimension++) {
      items *= fitted.local(dimension).orElse(1);
    }
    // NVIDIA's driver promises 256 for kernels that it runs with 1024, so it gets to decide.
    long limit = device.info().maxGroupSize();
    if (items > limit) {
      throw new IllegalArgumentException(
          "kernel '%s' allows at most %s work-items in a group on this device, not %s"
              .formatted(name(), limit, items));
    }
    return fitted;
  }

  private Range withRequiredSize(Range range) {
    var local = new long[range.dimensions()];
    for (int dimension = 0; dimension < 3; dimension++) {
      long required = requiredLocalSize().get(dimension);
      if (range.local(dimension).orElse(required) != required
          || range.global(dimension) % required != 0) {
        throw new IllegalArgumentException(
            "kernel '%s' requires work-groups of %s, which does not fit the range %s"
                .formatted(
                    name(),
                    Range.text(requiredLocalSize().stream().mapToLong(size -> size).toArray()),
                    range));
      }
      if (dimension < local.length) {
        local[dimension] = required;
      }
    }
    return range.withLocal(local);
  }

  Executable executable() {
    return executable;
  }

  /** Its name and parameters, as in its declaration. */
  @Override
  public String toString() {
    return parameters().stream()
        .map(parameter -> parameter.spelling() + " " + parameter.name())
        .collect(Collectors.joining(", ", name() + "(", ")"));
  }
}
