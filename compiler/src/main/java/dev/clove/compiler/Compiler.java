package dev.clove.compiler;

import dev.clove.compiler.check.Checker;
import dev.clove.compiler.check.Externals;
import dev.clove.compiler.lower.Lowering;
import dev.clove.compiler.lower.Signatures;
import dev.clove.compiler.parse.Parser;
import dev.clove.compiler.preprocess.BuildOptions;
import dev.clove.compiler.preprocess.Includes;
import dev.clove.compiler.preprocess.Preprocessor;
import dev.clove.compiler.preprocess.Token;
import dev.clove.compiler.source.Diagnostic;
import dev.clove.compiler.source.Diagnostics;
import dev.clove.compiler.typed.Routine;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The front end: OpenCL C text to unoptimised IR. */
public final class Compiler {
  private Compiler() {}

  /** A source text, which messages call {@code name}, with its own options and includes. */
  public record Input(String name, String text, BuildOptions options, Includes includes) {}

  /**
   * Compiles {@code text}, which messages call {@code name}.
   *
   * @throws dev.clove.compiler.source.CompileException if the text has errors
   */
  public static Compilation compile(
      String name, String text, BuildOptions options, Includes includes) {
    return link(List.of(new Input(name, text, options, includes)));
  }

  /**
   * Compiles each input on its own, and joins them into one program.
   *
   * @throws dev.clove.compiler.source.CompileException if one has errors, or they do not fit
   */
  public static Compilation link(List<Input> inputs) {
    return DeepStack.call(() -> translate(inputs.stream().map(Preprocessed::of).toList()));
  }

  /**
   * The warnings of an input that may use what others define.
   *
   * @throws dev.clove.compiler.source.CompileException if it has errors
   */
  public static List<Diagnostic> check(Input input) {
    return DeepStack.call(
        () -> {
          Preprocessed unit = Preprocessed.of(input);
          unit.check();
          return unit.diagnostics().all();
        });
  }

  /**
   * Runs only the preprocessor, which looks up all that the input includes.
   *
   * @throws dev.clove.compiler.source.CompileException if a directive has errors
   */
  public static void preprocess(Input input) {
    DeepStack.call(() -> Preprocessed.of(input)).diagnostics().throwIfErrors();
  }

  private record Preprocessed(List<Token> tokens, BuildOptions options, Diagnostics diagnostics) {
    static Preprocessed of(Input input) {
      BuildOptions options = input.options();
      var diagnostics = new Diagnostics(options.silenceWarnings(), options.warningsAreErrors());
      return new Preprocessed(
          Preprocessor.run(input.name(), input.text(), options, input.includes(), diagnostics),
          options,
          diagnostics);
    }

    Checker.Checked check() {
      Checker.Checked checked = Checker.check(Parser.parse(tokens, Set.of()), options, diagnostics);
      diagnostics.throwIfErrors();
      return checked;
    }
  }

  private static Compilation translate(List<Preprocessed> units) {
    List<Checker.Checked> checked = units.stream().map(Preprocessed::check).toList();
    Diagnostics diagnostics = units.getLast().diagnostics();
    Externals.link(checked.stream().map(Checker.Checked::externals).toList(), diagnostics);
    diagnostics.throwIfErrors();
    Lowering lowering = new Lowering(checked.getFirst().halves(), diagnostics);
    List<KernelCode> kernels = new ArrayList<>();
    for (Checker.Checked unit : checked) {
      for (Routine kernel : unit.kernels()) {
        kernels.add(new KernelCode(Signatures.of(kernel), lowering.entry(kernel)));
      }
    }
    diagnostics.throwIfErrors();
    return new Compilation(
        List.copyOf(kernels),
        units.stream().flatMap(unit -> unit.diagnostics().all().stream()).toList(),
        checked.stream().anyMatch(Checker.Checked::usesDoubles));
  }
}
