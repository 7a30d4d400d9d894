package dev.clove.fdfd;

import dev.clove.formats.HostArray;
import java.util.Arrays;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Refusals of bad input, each of which names the value and the place. */
final class Checks {
  private Checks() {}

  static void positive(String name, double value) {
    if (!(value > 0 && Double.isFinite(value))) {
      throw new IllegalArgumentException(name + " must be a positive number, not " + value);
    }
  }

  /** An array of this shape with only finite elements. */
  static HostArray array(String name, HostArray array, long... shape) {
    if (!Arrays.equals(array.shape(), shape)) {
      throw new IllegalArgumentException(
          "%s has the shape %s, but must have %s"
              .formatted(name, tuple(array.shape()), tuple(shape)));
    }
    return each(name, array, Complex::isFinite, "be finite");
  }

  static HostArray each(String name, HostArray array, Predicate<Complex> test, String must) {
    long length = array.length();
    for (long index = 0; index < length; index++) {
      if (!test.test(Complex.at(array, index))) {
        throw new IllegalArgumentException(
            "%s is %s at %s, but must %s"
                .formatted(name, Complex.at(array, index), place(array.shape(), index), must));
      }
    }
    return array;
  }

  private static String tuple(long... values) {
    return Arrays.stream(values)
        .mapToObj(Long::toString)
        .collect(Collectors.joining(", ", "(", ")"));
  }

  private static String place(long[] shape, long index) {
    long[] place = new long[shape.length];
    long rest = index;
    for (int axis = shape.length - 1; axis >= 0; axis--) {
      place[axis] = rest % shape[axis];
      rest /= shape[axis];
    }
    return tuple(place);
  }
}
