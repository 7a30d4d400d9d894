package dev.clove;

import dev.clove.backend.Build;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Compiled source. It needs no closing: it is freed once unreachable, or with its device. */
public final class Program {
  private final Device device;
  private final String name;
  private final Build build;
  private final Map<String, Kernel> loaded = new ConcurrentHashMap<>();

  Program(Device device, String name, Build build) {
    this.device = device;
    this.name = name;
    this.build = build;
  }

  /** The names of its kernels, in the order of the source. */
  public List<String> kernelNames() {
    return build.kernelNames();
  }

  /**
   * The kernel of this name.
   *
   * @throws IllegalArgumentException if there is none
   * @throws BuildException if the device cannot run it
   */
  public Kernel kernel(String kernelName) {
    if (!kernelNames().contains(kernelName)) {
      throw new IllegalArgumentException(name + " has no kernel '" + kernelName + "'" + choices());
    }
    return device.whileOpen(
        () -> loaded.computeIfAbsent(kernelName, _ -> new Kernel(device, build.load(kernelName))));
  }

  /**
   * The only kernel.
   *
   * @throws IllegalArgumentException if there are several, or none
   */
  public Kernel kernel() {
    return switch (kernelNames().size()) {
      case 0 -> throw new IllegalArgumentException(name + " has no kernel");
      case 1 -> kernel(kernelNames().getFirst());
      default -> throw new IllegalArgumentException("name a kernel of " + name + choices());
    };
  }

  private String choices() {
    return kernelNames().isEmpty() ? "" : "; it has " + String.join(", ", kernelNames());
  }

  /** The compiler's warnings, with their notes. */
  public List<Diagnostic> warnings() {
    return build.warnings();
  }

  @Override
  public String toString() {
    return name;
  }
}
