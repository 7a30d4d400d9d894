package dev.clove.driver;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * Build options, sorted by who applies them. Drivers disagree on quoting, so macros reach them as
 * directives and includes as text.
 *
 * @param macros each {@code -D} and {@code -U}, joined to its value
 * @param flags the options that the driver is left to judge
 */
record DriverOptions(List<String> macros, List<Path> includeDirectories, List<String> flags) {
  /** The flags that change how source reads or what is said of it. */
  private static final List<String> FRONT_END_FLAGS =
      List.of("-w", "-cl-fast-relaxed-math", "-cl-single-precision-constant");

  static DriverOptions of(List<String> words) {
    var macros = new ArrayList<String>();
    var directories = new ArrayList<Path>();
    var flags = new ArrayList<String>();
    for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
      String word = rest.next();
      if (word.startsWith("-D") || word.startsWith("-U")) {
        macros.add(word.substring(0, 2) + value(word, rest));
      } else if (word.startsWith("-I")) {
        directories.add(Path.of(value(word, rest)));
      } else {
        flags.add(word);
      }
    }
    return new DriverOptions(List.copyOf(macros), List.copyOf(directories), List.copyOf(flags));
  }

  private static String value(String word, Iterator<String> rest) {
    if (word.length() > 2) {
      return word.substring(2);
    }
    if (!rest.hasNext()) {
      throw new IllegalArgumentException("build option '" + word + "' needs a value");
    }
    return rest.next();
  }

  List<String> directives() {
    return macros.stream().map(DriverOptions::directive).toList();
  }

  private static String directive(String macro) {
    String text = macro.substring(2);
    if (macro.startsWith("-U")) {
      return "#undef " + text;
    }
    return "#define " + (text.contains("=") ? text.replaceFirst("=", " ") : text + " 1");
  }

  /** The front end must take the same side of {@code #ifdef cl_khr_fp16} as the driver. */
  List<String> forFrontEnd(boolean hasHalves) {
    var words = new ArrayList<>(macros);
    if (!hasHalves) {
      words.addFirst("-Ucl_khr_fp16");
    }
    flags.stream().filter(FRONT_END_FLAGS::contains).forEach(words::add);
    return words;
  }

  /** The folders serve an include that only the driver's own macros can name. */
  String forDriver() {
    var words = new ArrayList<>(List.of("-cl-kernel-arg-info"));
    flags.stream().filter(flag -> !flag.equals("-cl-kernel-arg-info")).forEach(words::add);
    includeDirectories.stream()
        .map(directory -> directory.toAbsolutePath().toString())
        .filter(directory -> directory.matches("[^\\s\"']+"))
        .forEach(directory -> words.add("-I " + directory));
    return String.join(" ", words);
  }
}
