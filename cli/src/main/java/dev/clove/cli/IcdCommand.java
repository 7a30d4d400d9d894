package dev.clove.cli;

import dev.clove.cli.shell.Exit;
import dev.clove.cli.shell.Report;
import dev.clove.cli.shell.Subcommand;
import dev.clove.icd.Icd;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "icd",
    description = "Build Clove's OpenCL platform, and print the folder for OCL_ICD_VENDORS.")
final class IcdCommand extends Subcommand {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "FOLDER",
      description = "Where to put it. Default: ~/.local/share/clove/icd.")
  @Nullable Path output;

  @Override
  protected void run(Report report) throws IOException {
    Path folder;
    try {
      folder = Icd.install(output != null ? output : dataHome().resolve("clove/icd"));
    } catch (UnsupportedOperationException impossible) {
      throw Exit.failed(String.valueOf(impossible.getMessage()));
    }
    report.line(folder.toString());
    report.field("folder", folder);
  }

  private static Path dataHome() {
    Path named = Path.of(System.getenv().getOrDefault("XDG_DATA_HOME", ""));
    return named.isAbsolute() ? named : Path.of(System.getProperty("user.home"), ".local/share");
  }
}
