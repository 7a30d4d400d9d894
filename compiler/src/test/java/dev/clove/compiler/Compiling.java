package dev.clove.compiler;

import dev.clove.compiler.ir.Printer;
import dev.clove.compiler.ir.Verifier;
import dev.clove.compiler.preprocess.BuildOptions;
import dev.clove.compiler.preprocess.Includes;

/** Compiles text for tests, and verifies what comes out. */
final class Compiling {
  private Compiling() {}

  static Compilation compile(String text) {
    Compilation compilation = Compiler.compile("test.cl", text, BuildOptions.NONE, Includes.NONE);
    compilation.kernels().forEach(kernel -> Verifier.verify(kernel.entry()));
    return compilation;
  }

  /** The IR of the last kernel. */
  static String print(String text) {
    return Printer.print(compile(text).kernels().getLast().entry());
  }
}
