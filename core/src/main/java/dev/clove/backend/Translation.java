package dev.clove.backend;

import dev.clove.BuildException;
import dev.clove.Diagnostic;
import dev.clove.compiler.Compilation;
import dev.clove.compiler.Compiler;
import dev.clove.compiler.preprocess.BuildOptions;
import dev.clove.compiler.preprocess.Includes;
import dev.clove.compiler.signature.KernelParameter;
import dev.clove.compiler.source.CompileException;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Source with its options: all that a device needs to build a program.
 *
 * @param options the words of a command line
 * @param includes where the source looks before it looks at files
 * @param readsFiles whether it looks at files for what {@code includes} lacks
 * @param linked the program's other units
 */
public record Translation(
    String name,
    String text,
    List<String> options,
    Includes includes,
    boolean readsFiles,
    List<Translation> linked) {
  /** A program of one unit. */
  public Translation(String name, String text, List<String> options, Includes includes) {
    this(name, text, options, includes, true, List.of());
  }

  /** This unit, as the front end takes it. */
  public Compiler.Input input() {
    BuildOptions parsed = BuildOptions.parse(options);
    return new Compiler.Input(
        name,
        text,
        parsed,
        readsFiles ? includes.or(Includes.files(parsed.includeDirectories())) : includes);
  }

  /**
   * Runs the front end.
   *
   * @throws BuildException if the source has errors
   * @throws IllegalArgumentException if an option is unknown
   */
  public Compilation compile() {
    try {
      return Compiler.link(
          Stream.concat(Stream.of(this), linked.stream()).map(Translation::input).toList());
    } catch (CompileException errors) {
      throw rejected(errors);
    }
  }

  /** Whether the source is known to use {@code double}. */
  public boolean usesDoubles() {
    return compilesTo(Compilation::usesDoubles);
  }

  /** Whether the source is known to have a kernel that takes an image. */
  public boolean usesImages() {
    return compilesTo(
        compilation ->
            compilation.kernels().stream()
                .flatMap(kernel -> kernel.signature().parameters().stream())
                .anyMatch(parameter -> parameter.shape() instanceof KernelParameter.Image));
  }

  private boolean compilesTo(Predicate<Compilation> test) {
    try {
      return test.test(compile());
    } catch (BuildException | IllegalArgumentException notOurs) {
      // It may still be right for a driver. If it is not, building it says why.
      return false;
    }
  }

  /** The compiler's exception as the public one. */
  public static BuildException rejected(CompileException errors) {
    return new BuildException(published(errors.diagnostics()));
  }

  /** The compiler's diagnostics as the public ones. */
  public static List<Diagnostic> published(List<dev.clove.compiler.source.Diagnostic> diagnostics) {
    return diagnostics.stream()
        .map(
            diagnostic ->
                new Diagnostic(
                    Diagnostic.Severity.valueOf(diagnostic.severity().name()),
                    diagnostic.position().file(),
                    diagnostic.position().line(),
                    diagnostic.position().column(),
                    diagnostic.message(),
                    diagnostic.position().lineText()))
        .toList();
  }
}
