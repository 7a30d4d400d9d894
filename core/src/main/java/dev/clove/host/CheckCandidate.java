package dev.clove.host;

import dev.clove.backend.Backend;
import dev.clove.backend.Settings;

/** The built-in {@code check} device, which has the memory, queues and limits of {@code cpu}. */
public final class CheckCandidate extends CpuCandidate {
  private final Settings settings;

  public CheckCandidate(Settings settings) {
    super(settings);
    this.settings = settings;
  }

  @Override
  public Backend open() {
    return new CheckBackend(settings);
  }

  @Override
  public String id() {
    return "check";
  }

  @Override
  public String name() {
    return "Clove Checker";
  }
}
