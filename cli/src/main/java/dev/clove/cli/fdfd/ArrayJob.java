package dev.clove.cli.fdfd;

import dev.clove.DeviceInfo;
import dev.clove.fdfd.ArrayFolder;
import dev.clove.fdfd.Complex;
import dev.clove.fdfd.Convergence;
import dev.clove.fdfd.Problem;
import dev.clove.fdfd.Settings;
import dev.clove.fdfd.Solution;
import dev.clove.fdfd.Solver;
import dev.clove.fdfd.internal.FieldFiles;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The solve of {@code clove fdfd ARRAYS_DIR}, with the names of its inputs. */
public record ArrayJob(String arrays, Complex omega, @Nullable String guess, Settings settings)
    implements Serializable {
  /** Refuses a grid that is too large for a device, before the large arrays are read. */
  public void requireMemory(Function<String, Path> paths, DeviceInfo device) throws IOException {
    ArrayFolder inputs = ArrayFolder.of(paths.apply(arrays));
    Solver.requireMemory(device, inputs.grid(), inputs.isMagnetic());
  }

  /** Reads the problem, solves it, and writes the fields. */
  public Convergence run(
      Function<String, Path> paths,
      Solver solver,
      Settings.Listener listener,
      Consumer<String> warnings,
      Path folder)
      throws IOException {

    Problem problem = ArrayFolder.of(paths.apply(arrays)).read(omega);
    Settings start =
        guess == null ? settings : settings.withGuess(problem.grid().read(paths.apply(guess)));
    problem.warnings().forEach(warnings);
    FieldFiles.prepare(folder);
    Solution solution = solver.solve(problem, start.withListener(listener));
    solution.write(folder);
    return solution.convergence();
  }
}
