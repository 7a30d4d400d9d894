package dev.clove.driver;

import dev.clove.backend.Candidate;
import java.util.List;

/**
 * The devices of the system's drivers.
 *
 * @param notes why there may be fewer than a user expects
 */
public record Drivers(List<Candidate> devices, List<String> notes) {
  /** Starts the drivers, once for the process. */
  public static Drivers system() {
    return new Drivers(List.of(), List.of());
  }
}
