package dev.clove.host;

import dev.clove.Diagnostic;
import dev.clove.backend.Build;
import dev.clove.backend.Executable;
import dev.clove.backend.Settings;
import dev.clove.backend.Signature;
import dev.clove.backend.Translation;
import dev.clove.check.CheckedKernel;
import dev.clove.compiler.Compilation;
import dev.clove.compiler.KernelCode;
import java.util.List;

/** The open {@code check} device. It differs from {@code cpu} only in how it runs kernels. */
final class CheckBackend extends CpuBackend {
  private final Settings settings;

  CheckBackend(Settings settings, HostHeap heap) {
    super(settings.withVectorisation(false), heap);
    this.settings = settings;
  }

  @Override
  public Build build(Translation translation) {
    return new CheckBuild(translation.compile(), settings);
  }

  private record CheckBuild(Compilation compilation, Settings settings) implements Build {
    @Override
    public List<String> kernelNames() {
      return compilation.kernels().stream().map(code -> code.signature().name()).toList();
    }

    @Override
    public List<Diagnostic> warnings() {
      return Translation.published(compilation.warnings());
    }

    @Override
    public Executable load(String kernelName) {
      KernelCode code = compilation.kernels().get(kernelNames().indexOf(kernelName));
      return new CheckExecutable(
          new CheckedKernel(code, settings.threads()),
          Signature.of(code.signature()),
          settings.printer());
    }
  }
}
