package dev.clove.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clove.compiler.ir.Verifier;
import dev.clove.compiler.optimise.Optimiser;
import dev.clove.compiler.preprocess.BuildOptions;
import dev.clove.compiler.preprocess.Includes;
import dev.clove.compiler.source.CompileException;
import dev.clove.compiler.source.EmbeddedSource;
import java.util.List;
import java.util.Optional;

/** Jazzer's target for OpenCL C: the front end and the optimiser, whose results must verify. */
public final class SourceFuzzer {
  private static final BuildOptions OPTIONS = BuildOptions.parse(List.of());
  private static final Includes HEADER =
      (name, _, _) -> Optional.of(new Includes.Included(name, "#define INCLUDED(x) (x)\n"));

  private SourceFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    String text = new String(input, UTF_8);
    attempt(() -> EmbeddedSource.extract("input.cl.h", text));
    attempt(() -> DeepStack.call(() -> optimise(text)));
  }

  private static Compilation optimise(String text) {
    Compilation compilation = Compiler.compile("input.cl", text, OPTIONS, HEADER);
    for (KernelCode kernel : compilation.kernels()) {
      Verifier.verify(kernel.entry());
      Verifier.verify(Optimiser.optimise(kernel.entry()));
    }
    return compilation;
  }

  private static void attempt(Runnable compiling) {
    try {
      compiling.run();
    } catch (CompileException _) {
      // The clean error.
    }
  }
}
