package dev.clove.cli.fdfd;

import dev.clove.fdfd.Convergence;
import dev.clove.fdfd.Settings;
import dev.clove.fdfd.sweep.Simulation;
import dev.clove.fdfd.sweep.Sweep;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.DoubleConsumer;

/** Where the solves of {@code clove fdfd} run: on this machine, or on a cluster. */
public interface Solves extends AutoCloseable {
  /** Finds and reports the device, and refuses a scene that is too large for it. */
  void admit(Simulation simulation) throws IOException;

  /** The id of the device that was found. */
  String device();

  /**
   * Solves and keeps the pending wavelengths of an admitted scene, with their fields if those are
   * wanted, and tells of each.
   */
  void solve(
      Simulation simulation, Sweep sweep, Settings settings, boolean fields, DoubleConsumer kept)
      throws IOException;

  /** Finds and reports a device, solves, and writes the fields into a folder. */
  Convergence solve(ArrayJob job, Path folder) throws IOException;

  @Override
  void close();
}
