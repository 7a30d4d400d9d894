package dev.clove.imaging.model;

import dev.clove.imaging.Colour;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/**
 * A setting of an operation. It takes Java values and the text of chains alike.
 *
 * @param accepts the type and range, in words
 * @param reader turns text into a value, or throws {@link IllegalArgumentException}
 */
public record Property<T>(
    String name,
    Class<T> type,
    T standard,
    String accepts,
    String summary,
    Function<String, T> reader) {

  public static Property<Integer> integer(String name, int standard, String summary) {
    return integer(name, standard, Integer.MIN_VALUE, Integer.MAX_VALUE, summary);
  }

  public static Property<Integer> integer(
      String name, int standard, int min, int max, String summary) {
    String accepts =
        "an integer" + range(min, min > Integer.MIN_VALUE, max, max < Integer.MAX_VALUE);
    return new Property<>(
        name,
        Integer.class,
        standard,
        accepts,
        summary,
        text -> {
          double value = number(text, min, max, accepts);
          if (value != Math.rint(value)) {
            throw refusal(text, accepts);
          }
          return (int) value;
        });
  }

  public static Property<Double> real(String name, double standard, String summary) {
    return real(name, standard, -Double.MAX_VALUE, Double.MAX_VALUE, summary);
  }

  public static Property<Double> real(
      String name, double standard, double min, double max, String summary) {
    String accepts = "a number" + range(min, min > -Float.MAX_VALUE, max, max < Float.MAX_VALUE);
    return new Property<>(
        name, Double.class, standard, accepts, summary, text -> number(text, min, max, accepts));
  }

  public static Property<Boolean> flag(String name, boolean standard, String summary) {
    String accepts = "true or false";
    return new Property<>(
        name,
        Boolean.class,
        standard,
        accepts,
        summary,
        text ->
            switch (text.strip().toLowerCase(Locale.ROOT)) {
              case "true", "yes", "y", "on", "1" -> true;
              case "false", "no", "n", "off", "0" -> false;
              default -> throw refusal(text, accepts);
            });
  }

  /** Any constant of an enum. {@code TWO_WORDS} is written {@code two-words}. */
  public static <E extends Enum<E>> Property<E> choice(String name, E standard, String summary) {
    return choice(
        name, standard, Arrays.asList(standard.getDeclaringClass().getEnumConstants()), summary);
  }

  /** One of some constants of an enum. */
  public static <E extends Enum<E>> Property<E> choice(
      String name, E standard, List<E> choices, String summary) {
    List<String> words = choices.stream().map(Property::spell).toList();
    String accepts = "one of " + String.join(", ", words);
    return new Property<>(
        name,
        standard.getDeclaringClass(),
        standard,
        accepts,
        summary,
        text -> {
          int index = words.indexOf(text.strip().toLowerCase(Locale.ROOT).replace('_', '-'));
          if (index < 0) {
            throw refusal(text, accepts);
          }
          return choices.get(index);
        });
  }

  public static Property<Colour> colour(String name, String standard, String summary) {
    return new Property<>(
        name, Colour.class, Colour.parse(standard), "a colour", summary, Colour::parse);
  }

  public static Property<String> text(String name, String standard, String summary) {
    return new Property<>(name, String.class, standard, "text", summary, text -> text);
  }

  /** A value as a chain writes it. */
  public static String spell(Object value) {
    return switch (value) {
      case Enum<?> constant -> constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
      case Double number when Double.isFinite(number) ->
          BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
      default -> value.toString();
    };
  }

  public String standardText() {
    return spell(standard);
  }

  /** Checks a Java value or its text. */
  public T read(Object value) {
    return reader.apply(spell(value));
  }

  private static double number(String text, double min, double max, String accepts) {
    double value;
    try {
      value = new BigDecimal(text.strip()).doubleValue();
    } catch (NumberFormatException malformed) {
      throw refusal(text, accepts);
    }
    if (value < min || value > max) {
      throw refusal(text, accepts);
    }
    return value;
  }

  private static String range(double min, boolean hasMin, double max, boolean hasMax) {
    if (hasMin) {
      return hasMax ? " from " + spell(min) + " to " + spell(max) : " of at least " + spell(min);
    }
    return hasMax ? " of at most " + spell(max) : "";
  }

  private static IllegalArgumentException refusal(String text, String accepts) {
    return new IllegalArgumentException("'" + text + "' is not " + accepts);
  }
}
