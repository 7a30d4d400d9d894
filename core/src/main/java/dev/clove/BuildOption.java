package dev.clove;

import dev.clove.compiler.preprocess.BuildOptions;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A define, a folder of includes or any other option of the compiler. */
public final class BuildOption {
  private final List<String> words;

  private BuildOption(List<String> words) {
    this.words = words;
  }

  /** Defines a macro as 1. */
  public static BuildOption define(String name) {
    return define(name, 1);
  }

  /**
   * Defines a macro.
   *
   * @param name an identifier, with parameters if it has any, as in {@code F(x)}
   * @param value a number or a boolean, which becomes an exact literal ({@code 2f} gives {@code
   *     2.0f}); or a {@link DataType} or one line of OpenCL C, which is taken as it is
   */
  public static BuildOption define(String name, Object value) {
    if (!name.matches("[A-Za-z_]\\w*(\\([\\w ,.]*\\))?")) {
      throw new IllegalArgumentException("'" + name + "' is not a name for a macro");
    }
    String text = literal(value);
    if (text.contains("\n") || text.contains("\r")) {
      throw new IllegalArgumentException("the value of macro " + name + " must be one line");
    }
    return new BuildOption(List.of("-D", name + "=" + text));
  }

  private static String literal(Object value) {
    return switch (value) {
      case Float number -> Float.isFinite(number) ? number + "f" : nonFinite(number);
      case Double number ->
          Double.isFinite(number) ? number.toString() : "((double)" + nonFinite(number) + ")";
      case Integer number when number == Integer.MIN_VALUE -> "(-2147483647-1)";
      case Long number when number == Long.MIN_VALUE -> "(-9223372036854775807L-1)";
      case java.math.BigInteger number when number.bitLength() == 64 -> number + "UL";
      case Boolean truth -> truth ? "1" : "0";
      case Number _, CharSequence _, DataType _ -> value.toString();
      default -> throw Values.expected("a number, a boolean, a DataType or text", value);
    };
  }

  private static String nonFinite(double number) {
    return Double.isNaN(number) ? "NAN" : number > 0 ? "INFINITY" : "(-INFINITY)";
  }

  /** Adds a folder in which to look for included files. */
  public static BuildOption include(Path folder) {
    return new BuildOption(List.of("-I", folder.toString()));
  }

  /**
   * Options as {@code clBuildProgram} takes them, such as {@code -D N=3 -cl-fast-relaxed-math}.
   * Quotes keep spaces. Compiling refuses an option that the device does not know.
   */
  public static BuildOption parse(String options) {
    return new BuildOption(BuildOptions.split(options));
  }

  List<String> words() {
    return words;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof BuildOption option && words.equals(option.words);
  }

  @Override
  public int hashCode() {
    return words.hashCode();
  }

  @Override
  public String toString() {
    return String.join(" ", words);
  }
}
