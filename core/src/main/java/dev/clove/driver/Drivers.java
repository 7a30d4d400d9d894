package dev.clove.driver;

import dev.clove.backend.Candidate;
import java.util.List;

/**
 * The devices of the system's drivers.
 *
 * @param notes why there may be fewer than a user expects
 */
public record Drivers(List<Candidate> devices, List<String> notes) {
  /** A process loads its drivers once, and cannot unload them. */
  private static final class Loaded {
    static final Drivers SYSTEM =
        Discovery.run(System.getenv().getOrDefault("CLOVE_OPENCL_LIBRARY", ""));
  }

  /** Starts the drivers if that has not been done. A machine without any has no devices. */
  public static Drivers system() {
    return Loaded.SYSTEM;
  }
}
