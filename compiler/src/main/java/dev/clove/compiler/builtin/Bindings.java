package dev.clove.compiler.builtin;

import dev.clove.compiler.ir.Space;
import dev.clove.compiler.typed.CType;
import dev.clove.compiler.typed.Numeric;
import dev.clove.compiler.typed.Scalar;
import dev.clove.compiler.typed.TypeNames;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The values that the variables of a row of the table have for one overload.
 *
 * @param values by variable, as the table spells them
 */
public record Bindings(Map<String, String> values) {
  public static final Bindings NONE = new Bindings(Map.of());

  /** The names that are types in a signature and in a generic function. */
  public static final Set<String> TYPE_NAMES =
      Set.of(
          "S", "T", "I", "U", "B", "WIDE", "D", "R", "RI", "RU", "charN", "ucharN", "shortN",
          "ushortN", "intN", "uintN", "longN", "ulongN", "floatN", "doubleN");

  /** The type that one of {@link #TYPE_NAMES} stands for, or else null. */
  public @Nullable CType type(String name) {
    if (!TYPE_NAMES.contains(name)) {
      return null;
    }
    Scalar source = scalar(values.getOrDefault("S", "int"));
    Numeric generic = Numeric.of(source, width());
    String result = values.get("D");
    Scalar target = result == null ? source : scalar(result);
    String resultWidth = values.get("M");
    Numeric other =
        Numeric.of(target, resultWidth == null ? width() : Integer.parseInt(resultWidth));
    return switch (name) {
      case "S" -> source;
      case "T" -> generic;
      case "I", "U" -> generic.withElement(Scalar.integer(source.bits(), name.equals("I")));
      case "B" -> generic.truth();
      case "WIDE" -> generic.withElement(Scalar.integer(2 * source.bits(), source.isSigned()));
      case "D" -> target;
      case "R" -> other;
      case "RI", "RU" -> other.withElement(Scalar.integer(target.bits(), name.equals("RI")));
      default -> generic.withElement(scalar(name.substring(0, name.length() - 1)));
    };
  }

  /** The value of a name that is a constant in a generic function, or else null. */
  public @Nullable Integer constant(String name) {
    return switch (name) {
      case "N" -> width();
      case "RTE", "RTZ", "RTP", "RTN" -> name.equalsIgnoreCase(values.get("ROUND")) ? 1 : 0;
      default -> null;
    };
  }

  /** The address space that {@code __space} stands for. */
  public Space space() {
    return Space.valueOf(values.getOrDefault("SPACE", "private").toUpperCase(Locale.ROOT));
  }

  private int width() {
    return Integer.parseInt(values.getOrDefault("N", "1"));
  }

  private static Scalar scalar(String name) {
    return (Scalar) Objects.requireNonNull(TypeNames.find(name), name);
  }
}
