package dev.clove.host;

import dev.clove.backend.Settings;
import dev.clove.backend.Signature;
import dev.clove.compiler.KernelCode;
import dev.clove.cpu.CpuEngine;
import java.util.function.Consumer;

/** The open {@code cpu} device. */
final class CpuBackend extends HostBackend {
  private final CpuEngine engine;
  private final Consumer<String> printer;

  CpuBackend(Settings settings) {
    this.engine = new CpuEngine(settings.threads(), settings.vectorise(), settings.tiered());
    this.printer = settings.printer();
  }

  @Override
  HostKernel load(KernelCode code) {
    return new CpuExecutable(engine.load(code), Signature.of(code.signature()), printer);
  }

  @Override
  public long coldNanos() {
    return engine.coldNanos();
  }

  @Override
  public void close() {
    engine.close();
  }
}
