package dev.clove.host;

import dev.clove.backend.Settings;
import dev.clove.backend.Signature;
import dev.clove.check.CheckedKernel;
import dev.clove.compiler.KernelCode;

/** The open {@code check} device. */
final class CheckBackend extends HostBackend {
  private final Settings settings;

  CheckBackend(Settings settings) {
    this.settings = settings;
  }

  @Override
  HostKernel load(KernelCode code) {
    return new CheckExecutable(
        new CheckedKernel(code, settings.threads()),
        Signature.of(code.signature()),
        settings.printer());
  }

  /** Its threads end with each launch. */
  @Override
  public void close() {}
}
