package dev.clove.compiler;

import dev.clove.compiler.preprocess.BuildOptions;
import dev.clove.compiler.preprocess.Includes;
import dev.clove.compiler.preprocess.Preprocessor;
import dev.clove.compiler.source.Diagnostics;

/** The front end: OpenCL C text to unoptimised IR. */
public final class Compiler {
  private Compiler() {}

  /** Compiles {@code text}, which messages call {@code name}. */
  public static Compilation compile(
      String name, String text, BuildOptions options, Includes includes) {
    Diagnostics diagnostics = new Diagnostics();
    var tokens = Preprocessor.run(name, text, options, includes, diagnostics);
    throw diagnostics.fatal(tokens.getFirst().position(), "the compiler only preprocesses");
  }
}
