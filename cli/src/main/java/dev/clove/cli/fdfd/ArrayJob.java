package dev.clove.cli.fdfd;

import dev.clove.fdfd.ArrayFolder;
import dev.clove.fdfd.Complex;
import dev.clove.fdfd.Convergence;
import dev.clove.fdfd.Problem;
import dev.clove.fdfd.Settings;
import dev.clove.fdfd.Solution;
import dev.clove.fdfd.Solver;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The solve of {@code clove fdfd ARRAYS_DIR}, with the names of its inputs. */
public record ArrayJob(String arrays, Complex omega, @Nullable String guess, Settings settings)
    implements Serializable {
  /** Reads the problem, solves it, and writes the fields. */
  public Convergence run(
      Function<String, Path> paths,
      Solver solver,
      Settings.Listener listener,
      Consumer<String> warnings,
      Path folder)
      throws IOException {
    var inputs = new ArrayFolder(paths.apply(arrays));
    Solver.requireMemory(solver.device(), inputs.grid(), inputs.isMagnetic());
    Problem problem = inputs.read(omega);
    Settings start =
        guess == null
            ? settings
            : settings.withGuess(ArrayFolder.readField(paths.apply(guess), problem.grid()));
    problem.warnings().forEach(warnings);
    Solution.prepare(folder);
    Solution solution = solver.solve(problem, start.withListener(listener));
    solution.write(folder);
    return solution.convergence();
  }
}
