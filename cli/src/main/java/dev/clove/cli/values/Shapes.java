package dev.clove.cli.values;

import java.util.Arrays;

/** The shapes in {@code zeros:480,640} and the like. */
public final class Shapes {
  private Shapes() {}

  public static boolean isNew(String text) {
    return text.startsWith("zeros:") || text.startsWith("random:");
  }

  /** The shape after the colon. */
  public static long[] after(String text) {
    int colon = text.indexOf(':') + 1;
    long[] shape = Literals.sizes(text.substring(0, colon), text.substring(colon));
    if (Arrays.stream(shape).anyMatch(length -> length < 1)) {
      throw new IllegalArgumentException("every size in " + text + " must be positive");
    }
    return shape;
  }

  public static long count(long[] shape) {
    try {
      return Arrays.stream(shape).reduce(1, Math::multiplyExact);
    } catch (ArithmeticException e) {
      throw new IllegalArgumentException(
          "the shape " + Arrays.toString(shape) + " is too large", e);
    }
  }

  /** With a last axis for the components, unless there is only one. */
  public static long[] withComponents(long[] shape, long components) {
    if (components == 1) {
      return shape;
    }
    long[] longer = Arrays.copyOf(shape, shape.length + 1);
    longer[shape.length] = components;
    return longer;
  }
}
