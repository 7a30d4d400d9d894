package dev.clove.cli.fdfd;

import dev.clove.cli.shell.DeviceOption;
import dev.clove.cli.shell.Exit;
import dev.clove.cli.shell.Json;
import dev.clove.cli.shell.Report;
import dev.clove.cli.shell.Subcommand;
import dev.clove.cli.shell.Timings;
import dev.clove.cli.values.Inputs;
import dev.clove.fdfd.ArrayFolder;
import dev.clove.fdfd.Complex;
import dev.clove.fdfd.Convergence;
import dev.clove.fdfd.Settings;
import dev.clove.fdfd.YeeGrid;
import dev.clove.fdfd.internal.FieldFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "fdfd", description = "Solve Maxwell's equations in the frequency domain.")
public class FdfdCommand extends Subcommand {
  @Parameters(
      paramLabel = "SCENE.toml|ARRAYS_DIR",
      description =
          "A scene, or a folder of .npy files: epsilon, J, dx_e_x to dx_h_z, and if wanted mu, pec and pmc.")
  Path input = Path.of("");

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      required = true,
      description = "The folder for the results.")
  String output = "";

  @Option(
      names = "--tolerance",
      paramLabel = "R",
      description = "The relative residual to reach. Default: 1e-6.")
  double tolerance = Settings.standard().tolerance();

  @Option(
      names = "--max-iterations",
      paramLabel = "N",
      description = "Give up on a solve after so many. Default: 100000.")
  int maxIterations = Settings.standard().maxIterations();

  @Option(
      names = "--dry-run",
      description =
          "For a scene: draw it and its ports' modes, and report the memory needed, without solving.")
  boolean dryRun;

  @Option(
      names = "--restart",
      description =
          "For a scene: delete the results of an earlier sweep in DIR, and do not resume it.")
  boolean restart;

  @Option(
      names = "--extend",
      description =
          "For a scene that has gained wavelengths: keep the results in DIR, and solve only the new ones.")
  boolean extend;

  @Option(
      names = "--no-fields",
      description =
          "For a scene: keep the spectrum alone, without each wavelength's fields and picture.")
  boolean noFields;

  @Option(
      names = "--omega",
      paramLabel = "RE[,IM]",
      description = "For arrays: the angular frequency, 2 pi over the wavelength.")
  @Nullable String omega;

  @Option(names = "--adjoint", description = "For arrays: solve with the conjugate transpose.")
  boolean adjoint;

  @Option(
      names = "--guess",
      paramLabel = "E.npy",
      description =
          "For arrays: start from this field, such as that of a solve that stopped short.")
  @Nullable Path guess;

  @Mixin protected DeviceOption deviceOption = new DeviceOption();

  @Override
  protected void run(Report report) throws IOException {
    if (Files.isDirectory(input)) {
      if (dryRun || restart || extend || noFields) {
        throw Exit.wrong(
            "--dry-run, --no-fields, --extend and --restart go with a scene, and "
                + input
                + " is a folder");
      }
      solveArrays(report);
      return;
    }
    Inputs.require(input);
    if (omega != null || adjoint || guess != null) {
      throw Exit.wrong(
          "--omega, --adjoint and --guess go with a folder of arrays, and %s is a file"
              .formatted(input));
    }
    if (restart && extend) {
      throw Exit.wrong("--restart deletes the results that --extend keeps; give one of them");
    }
    new SceneRun(this, report).run();
  }

  Settings settings() {
    return Settings.standard().withTolerance(tolerance).withMaxIterations(maxIterations);
  }

  static Json.Fields fields(Convergence convergence) {
    return new Json.Fields()
        .with("converged", convergence.converged())
        .with("iterations", convergence.iterations())
        .with("residual", convergence.residual())
        .with("ms_per_iteration", convergence.millisPerIteration());
  }

  /** Where the solves run. */
  protected Solves solves(Report report) {
    return new LocalSolves(deviceOption, report);
  }

  /** The folder that {@code -o} names. */
  protected Path folder(String name) {
    return Path.of(name);
  }

  private void solveArrays(Report report) throws IOException {
    var job =
        new ArrayJob(
            input.toString(),
            frequency(),
            guess == null ? null : guess.toString(),
            settings().withAdjoint(adjoint));
    Path folder = folder(output);
    if (Files.exists(folder) && Files.isSameFile(input, folder)) {
      throw Exit.wrong(folder + ": the results cannot go into the folder of arrays");
    }
    YeeGrid grid = ArrayFolder.of(input).grid();
    try (Solves solves = solves(report)) {
      Convergence convergence = solves.solve(job, folder);
      fields(convergence).values().forEach(report::field);
      report.line(
          "%s cells on %s: %s%s"
              .formatted(
                  grid,
                  solves.device(),
                  convergence,
                  convergence.iterations() == 0
                      ? ""
                      : "; " + Timings.show(convergence.millisPerIteration()) + " an iteration"));
      if (!convergence.converged()) {
        throw Exit.failed(
            "the solve %s; its last field is in %s, and --guess %s goes on from it"
                .formatted(convergence, folder, folder.resolve(FieldFiles.ELECTRIC)));
      }
    }
  }

  private Complex frequency() {
    if (omega == null) {
      throw Exit.wrong("a folder of arrays needs --omega RE[,IM]");
    }
    String[] parts = omega.split(",", -1);
    try {
      if (parts.length <= 2) {
        return new Complex(
            Double.parseDouble(parts[0]), parts.length == 1 ? 0 : Double.parseDouble(parts[1]));
      }
    } catch (NumberFormatException _) {
      // Refused below.
    }
    throw Exit.wrong("--omega takes RE or RE,IM, such as 4.05,-0.01, not '" + omega + "'");
  }
}
