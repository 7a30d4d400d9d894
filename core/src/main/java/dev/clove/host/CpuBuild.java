package dev.clove.host;

import dev.clove.Diagnostic;
import dev.clove.backend.Build;
import dev.clove.backend.Executable;
import dev.clove.backend.Signature;
import dev.clove.backend.Translation;
import dev.clove.compiler.Compilation;
import dev.clove.compiler.KernelCode;
import dev.clove.compiler.source.CompileException;
import dev.clove.cpu.CpuEngine;
import java.util.List;
import java.util.function.Consumer;

/** A program for {@code cpu}. Only the kernels that are asked for are optimised. */
final class CpuBuild implements Build {
  private final CpuEngine engine;
  private final Compilation compilation;
  private final Consumer<String> printer;
  private final List<String> kernelNames;

  CpuBuild(CpuEngine engine, Compilation compilation, Consumer<String> printer) {
    this.engine = engine;
    this.compilation = compilation;
    this.printer = printer;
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
      return new CpuExecutable(engine.load(code), Signature.of(code.signature()), printer);
    } catch (CompileException refused) {
      throw Translation.rejected(refused);
    }
  }
}
