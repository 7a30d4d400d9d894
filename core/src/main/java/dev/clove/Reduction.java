package dev.clove;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Kernels that combine an expression's values for each index {@code i} into one. On one device the
 * order of combining depends on the count alone, so a result is the same every time.
 *
 * {@snippet :
 * var dot = Reduction.of(device, Scalar.FLOAT, "const float *x, const float *y", "x[i] * y[i]",
 *     Reduction.Operator.SUM);
 * float product = dot.apply(x, y).floatValue();
 * }
 */
public final class Reduction {
  private static final int MAX_GROUPS = 2048;

  /** A group takes more elements than this only when there would be too many groups. */
  private static final int GROUP_ELEMENTS = 4096;

  /** A group this narrow walks memory from start to end when its items take turns on one core. */
  private static final int CPU_GROUP_SIZE = 16;

  private static final int GPU_GROUP_SIZE = 256;

  private final DataType type;
  private final Kernel partial;
  private final Kernel total;
  private final IndexedParameters parameters;

  /**
   * How two values become one. It must be associative and commutative, up to rounding.
   *
   * @param combine OpenCL C in the values {@code a} and {@code b}
   * @param neutral OpenCL C for the value that changes no other, which is the result for no
   *     elements
   */
  public record Operator(String combine, String neutral) {
    /** Adds. */
    public static final Operator SUM = new Operator("a + b", "0");

    /** Multiplies. */
    public static final Operator PRODUCT = new Operator("a * b", "1");

    /** Keeps the least. A NaN wins, so that it is not missed. */
    public static final Operator MIN = new Operator("a < b || a != a ? a : b", "CLOVE_GREATEST");

    /** Keeps the greatest. A NaN wins, so that it is not missed. */
    public static final Operator MAX = new Operator("a > b || a != a ? a : b", "CLOVE_LEAST");
  }

  private Reduction(DataType type, Program program) {
    this.type = type;
    this.partial = program.kernel("reduction");
    this.total = program.kernel("reduction_total");
    this.parameters = IndexedParameters.of(partial, 3);
  }

  /**
   * Compiles a reduction.
   *
   * @param type a scalar or a vector: that of the values and of the result
   * @param parameters declarations in OpenCL C; a pointer with no address space is global
   * @param expression OpenCL C, evaluated once for each {@code long i}
   * @throws BuildException if they have errors
   * @throws IllegalArgumentException if the type is any other, or of halves
   */
  public static Reduction of(
      Device device,
      DataType type,
      String parameters,
      String expression,
      Operator operator,
      BuildOption... options) {
    return of(device, Source.of(""), type, parameters, expression, operator, options);
  }

  /** Compiles a reduction that uses the types and functions of {@code prelude}. */
  public static Reduction of(
      Device device,
      Source prelude,
      DataType type,
      String parameters,
      String expression,
      Operator operator,
      BuildOption... options) {
    List<String> limits = limits(type);
    DeviceInfo info = device.info();
    long groupSize =
        Math.min(
            info.type() == DeviceInfo.Type.CPU ? CPU_GROUP_SIZE : GPU_GROUP_SIZE,
            Long.highestOneBit(Math.min(info.maxGroupSize(), info.maxLocalBytes() / type.bytes())));
    String code =
        IndexedParameters.PROLOGUE
            + Source.resource(Reduction.class, "reduction.cl")
                .text()
                .formatted(
                    type,
                    groupSize,
                    limits.getFirst(),
                    limits.getLast(),
                    operator.combine(),
                    operator.neutral(),
                    IndexedParameters.declare(parameters),
                    expression);
    return new Reduction(type, device.compile(prelude.followedBy("<reduction>", code), options));
  }

  /** The least and the greatest value of a type's scalars, in OpenCL C. */
  private static List<String> limits(DataType type) {
    Scalar scalar =
        switch (type) {
          case Scalar own when own != Scalar.HALF -> own;
          case DataType.Vector vector when vector.scalar() != Scalar.HALF -> vector.scalar();
          default -> throw new IllegalArgumentException("a reduction cannot compute in " + type);
        };
    if (scalar.isFloatingPoint()) {
      return List.of("-INFINITY", "INFINITY");
    }
    String prefix = scalar.name().replace("SHORT", "SHRT");
    return List.of(scalar.isUnsigned() ? "0" : prefix + "_MIN", prefix + "_MAX");
  }

  /**
   * Reduces buffers that all have the same number of elements, in the default queue, and waits for
   * the result. A vector result needs {@link #launch}.
   *
   * @param arguments as {@link Kernel#launch} takes them
   */
  public Number apply(@Nullable Object... arguments) {
    if (!(type instanceof Scalar scalar)) {
      throw new IllegalArgumentException("a " + type + " is no Number: launch it into a buffer");
    }
    @Nullable Object[] given = Arguments.orOneNull(arguments);
    long count = parameters.commonLength(given);
    CommandQueue queue = partial.device().queue();
    return queue.withScratch(
        scratchBytes(),
        scratch -> {
          Buffer result = scratch.slice(MAX_GROUPS * type.bytes(), type.bytes());
          submit(queue, scratch, result, count, given);
          return number(scalar, result.toByteArray());
        });
  }

  /**
   * Reduces over each {@code i} below {@code count}, in a queue, and leaves the result on the
   * device.
   *
   * @param result one value of the reduction's type; a slice may start anywhere
   * @return the event of the last of its two launches
   */
  public Event launch(
      CommandQueue queue, Buffer result, long count, @Nullable Object... arguments) {
    if (result.bytes() != type.bytes() || !Values.interchangeable(result.type(), type)) {
      throw Values.expected("a buffer of one " + type + " for the result", result);
    }
    return queue.withScratch(
        scratchBytes(),
        scratch -> submit(queue, scratch, result, count, Arguments.orOneNull(arguments)));
  }

  private long scratchBytes() {
    return (MAX_GROUPS + 1) * type.bytes();
  }

  private Event submit(
      CommandQueue queue, Buffer scratch, Buffer result, long count, @Nullable Object[] given) {
    int groupSize = partial.requiredLocalSize().getFirst();
    long groups = Math.clamp(Math.ceilDiv(count, GROUP_ELEMENTS), 1, MAX_GROUPS);
    long share = Math.ceilDiv(count, groups * groupSize) * groupSize;
    queue.launch(
        partial,
        Range.of(groups * groupSize),
        parameters.arguments(count, given, count, share, scratch));
    return queue.launch(
        total, Range.of(groupSize), scratch, groups, result.fromStart(), result.region().offset());
  }

  private static Number number(Scalar scalar, byte[] bytes) {
    ByteBuffer value = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    return switch (scalar) {
      case CHAR -> Byte.valueOf(value.get());
      case UCHAR -> Unsigned.of(value.get());
      case SHORT -> Short.valueOf(value.getShort());
      case USHORT -> Unsigned.of(value.getShort());
      case INT -> Integer.valueOf(value.getInt());
      case UINT -> Unsigned.of(value.getInt());
      case LONG -> Long.valueOf(value.getLong());
      case ULONG -> Unsigned.of(value.getLong());
      case HALF -> Float.valueOf(Float.float16ToFloat(value.getShort()));
      case FLOAT -> Float.valueOf(value.getFloat());
      case DOUBLE -> Double.valueOf(value.getDouble());
    };
  }
}
