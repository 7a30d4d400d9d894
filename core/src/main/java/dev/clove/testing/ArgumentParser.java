package dev.clove.testing;

import dev.clove.ImageFormat;
import dev.clove.ImageShape;
import dev.clove.Sampler;
import dev.clove.Scalar;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses what follows the index on an {@code arg_in} or {@code arg_out} line. */
final class ArgumentParser {
  private static final Pattern TYPE =
      Pattern.compile(
          "(u?char|u?short|u?int|u?long|half|float|double)(2|3|4|8|16)?(?:\\[(\\d+)])?");
  private static final Set<String> IMAGE_KEYS =
      Set.of(
          "image_type",
          "image_width",
          "image_height",
          "image_depth",
          "image_array_size",
          "image_channel_order",
          "image_channel_data_type");
  private static final Set<String> SAMPLER_KEYS =
      Set.of("normalized_coords", "addressing_mode", "filter_mode");
  private static final int LARGEST = 1 << 28;

  private final Deque<String> words;
  private final int index;
  private final boolean expected;
  private final Map<String, String> properties = new HashMap<>();
  private Tolerance tolerance = Tolerance.EXACT;

  private ArgumentParser(int index, List<String> words, boolean expected) {
    this.index = index;
    this.words = new ArrayDeque<>(words);
    this.expected = expected;
  }

  /** Throws {@link IllegalArgumentException} where the words break the format. */
  static TestArgument parse(int index, List<String> words, boolean expected) {
    return new ArgumentParser(index, words, expected).argument();
  }

  /** argument = "buffer" buffer | "image" image | "sampler" sampler | type values */
  private TestArgument argument() {
    String word = next("a type, buffer, image or sampler");
    if (expected && !word.equals("buffer") && !word.equals("image")) {
      throw new IllegalArgumentException("only a buffer or an image can be checked");
    }
    return switch (word) {
      case "buffer" -> buffer();
      case "image" -> image();
      case "sampler" -> sampler();
      default -> new TestArgument.OfValue(data(type(word, false), 1, values(Set.of())));
    };
  }

  /** buffer = type "[" length "]" ("NULL" | values) */
  private TestArgument buffer() {
    Matcher type = type(next("a type such as float[4]"), true);
    List<String> values = values(Set.of());
    int length = count(type.group(3));
    if (!expected && values.size() == 1 && values.getFirst().equalsIgnoreCase("null")) {
      return new TestArgument.OfNull(data(type, length, List.of("repeat", "0")).bytes());
    }
    return new TestArgument.OfBuffer(data(type, length, values));
  }

  /** image = type values (key value)* */
  private TestArgument image() {
    Matcher type = type(next("a pixel's type"), false);
    List<String> values = values(IMAGE_KEYS);
    var format =
        new ImageFormat(
            constant(ImageFormat.Order.values(), property("image_channel_order")),
            constant(ImageFormat.Type.values(), property("image_channel_data_type")));
    ImageShape.Kind kind =
        switch (property("image_type")) {
          case "1d" -> ImageShape.Kind.IMAGE_1D;
          case "1d_array" -> ImageShape.Kind.IMAGE_1D_ARRAY;
          case "2d" -> ImageShape.Kind.IMAGE_2D;
          case "2d_array" -> ImageShape.Kind.IMAGE_2D_ARRAY;
          case "3d" -> ImageShape.Kind.IMAGE_3D;
          default ->
              throw new IllegalArgumentException("image_type is 1d, 2d, 3d, 1d_array or 2d_array");
        };
    var shape =
        new ImageShape(
            kind,
            count(property("image_width")),
            count(properties.getOrDefault("image_height", "1")),
            count(properties.getOrDefault("image_depth", "1")),
            count(properties.getOrDefault("image_array_size", "1")));
    Data data = data(type, count(Long.toString(shape.pixels())), values);
    if (data.bytes() != shape.pixels() * format.pixelBytes()) {
      throw new IllegalArgumentException("a pixel of " + format + " is not a " + type.group());
    }
    return new TestArgument.OfImage(data, format, shape);
  }

  /** sampler = (key value)* */
  private TestArgument sampler() {
    List<String> stray = values(SAMPLER_KEYS);
    if (!stray.isEmpty()) {
      throw new IllegalArgumentException("a sampler has no '" + stray.getFirst() + "'");
    }
    return new TestArgument.OfSampler(
        new Sampler(
            switch (property("normalized_coords")) {
              case "1", "true" -> true;
              case "0", "false" -> false;
              default -> throw new IllegalArgumentException("normalized_coords is 0 or 1");
            },
            constant(Sampler.Addressing.values(), property("addressing_mode")),
            constant(Sampler.Filter.values(), property("filter_mode"))));
  }

  /** Takes the rest of the line, setting aside the tolerance and the properties. */
  private List<String> values(Set<String> keys) {
    List<String> values = new ArrayList<>();
    while (!words.isEmpty()) {
      String word = words.remove();
      if (keys.contains(word)) {
        properties.put(word, next("a value after " + word));
      } else if (word.equals("tolerance")) {
        tolerance();
      } else if (tolerance != Tolerance.EXACT || !properties.isEmpty()) {
        throw new IllegalArgumentException("unexpected '" + word + "'");
      } else {
        values.add(word);
      }
    }
    return values;
  }

  /** tolerance = "tolerance" number "ulp"? */
  private void tolerance() {
    double amount = Numbers.real(next("a number after tolerance"));
    if (amount < 0 || !Double.isFinite(amount)) {
      throw new IllegalArgumentException("a tolerance is finite and not negative");
    }
    boolean inUlp = "ulp".equals(words.peek());
    if (inUlp) {
      words.remove();
    }
    tolerance = new Tolerance(BigDecimal.valueOf(amount), inUlp);
  }

  /** values = "random" | "repeat"? number+ */
  private Data data(Matcher type, int length, List<String> values) {
    Scalar scalar = constant(Scalar.values(), type.group(1));
    int width = type.group(2) == null ? 1 : Integer.parseInt(type.group(2));
    long components = (long) width * length;
    if (components * scalar.bytes() > LARGEST) {
      throw new IllegalArgumentException(type.group() + " is larger than the limit of 256 MiB");
    }
    if (!expected && values.size() == 1 && values.getFirst().equalsIgnoreCase("random")) {
      return new Data(scalar, width, length, new long[0], index, tolerance);
    }
    boolean repeat = values.size() > 1 && values.getFirst().equalsIgnoreCase("repeat");
    long[] bits =
        values.stream()
            .skip(repeat ? 1 : 0)
            .mapToLong(word -> Numbers.parse(scalar, word))
            .toArray();
    if (repeat ? bits.length > components : bits.length != components) {
      throw new IllegalArgumentException(
          "%s takes %s values, not %s".formatted(type.group(), components, bits.length));
    }
    return new Data(scalar, width, length, bits, index, tolerance);
  }

  private static Matcher type(String word, boolean withLength) {
    Matcher type = TYPE.matcher(word);
    if (!type.matches() || (type.group(3) != null) != withLength) {
      throw new IllegalArgumentException(
          "expected a type such as %s, not '%s'"
              .formatted(withLength ? "float[4]" : "int, float4 or buffer float[4]", word));
    }
    return type;
  }

  private static int count(String word) {
    if (!word.matches("0*[1-9]\\d{0,8}")) {
      throw new IllegalArgumentException("expected a size from 1 to 999999999, not '" + word + "'");
    }
    return Integer.parseInt(word);
  }

  private static <E extends Enum<E>> E constant(E[] constants, String name) {
    return Arrays.stream(constants)
        .filter(constant -> constant.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "expected one of " + Arrays.toString(constants) + ", not '" + name + "'"));
  }

  private String property(String key) {
    String value = properties.get(key);
    if (value == null) {
      throw new IllegalArgumentException(key + " is missing");
    }
    return value;
  }

  private String next(String what) {
    if (words.isEmpty()) {
      throw new IllegalArgumentException("expected " + what);
    }
    return words.remove();
  }
}
