package dev.clove.host;

import dev.clove.Diagnostic;
import dev.clove.backend.Build;
import dev.clove.backend.Executable;
import dev.clove.backend.Translation;
import dev.clove.compiler.Compilation;
import dev.clove.compiler.KernelCode;
import dev.clove.compiler.source.CompileException;
import java.util.List;
import java.util.function.Function;

/** A program for a built-in device. Only the kernels that are asked for go to its engine. */
final class HostBuild implements Build {
  private final Compilation compilation;
  private final Function<KernelCode, HostKernel> engine;
  private final List<String> kernelNames;

  HostBuild(Compilation compilation, Function<KernelCode, HostKernel> engine) {
    this.compilation = compilation;
    this.engine = engine;
    this.kernelNames = compilation.kernels().stream().map(code -> code.signature().name()).toList();
  }

  @Override
  public List<String> kernelNames() {
    return kernelNames;
  }

  @Override
  public List<Diagnostic> warnings() {
    return Translation.published(compilation.warnings());
  }

  @Override
  public Executable load(String kernelName) {
    KernelCode code = compilation.kernels().get(kernelNames.indexOf(kernelName));
    try {
      return engine.apply(code);
    } catch (CompileException refused) {
      throw Translation.rejected(refused);
    }
  }
}
