package dev.clove.compiler.preprocess;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The options of {@code clBuildProgram} in OpenCL 1.2. They are equal if their words are. */
public final class BuildOptions {
  private static final Set<String> FLAGS =
      Set.of(
          "-w",
          "-Werror",
          "-g",
          "-cl-single-precision-constant",
          "-cl-denorms-are-zero",
          "-cl-fp32-correctly-rounded-divide-sqrt",
          "-cl-opt-disable",
          "-cl-strict-aliasing",
          "-cl-mad-enable",
          "-cl-no-signed-zeros",
          "-cl-unsafe-math-optimizations",
          "-cl-finite-math-only",
          "-cl-fast-relaxed-math",
          "-cl-kernel-arg-info");

  /** No option at all. */
  public static final BuildOptions NONE = parse(List.of());

  private final List<String> words;
  private final Set<String> flags = new HashSet<>();
  private final List<String> directives = new ArrayList<>();
  private final List<Path> includeDirectories = new ArrayList<>();
  private final int languageVersion;

  private BuildOptions(List<String> words) {
    this.words = List.copyOf(words);
    int version = 120;
    for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
      String word = rest.next();
      if (FLAGS.contains(word)) {
        flags.add(word);
      } else if (word.startsWith("-D")) {
        directives.add(definition(argument(word, rest)));
      } else if (word.startsWith("-U")) {
        directives.add("#undef " + argument(word, rest));
      } else if (word.startsWith("-I")) {
        includeDirectories.add(Path.of(argument(word, rest)));
      } else if (word.startsWith("-cl-std=")) {
        version = version(word);
      } else {
        throw new IllegalArgumentException("unknown build option '" + word + "'");
      }
    }
    languageVersion = version;
  }

  /**
   * Reads options, whose values may be joined to them or be the next word.
   *
   * @throws IllegalArgumentException naming an option that is unknown or lacks its value
   */
  public static BuildOptions parse(List<String> words) {
    return new BuildOptions(words);
  }

  /**
   * Cuts a command line into words for {@link #parse}. Single or double quotes keep spaces, and a
   * backslash escapes a quote or a space. Any other backslash stays, as Windows paths need.
   *
   * @throws IllegalArgumentException if a quote is not closed
   */
  public static List<String> split(String commandLine) {
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    char quote = 0;
    int at = 0;
    while (at < commandLine.length()) {
      char c = commandLine.charAt(at++);
      String escapable = quote == 0 ? "\"' " : quote == '"' ? "\"" : "";
      if (c == '\\'
          && at < commandLine.length()
          && escapable.indexOf(commandLine.charAt(at)) >= 0) {
        word.append(commandLine.charAt(at++));
      } else if (quote == 0 && (c == '"' || c == '\'')) {
        quote = c;
      } else if (c == quote) {
        quote = 0;
      } else if (quote != 0 || !Character.isWhitespace(c)) {
        word.append(c);
      } else if (!word.isEmpty()) {
        words.add(word.toString());
        word.setLength(0);
      }
    }
    if (quote != 0) {
      throw new IllegalArgumentException(
          "no closing " + quote + " in build options " + commandLine);
    }
    if (!word.isEmpty()) {
      words.add(word.toString());
    }
    return List.copyOf(words);
  }

  /**
   * The value of {@code -D}, {@code -U} or {@code -I}: the rest of its word, or else the next word.
   *
   * @throws IllegalArgumentException if there is none
   */
  public static String argument(String word, Iterator<String> rest) {
    if (word.length() > 2) {
      return word.substring(2);
    }
    if (!rest.hasNext()) {
      throw new IllegalArgumentException("build option '" + word + "' needs a value");
    }
    return rest.next();
  }

  private static String definition(String argument) {
    int equals = argument.indexOf('=');
    String name = equals < 0 ? argument : argument.substring(0, equals);
    return "#define " + name + " " + (equals < 0 ? "1" : argument.substring(equals + 1));
  }

  private static int version(String word) {
    return switch (word) {
      case "-cl-std=CL1.0", "-cl-std=cl1.0", "-cl-std=CL", "-cl-std=cl" -> 100;
      case "-cl-std=CL1.1", "-cl-std=cl1.1" -> 110;
      case "-cl-std=CL1.2", "-cl-std=cl1.2" -> 120;
      default ->
          throw new IllegalArgumentException(
              "build option '" + word + "' is not supported: use CL1.0, CL1.1 or CL1.2");
    };
  }

  /** The words that these options were parsed from. */
  public List<String> words() {
    return words;
  }

  /** The folders of {@code -I}, in order, for {@link Includes#files}. */
  public List<Path> includeDirectories() {
    return List.copyOf(includeDirectories);
  }

  /** The version of OpenCL C that {@code -cl-std} asks for: 100, 110, or by default 120. */
  int languageVersion() {
    return languageVersion;
  }

  /** {@code -w}. */
  public boolean silenceWarnings() {
    return flags.contains("-w");
  }

  /** {@code -Werror}. */
  public boolean warningsAreErrors() {
    return flags.contains("-Werror");
  }

  /** {@code -cl-single-precision-constant}. */
  public boolean singlePrecisionConstants() {
    return flags.contains("-cl-single-precision-constant");
  }

  /** {@code -cl-fast-relaxed-math}. */
  boolean fastRelaxedMath() {
    return flags.contains("-cl-fast-relaxed-math");
  }

  /** {@code -cl-finite-math-only}, which {@code -cl-fast-relaxed-math} implies. */
  boolean finiteMathOnly() {
    return fastRelaxedMath() || flags.contains("-cl-finite-math-only");
  }

  /** Each {@code -D} and {@code -U} as a directive, in order. */
  public List<String> directives() {
    return List.copyOf(directives);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof BuildOptions options && words.equals(options.words);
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
