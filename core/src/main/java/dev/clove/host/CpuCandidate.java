package dev.clove.host;

import dev.clove.DeviceInfo;
import dev.clove.backend.Backend;
import dev.clove.backend.Candidate;
import dev.clove.backend.Settings;
import dev.clove.cpu.CpuEngine;
import dev.clove.cpu.NativeMemory;

/** The built-in {@code cpu} device. Opening it makes no restricted call. */
public sealed class CpuCandidate implements Candidate, DeviceInfo permits CheckCandidate {
  private final Settings settings;

  public CpuCandidate(Settings settings) {
    this.settings = settings;
  }

  @Override
  public DeviceInfo info() {
    return this;
  }

  @Override
  public Backend open() {
    return new CpuBackend(settings);
  }

  @Override
  public String id() {
    return "cpu";
  }

  @Override
  public String name() {
    return "Clove CPU";
  }

  @Override
  public String platform() {
    return "Clove";
  }

  @Override
  public String version() {
    return "OpenCL 1.2 on Java " + Runtime.version().feature();
  }

  @Override
  public Type type() {
    return Type.CPU;
  }

  @Override
  public boolean usesDriver() {
    return false;
  }

  @Override
  public int computeUnits() {
    return settings.threads();
  }

  @Override
  public long memoryBytes() {
    return NativeMemory.ofProcess().budget();
  }

  @Override
  public long maxBufferBytes() {
    return memoryBytes();
  }

  @Override
  public long maxLocalBytes() {
    return CpuEngine.MAX_LOCAL_BYTES;
  }

  @Override
  public long maxGroupSize() {
    return CpuEngine.MAX_GROUP_ITEMS;
  }

  @Override
  public int sliceAlignment() {
    return 1;
  }

  @Override
  public boolean supportsDoubles() {
    return true;
  }

  @Override
  public boolean supportsImages() {
    return true;
  }

  @Override
  public String toString() {
    return id();
  }
}
