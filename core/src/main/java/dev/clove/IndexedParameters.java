package dev.clove;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The user's parameters of a generated kernel whose expression visits elements by the index {@code
 * i}. Parameters of Clove's own follow them.
 */
record IndexedParameters(List<Parameter> list) {
  /** Turns doubles on, for drivers that predate OpenCL 1.2's doing so. */
  static final String PROLOGUE =
      """
      #ifdef cl_khr_fp64
      #pragma OPENCL EXTENSION cl_khr_fp64 : enable
      #endif
      """;

  private static final Pattern SPACE = Pattern.compile("\\b(__)?(global|constant|local)\\b");

  /** Declarations as a user wrote them, each with a comma after it, and pointers made global. */
  static String declare(String parameters) {
    return Arrays.stream(parameters.split(",", -1))
        .map(String::strip)
        .filter(declaration -> !declaration.isEmpty())
        .map(text -> text.contains("*") && !SPACE.matcher(text).find() ? "global " + text : text)
        .map(declaration -> declaration + ", ")
        .collect(Collectors.joining());
  }

  static IndexedParameters of(Kernel kernel, int generated) {
    return new IndexedParameters(
        kernel.parameters().subList(0, kernel.parameters().size() - generated));
  }

  /** The number of elements that every buffer among the arguments has. */
  long commonLength(@Nullable Object[] arguments) {
    Arguments.checkCount(this, list, arguments.length);
    long length = -1;
    String first = "";
    for (int index = 0; index < arguments.length; index++) {
      if (list.get(index) instanceof Parameter.OfPointer pointer
          && arguments[index] instanceof Buffer buffer) {
        long own = buffer.bytes() / Math.max(1, pointer.element().bytes());
        if (length < 0) {
          length = own;
          first = pointer.name();
        } else if (own != length) {
          throw new IllegalArgumentException(
              "'%s' has %s elements but '%s' has %s; give the count if that is meant"
                  .formatted(first, length, pointer.name(), own));
        }
      }
    }
    if (length < 0) {
      throw new IllegalArgumentException("no argument is a buffer, so the count must be given");
    }
    return length;
  }

  /** The user's arguments for {@code count} elements, and then those of Clove's parameters. */
  @Nullable Object[] arguments(long count, @Nullable Object[] given, Object... generated) {
    Arguments.checkCount(this, list, given.length);
    if (count < 0) {
      throw new IllegalArgumentException("the count must not be negative: " + count);
    }
    var all = new ArrayList<@Nullable Object>(Arrays.asList(given));
    all.addAll(List.of(generated));
    return all.toArray();
  }

  @Override
  public String toString() {
    return list.stream()
        .map(parameter -> parameter.spelling() + " " + parameter.name())
        .collect(Collectors.joining(", ", "the function of (", ")"));
  }
}
