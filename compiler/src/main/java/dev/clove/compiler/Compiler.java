package dev.clove.compiler;

import dev.clove.compiler.check.Checker;
import dev.clove.compiler.lower.Lowering;
import dev.clove.compiler.lower.Signatures;
import dev.clove.compiler.parse.Parser;
import dev.clove.compiler.preprocess.BuildOptions;
import dev.clove.compiler.preprocess.Includes;
import dev.clove.compiler.preprocess.Preprocessor;
import dev.clove.compiler.preprocess.Token;
import dev.clove.compiler.source.Diagnostics;
import dev.clove.compiler.typed.Routine;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The front end: OpenCL C text to unoptimised IR. */
public final class Compiler {
  private Compiler() {}

  /**
   * Compiles {@code text}, which messages call {@code name}.
   *
   * @throws dev.clove.compiler.source.CompileException if the text has errors
   */
  public static Compilation compile(
      String name, String text, BuildOptions options, Includes includes) {
    Diagnostics diagnostics =
        new Diagnostics(options.silenceWarnings(), options.warningsAreErrors());
    return DeepStack.call(
        () ->
            translate(
                Preprocessor.run(name, text, options, includes, diagnostics),
                options,
                diagnostics));
  }

  private static Compilation translate(
      List<Token> tokens, BuildOptions options, Diagnostics diagnostics) {
    Checker.Checked program = Checker.check(Parser.parse(tokens, Set.of()), options, diagnostics);
    diagnostics.throwIfErrors();
    Lowering lowering = new Lowering(program.halves(), diagnostics);
    List<KernelCode> kernels = new ArrayList<>();
    for (Routine kernel : program.kernels()) {
      kernels.add(new KernelCode(Signatures.of(kernel), lowering.entry(kernel)));
    }
    diagnostics.throwIfErrors();
    return new Compilation(List.copyOf(kernels), diagnostics.all(), program.usesDoubles());
  }
}
