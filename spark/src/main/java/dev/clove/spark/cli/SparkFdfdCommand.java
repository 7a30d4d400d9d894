package dev.clove.spark.cli;

import dev.clove.cli.fdfd.FdfdCommand;
import dev.clove.cli.fdfd.Solves;
import dev.clove.cli.shell.Report;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

@Command(name = "fdfd", description = "Solve Maxwell's equations, one wavelength a task.")
final class SparkFdfdCommand extends FdfdCommand {
  @ParentCommand @Nullable SparkMain cluster;

  @Override
  protected Path folder(String name) {
    return Objects.requireNonNull(cluster).path(name, deviceOption);
  }

  @Override
  protected Solves solves(Report report) {
    return new ClusterSolves(Objects.requireNonNull(cluster).session(deviceOption), report);
  }
}
