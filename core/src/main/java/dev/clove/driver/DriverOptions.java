package dev.clove.driver;

import dev.clove.compiler.preprocess.BuildOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * Build options, sorted by who applies them. Drivers disagree on quoting, so macros reach them as
 * directives and includes as text.
 *
 * @param macros each {@code -D} and {@code -U}, followed by its value
 * @param flags the options that the driver is left to judge
 */
record DriverOptions(List<String> macros, List<Path> includeDirectories, List<String> flags) {
  /** The flags that change how source reads or what is said of it. */
  private static final List<String> FRONT_END_FLAGS =
      List.of("-w", "-cl-fast-relaxed-math", "-cl-single-precision-constant");

  private static final String PARAMETER_INFO = "-cl-kernel-arg-info";

  static DriverOptions of(List<String> words) {
    var macros = new ArrayList<String>();
    var directories = new ArrayList<Path>();
    var flags = new ArrayList<String>();
    for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
      String word = rest.next();
      if (word.startsWith("-D") || word.startsWith("-U")) {
        macros.addAll(List.of(word.substring(0, 2), BuildOptions.argument(word, rest)));
      } else if (word.startsWith("-I")) {
        directories.add(Path.of(BuildOptions.argument(word, rest)));
      } else {
        flags.add(word);
      }
    }
    return new DriverOptions(List.copyOf(macros), List.copyOf(directories), List.copyOf(flags));
  }

  List<String> directives() {
    return BuildOptions.parse(macros).directives();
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
  String forDriver(boolean describeParameters) {
    var words = new ArrayList<String>(describeParameters ? List.of(PARAMETER_INFO) : List.of());
    flags.stream().filter(flag -> !flag.equals(PARAMETER_INFO)).forEach(words::add);
    includeDirectories.stream()
        .map(directory -> directory.toAbsolutePath().toString())
        .filter(directory -> directory.matches("[^\\s\"']+"))
        .forEach(directory -> words.add("-I " + directory));
    return String.join(" ", words);
  }
}
