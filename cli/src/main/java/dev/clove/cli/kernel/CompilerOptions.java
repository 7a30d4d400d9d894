package dev.clove.cli.kernel;

import dev.clove.BuildOption;
import dev.clove.cli.shell.Report;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** {@code -D}, {@code -I} and {@code --options}. */
final class CompilerOptions {
  @Option(names = "-D", paramLabel = "NAME[=VALUE]", description = "Define a macro.")
  List<String> defines = new ArrayList<>();

  @Option(names = "-I", paramLabel = "DIR", description = "Look for included files here too.")
  List<Path> includes = new ArrayList<>();

  @Option(
      names = "--options",
      paramLabel = "TEXT",
      description = "More options, as clBuildProgram takes them: -cl-fast-relaxed-math, -Werror.")
  List<String> others = new ArrayList<>();

  BuildOption[] toArray(Report report) {
    List<BuildOption> options = new ArrayList<>();
    for (String define : defines) {
      String[] parts = define.split("=", 2);
      options.add(BuildOption.define(parts[0], parts.length == 2 ? parts[1] : "1"));
    }
    for (Path folder : includes) {
      if (!Files.isDirectory(folder)) {
        report.note("note: -I " + folder + " is not a folder");
      }
      options.add(BuildOption.include(folder));
    }
    others.forEach(text -> options.add(BuildOption.parse(text)));
    return options.toArray(BuildOption[]::new);
  }
}
