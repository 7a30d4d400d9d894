package dev.clove.acceptance;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.clove.BuildOption;
import dev.clove.Device;
import dev.clove.Program;
import dev.clove.Source;
import java.nio.file.Files;
import java.nio.file.Path;

/** Other projects' kernels, which lie outside this one and must run unchanged. */
final class SharedKernels {
  private SharedKernels() {}

  /** Skips the test if the file is absent. */
  static Path path(String name) {
    Path file = Path.of(System.getProperty("clove.shared", "../shared"), "kernels", name);
    assumeTrue(Files.isRegularFile(file), () -> file + " is absent");
    return file;
  }

  static Program compile(Device device, String name, BuildOption... options) {
    return device.compile(Source.file(path(name)), options);
  }
}
