package dev.clove.formats;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * An n-dimensional array in host memory, in C order and the machine's byte order. It may exceed 2
 * GB. Type and shape are fixed; the elements can be changed through {@link #data()}.
 *
 * <p>Methods that take no {@link Arena} allocate off-heap memory that the garbage collector frees,
 * within the JVM's {@code MaxDirectMemorySize}.
 */
public final class HostArray {
  private static final int ALIGNMENT = 128; // That of OpenCL's widest type, double16.

  private final ElementType type;
  private final long[] shape;
  private final MemorySegment data;

  private HostArray(ElementType type, long[] shape, MemorySegment data) {
    this.type = type;
    this.shape = shape;
    this.data = data;
  }

  /** A view of {@code data}, whose size must be exactly that of the shape. */
  public static HostArray of(ElementType type, MemorySegment data, long... shape) {
    long bytes = bytes(type, shape);
    if (bytes != data.byteSize()) {
      throw new IllegalArgumentException(
          "%s%s takes %s bytes, not %s".formatted(type, describe(shape), bytes, data.byteSize()));
    }
    return new HostArray(type, shape.clone(), data);
  }

  /** A {@code float32} view of {@code values}. */
  public static HostArray of(float[] values, long... shape) {
    return of(ElementType.FLOAT32, MemorySegment.ofArray(values), shape);
  }

  /** A {@code float64} view of {@code values}. */
  public static HostArray of(double[] values, long... shape) {
    return of(ElementType.FLOAT64, MemorySegment.ofArray(values), shape);
  }

  /** A new array of zeros. */
  public static HostArray zeros(ElementType type, long... shape) {
    return zeros(Arena.ofAuto(), type, shape);
  }

  /** A new array of zeros that lives as long as {@code arena}. */
  public static HostArray zeros(Arena arena, ElementType type, long... shape) {
    return of(type, arena.allocate(bytes(type, shape), ALIGNMENT), shape);
  }

  /** The type of the elements. */
  public ElementType type() {
    return type;
  }

  /** The length of each axis, slowest first. A single value has none. */
  public long[] shape() {
    return shape.clone();
  }

  /** The number of elements. */
  public long length() {
    return data.byteSize() / type.bytes();
  }

  /** The elements themselves, not a copy. */
  public MemorySegment data() {
    return data;
  }

  /** The element at a flat index, or its real part, rounded to the nearest double. */
  public double getDouble(long index) {
    return Elements.real(type.part(), data, Objects.checkIndex(index, length()) * type.bytes());
  }

  /** A copy of the elements as floats, under the rules of {@link #convert}. */
  public float[] toFloatArray() {
    return convert(ElementType.FLOAT32).data.toArray(ValueLayout.JAVA_FLOAT_UNALIGNED);
  }

  /** A copy of the elements as doubles, under the rules of {@link #convert}. */
  public double[] toDoubleArray() {
    return convert(ElementType.FLOAT64).data.toArray(ValueLayout.JAVA_DOUBLE_UNALIGNED);
  }

  /**
   * The same values in another type, or this array if it has that type. Floating-point values are
   * rounded to a narrower floating-point type; nothing else may change.
   *
   * @throws ArithmeticException naming the first element that has an imaginary part, a fraction or
   *     a magnitude that {@code target} cannot hold, or is an integer that would be rounded
   */
  public HostArray convert(ElementType target) {
    if (target == type) {
      return this;
    }
    HostArray result = zeros(target, shape);
    Elements.convert(this, result);
    return result;
  }

  /** The type and the shape, such as {@code float32[480, 640]}. */
  @Override
  public String toString() {
    return type + describe(shape);
  }

  static long bytes(ElementType type, long[] shape) {
    if (Arrays.stream(shape).anyMatch(length -> length < 0)) {
      throw new IllegalArgumentException("the shape " + describe(shape) + " has a negative length");
    }
    try {
      return Arrays.stream(shape).reduce(type.bytes(), Math::multiplyExact);
    } catch (ArithmeticException e) {
      throw new IllegalArgumentException("the shape " + describe(shape) + " is too large", e);
    }
  }

  static String describe(long[] shape) {
    return Arrays.stream(shape)
        .mapToObj(Long::toString)
        .collect(Collectors.joining(", ", "[", "]"));
  }
}
