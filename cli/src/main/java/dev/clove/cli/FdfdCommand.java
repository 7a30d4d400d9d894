package dev.clove.cli;

import dev.clove.Device;
import dev.clove.DeviceChoice;
import dev.clove.DeviceInfo;
import dev.clove.fdfd.ArrayFolder;
import dev.clove.fdfd.Complex;
import dev.clove.fdfd.Convergence;
import dev.clove.fdfd.Problem;
import dev.clove.fdfd.Settings;
import dev.clove.fdfd.Solution;
import dev.clove.fdfd.Solver;
import dev.clove.fdfd.YeeGrid;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "fdfd", description = "Solve Maxwell's equations in the frequency domain.")
final class FdfdCommand extends Subcommand {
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
  Path output = Path.of("");

  @Option(
      names = "--tolerance",
      paramLabel = "R",
      description = "The relative residual to reach. Default: 1e-6.")
  double tolerance = Settings.DEFAULT.tolerance();

  @Option(
      names = "--max-iterations",
      paramLabel = "N",
      description = "Give up on a solve after so many. Default: 100000.")
  int maxIterations = Settings.DEFAULT.maxIterations();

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

  @Mixin DeviceOption deviceOption = new DeviceOption();

  @Override
  protected void run(Report report) throws IOException {
    if (Files.isDirectory(input)) {
      if (dryRun || restart) {
        throw Exit.wrong("--dry-run and --restart go with a scene, and " + input + " is a folder");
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
    new SceneRun(this, report).run();
  }

  Settings settings() {
    return Settings.DEFAULT.withTolerance(tolerance).withMaxIterations(maxIterations);
  }

  static Json.Fields fields(Convergence convergence) {
    return new Json.Fields()
        .with("converged", convergence.converged())
        .with("iterations", convergence.iterations())
        .with("residual", convergence.residual())
        .with("ms_per_iteration", convergence.millisPerIteration());
  }

  /** Opens a device with so much memory, or else any, for {@code check} to refuse by name. */
  Device open(long bytes, Consumer<DeviceInfo> check, Report report) {
    DeviceChoice choice = deviceOption.choice(report).needingDoubles();
    Device device;
    try {
      device = DeviceOption.open(choice.needingMemory(bytes), report);
    } catch (Exit _) {
      device = DeviceOption.open(choice, report);
    }
    try {
      check.accept(device.info());
      return device;
    } catch (IllegalArgumentException tooLarge) {
      device.close();
      throw tooLarge;
    }
  }

  private void solveArrays(Report report) throws IOException {
    Settings settings = settings().withAdjoint(adjoint);
    Complex frequency = frequency();
    if (Files.exists(output) && Files.isSameFile(input, output)) {
      throw Exit.wrong(output + ": the results cannot go into the folder of arrays");
    }
    var arrays = new ArrayFolder(input);
    YeeGrid grid = arrays.grid();
    boolean magnetic = arrays.isMagnetic();
    try (Device device =
            open(
                Solver.memoryNeeded(grid, magnetic),
                info -> Solver.requireMemory(info, grid, magnetic),
                report);
        var solver = new Solver(device)) {
      Problem problem = arrays.read(frequency);
      if (guess != null) {
        settings = settings.withGuess(ArrayFolder.readField(guess, grid));
      }
      problem.warnings().forEach(warning -> report.note("warning: " + warning));
      Solution.prepare(output);
      Solution solution;
      try (var bar = new ResidualBar(new Progress("fdfd", report), tolerance, 1)) {
        solution = solver.solve(problem, settings.withListener(bar));
      }
      Convergence convergence = solution.convergence();
      fields(convergence).values().forEach(report::field);
      solution.write(output);
      report.line(
          "%s cells on %s: %s%s"
              .formatted(
                  grid,
                  device.info().id(),
                  convergence,
                  convergence.iterations() == 0
                      ? ""
                      : "; " + Timings.show(convergence.millisPerIteration()) + " an iteration"));
      if (!convergence.converged()) {
        throw Exit.failed(
            "the solve %s; its last field is in %s, and --guess %s goes on from it"
                .formatted(convergence, output, output.resolve("E.npy")));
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
