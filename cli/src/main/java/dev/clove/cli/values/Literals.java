package dev.clove.cli.values;

import dev.clove.DataType;
import dev.clove.Sampler;
import dev.clove.Scalar;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.LongStream;

/** Reads values as they are typed. What is wrong gives an {@link IllegalArgumentException}. */
public final class Literals {
  private Literals() {}

  /** Whole numbers with commas between, or an x as in {@code 640x480}. */
  public static long[] sizes(String what, String text) {
    try {
      return Arrays.stream(text.split(text.startsWith("0x") ? "," : "[,x]", -1))
          .mapToLong(word -> integer(word.strip()).longValueExact())
          .toArray();
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw new IllegalArgumentException(
          what + " takes whole numbers with commas between, not '" + text + "'", e);
    }
  }

  /** The words between commas. Brackets may group them, and mean nothing. */
  public static List<String> words(String text) {
    return Arrays.stream(text.replaceAll("[(){}\\[\\]]", "").split(",", -1))
        .map(String::strip)
        .toList();
  }

  /** A value that a launch takes for {@code type}, from all of its scalars in order. */
  public static Object value(DataType type, List<String> words) {
    long needed = scalars(type).size();
    if (needed > 0 && words.size() != needed) {
      throw new IllegalArgumentException(
          "%s takes %s %s, not %s"
              .formatted(type, needed, needed == 1 ? "value" : "values", words.size()));
    }
    return take(type, words.iterator());
  }

  /** A scalar inside a value. */
  public record Leaf(Scalar type, long offset) {}

  /** The scalars of a type in order. Of a union's members, the first counts. */
  public static List<Leaf> scalars(DataType type) {
    List<Leaf> leaves = new ArrayList<>();
    collect(type, 0, leaves);
    return leaves;
  }

  private static void collect(DataType type, long offset, List<Leaf> leaves) {
    switch (type) {
      case Scalar scalar -> leaves.add(new Leaf(scalar, offset));
      case DataType.Vector(Scalar scalar, int width) ->
          collect(new DataType.Array(scalar, width), offset, leaves);
      case DataType.Array(DataType element, long length) ->
          LongStream.range(0, length)
              .forEach(i -> collect(element, offset + i * element.bytes(), leaves));
      case DataType.Struct struct ->
          members(struct).forEach(field -> collect(field.type(), offset + field.offset(), leaves));
      case DataType.Opaque _ -> {}
    }
  }

  private static List<DataType.Field> members(DataType.Struct struct) {
    List<DataType.Field> members = new ArrayList<>();
    long end = 0;
    for (DataType.Field field : struct.fields()) {
      if (field.offset() >= end) {
        members.add(field);
        end = field.offset() + field.type().bytes();
      }
    }
    return members;
  }

  private static Object take(DataType type, Iterator<String> words) {
    return switch (type) {
      case Scalar scalar ->
          scalar.isFloatingPoint() ? real(scalar, words.next()) : integer(words.next());
      case DataType.Vector(Scalar scalar, int width) ->
          take(new DataType.Array(scalar, width), words);
      case DataType.Array(DataType element, long length) ->
          LongStream.range(0, length).mapToObj(_ -> take(element, words)).toList();
      case DataType.Struct struct -> {
        Map<String, Object> values = new LinkedHashMap<>();
        members(struct).forEach(field -> values.put(field.name(), take(field.type(), words)));
        yield values;
      }
      case DataType.Opaque _ ->
          throw new IllegalArgumentException(
              "the layout of " + type + " is not known: give its bytes as .npy");
    };
  }

  private static BigInteger integer(String word) {
    String text = word.toLowerCase(Locale.ROOT).replaceFirst("(?<=[0-9a-f])(ul?|l)$", "");
    if (text.equals("true") || text.equals("false")) {
      return text.equals("true") ? BigInteger.ONE : BigInteger.ZERO;
    }
    if (text.matches("[-+]?0x[0-9a-f]+")) {
      return new BigInteger(text.replace("0x", ""), 16);
    }
    if (text.matches("[-+]?\\d+(\\.\\d*)?(e\\+?\\d{1,2})?")) {
      BigDecimal value = new BigDecimal(text).stripTrailingZeros();
      if (value.scale() <= 0) {
        return value.toBigInteger();
      }
    }
    throw new IllegalArgumentException("expected an integer, not '" + word + "'");
  }

  private static double real(Scalar type, String word) {
    String text = word.toLowerCase(Locale.ROOT);
    if (text.matches("[-+]?(inf|infinity|nan)")) {
      return text.endsWith("nan")
          ? Double.NaN
          : text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    }
    text = text.contains("x") && !text.contains("p") ? text + "p0" : text;
    try {
      double value = type == Scalar.FLOAT ? Float.parseFloat(text) : Double.parseDouble(text);
      if (Double.isInfinite(value)) {
        throw new IllegalArgumentException(word + " is outside the range of " + type);
      }
      return value;
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException("expected a number, not '" + word + "'", e);
    }
  }

  /**
   * OpenCL's {@code CLK_} flags, or their last words. Pixel coordinates, nearest, clamp_to_edge by
   * default.
   */
  public static Sampler sampler(String text) {
    boolean normalised = false;
    var addressing = Sampler.Addressing.CLAMP_TO_EDGE;
    var filter = Sampler.Filter.NEAREST;
    for (String word : words(text.replace('|', ','))) {
      String flag = word.toUpperCase(Locale.ROOT).replaceFirst("^CLK_(ADDRESS_|FILTER_)?", "");
      switch (flag) {
        case "NORMALISED", "NORMALIZED", "NORMALIZED_COORDS_TRUE" -> normalised = true;
        case "NORMALIZED_COORDS_FALSE" -> normalised = false;
        case "NEAREST", "LINEAR" -> filter = Sampler.Filter.valueOf(flag);
        case "NONE", "CLAMP", "CLAMP_TO_EDGE", "REPEAT", "MIRRORED_REPEAT" ->
            addressing = Sampler.Addressing.valueOf(flag);
        default ->
            throw new IllegalArgumentException(
                "a sampler is made of nearest or linear; none, clamp, clamp_to_edge, repeat or"
                    + " mirrored_repeat; and normalised; not of '"
                    + word
                    + "'");
      }
    }
    return new Sampler(normalised, addressing, filter);
  }
}
