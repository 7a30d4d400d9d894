package dev.clove.compiler.check;

import dev.clove.compiler.parse.Attribute;
import dev.clove.compiler.parse.Expression;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * What the attributes of a declaration ask for.
 *
 * @param alignment 0 if none is asked for, and likewise {@code vectorWidth}
 */
record Attributes(
    boolean packed, boolean overloadable, int alignment, int vectorWidth, List<Integer> localSize) {
  static final Attributes NONE = new Attributes(false, false, 0, 0, List.of());

  /** What a bare {@code aligned} means to clang, and so to drivers. */
  private static final int DEFAULT_ALIGNMENT = 16;

  private static final Set<String> HARMLESS =
      Set.of(
          "always_inline",
          "annotate",
          "artificial",
          "cold",
          "const",
          "convergent",
          "deprecated",
          "endian",
          "fallthrough",
          "flatten",
          "format",
          "gnu_inline",
          "hot",
          "may_alias",
          "nodebug",
          "noduplicate",
          "noinline",
          "nonnull",
          "noreturn",
          "nosvm",
          "nothrow",
          "optnone",
          "pure",
          "section",
          "unused",
          "used",
          "vec_type_hint",
          "visibility",
          "warn_unused_result",
          "weak",
          "work_group_size_hint");

  /** These change what a program means, so they cannot be ignored. */
  private static final Set<String> REFUSED =
      Set.of(
          "address_space",
          "alias",
          "cleanup",
          "enable_if",
          "mode",
          "opencl_constant",
          "opencl_generic",
          "opencl_global",
          "opencl_local",
          "transparent_union",
          "vector_size");

  /** These attributes, and those of the list. */
  Attributes plus(List<Attribute> list, Unit unit) {
    boolean isPacked = packed;
    boolean isOverloadable = overloadable;
    int bytes = alignment;
    int width = vectorWidth;
    List<Integer> sizes = localSize;
    for (Attribute attribute : list) {
      switch (attribute.name()) {
        case "packed" -> isPacked = true;
        case "overloadable" -> isOverloadable = true;
        case "aligned" -> bytes = Math.max(bytes, alignment(attribute, unit));
        case "ext_vector_type" -> width = numbers(attribute, 1, unit).getFirst();
        case "reqd_work_group_size" -> sizes = numbers(attribute, 3, unit);
        default -> other(attribute, unit);
      }
    }
    return new Attributes(isPacked, isOverloadable, bytes, width, sizes);
  }

  private static int alignment(Attribute attribute, Unit unit) {
    int bytes =
        attribute.arguments().isEmpty()
            ? DEFAULT_ALIGNMENT
            : numbers(attribute, 1, unit).getFirst();
    if (Integer.bitCount(bytes) != 1) {
      unit.error(attribute.position(), "requested alignment is not a power of 2");
    }
    return Integer.highestOneBit(bytes);
  }

  private static List<Integer> numbers(Attribute attribute, int count, Unit unit) {
    if (attribute.arguments().size() != count) {
      String wanted = count == 1 ? "one argument" : count + " arguments";
      unit.error(attribute.position(), "{} attribute requires exactly " + wanted, attribute.name());
      return Collections.nCopies(count, 1);
    }
    List<Integer> numbers = new ArrayList<>();
    for (Expression argument : attribute.arguments()) {
      long value = unit.expressions.integer(argument).orElse(1L);
      if (value < 1 || value > Integer.MAX_VALUE) {
        unit.error(argument.position(), "{} attribute requires a positive int", attribute.name());
      }
      numbers.add(Math.clamp(value, 1, Integer.MAX_VALUE));
    }
    return numbers;
  }

  private static void other(Attribute attribute, Unit unit) {
    if (REFUSED.contains(attribute.name())) {
      unit.error(attribute.position(), "attribute {} is not supported", attribute.name());
    } else if (!HARMLESS.contains(attribute.name())) {
      unit.warning(attribute.position(), "unknown attribute {} ignored", attribute.name());
    }
  }
}
