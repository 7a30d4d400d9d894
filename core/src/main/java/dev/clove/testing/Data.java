package dev.clove.testing;

import dev.clove.Scalar;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * The elements that an {@code arg_in} or {@code arg_out} line lists.
 *
 * @param values the bits of the components, repeated as often as needed; none for random ones
 * @param seed of the random ones, which are made only when they are needed
 */
record Data(Scalar scalar, int width, int length, long[] values, int seed, Tolerance tolerance) {
  int bytes() {
    return Math.toIntExact(scalar.bytes() * storedWidth() * length);
  }

  MemorySegment encode() {
    ByteBuffer bytes = ByteBuffer.allocate(bytes()).order(ByteOrder.nativeOrder());
    var random = new SplittableRandom(seed);
    for (int i = 0; i < width * length; i++) {
      long bits = values.length > 0 ? values[i % values.length] : next(random);
      Numbers.put(scalar, bytes, offset(i), bits);
    }
    return MemorySegment.ofArray(bytes.array());
  }

  /** Any bits for integers, and from [0, 1) for floating point. */
  private long next(SplittableRandom random) {
    return switch (scalar) {
      case HALF -> Float.floatToFloat16(random.nextInt(0, 1 << 11) * 0x1p-11f);
      case FLOAT -> Float.floatToIntBits(random.nextInt(0, 1 << 24) * 0x1p-24f);
      case DOUBLE -> Double.doubleToLongBits(random.nextDouble());
      default -> random.nextLong();
    };
  }

  /** Describes how {@code result} differs, if it does. The padding of 3-vectors is ignored. */
  Optional<String> difference(byte[] result) {
    ByteBuffer bytes = ByteBuffer.wrap(result).order(ByteOrder.nativeOrder());
    String first = "";
    int wrong = 0;
    for (int i = 0; i < width * length; i++) {
      long expected = values[i % values.length];
      long actual = Numbers.get(scalar, bytes, offset(i));
      if (!tolerance.accepts(scalar, expected, actual) && wrong++ == 0) {
        first = describe(i, expected, actual);
      }
    }
    return wrong == 0
        ? Optional.empty()
        : Optional.of("%s; %s of %s values differ".formatted(first, wrong, width * length));
  }

  private String describe(int component, long expected, long actual) {
    String allowance = tolerance.amount().signum() == 0 ? "" : " within " + tolerance;
    boolean finite =
        Double.isFinite(Numbers.toDouble(scalar, expected) - Numbers.toDouble(scalar, actual));
    return "[%s]%s is %s, expected %s%s%s"
        .formatted(
            component / width,
            width == 1 ? "" : ".s" + Integer.toHexString(component % width),
            Numbers.show(scalar, actual),
            Numbers.show(scalar, expected),
            allowance,
            tolerance.inUlp() && scalar.isFloatingPoint() && finite
                ? " (off by " + Numbers.steps(scalar, expected, actual) + " ulp)"
                : "");
  }

  private int offset(int component) {
    return (component / width * storedWidth() + component % width) * (int) scalar.bytes();
  }

  private int storedWidth() {
    return width == 3 ? 4 : width;
  }
}
