package dev.clove.cli;

import dev.clove.cli.bench.BenchCommand;
import dev.clove.cli.fdfd.FdfdCommand;
import dev.clove.cli.image.ImageCommand;
import dev.clove.cli.kernel.BuildCommand;
import dev.clove.cli.kernel.EmbedCommand;
import dev.clove.cli.kernel.RunCommand;
import dev.clove.cli.kernel.TestCommand;
import dev.clove.cli.shell.Shell;
import dev.clove.cli.shell.Subcommand;
import dev.clove.cli.spark.SparkCommand;
import dev.clove.cli.stencil.StencilCommand;
import java.io.PrintStream;
import java.util.List;
import picocli.CommandLine.Command;

/** The {@code clove} command. */
@Command(
    name = "clove",
    description = "Runs OpenCL C on a GPU through its driver, or on every core with no driver.",
    footer = "%n'clove COMMAND --help' describes a command.")
public final class Main extends Shell {
  static final List<Class<? extends Subcommand>> COMMANDS =
      List.of(
          DevicesCommand.class,
          BuildCommand.class,
          RunCommand.class,
          StencilCommand.class,
          TestCommand.class,
          EmbedCommand.class,
          ImageCommand.class,
          FdfdCommand.class,
          IcdCommand.class,
          SparkCommand.class,
          BenchCommand.class,
          CompletionCommand.class);

  /** A shell for one command line. */
  public Main() {
    super(COMMANDS);
  }

  /** Runs a command line, and exits with its status. */
  public static void main(String[] arguments) {
    new Main().runAndExit(arguments);
  }

  static int run(PrintStream out, PrintStream err, String... arguments) {
    return new Main().call(out, err, arguments);
  }
}
