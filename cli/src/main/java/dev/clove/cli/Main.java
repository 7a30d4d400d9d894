package dev.clove.cli;

import dev.clove.BuildException;
import dev.clove.CheckException;
import dev.clove.stencil.StencilException;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Picks the subcommand, runs it, and reports how it ended. */
@Command(
    name = "clove",
    description = "Runs OpenCL C on a GPU through its driver, or on every core with no driver.",
    synopsisSubcommandLabel = "COMMAND",
    footer = "%n'clove COMMAND --help' describes a command.",
    usageHelpWidth = 100)
public final class Main {
  private static final List<Class<? extends Subcommand>> COMMANDS =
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
          BenchCommand.class);

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  @Option(names = "--version", versionHelp = true, description = "Show the version.")
  boolean version;

  @Option(names = "--json", hidden = true)
  boolean json;

  @Option(names = "--verbose", hidden = true)
  boolean verbose;

  private Main() {}

  /** Runs a command line, and exits with its status. */
  public static void main(String[] arguments) {
    PrintStream err = StandardStreams.restoreError() ? System.err : System.out;
    int status =
        options(arguments).contains("--json")
            ? StandardStreams.withOutputReserved(out -> run(out, err, arguments))
            : run(System.out, err, arguments);
    if (status == 0 && System.out.checkError()) {
      Exit lost = Exit.failed("cannot write to standard output");
      err.println("clove: " + lost.message());
      status = lost.status();
    }
    System.exit(status);
  }

  private static List<String> options(String[] arguments) {
    return Arrays.stream(arguments).takeWhile(word -> !word.equals("--")).toList();
  }

  static int run(PrintStream out, PrintStream err, String... arguments) {
    List<String> options = options(arguments);
    var report = new Report(out, err, options.contains("--json"));
    try {
      ParseResult parsed = parse(arguments);
      ParseResult last = parsed.hasSubcommand() ? parsed.subcommand() : parsed;
      if (parsed.isUsageHelpRequested() || last.isUsageHelpRequested()) {
        last.commandSpec().commandLine().usage(out);
        return 0;
      }
      if (parsed.isVersionHelpRequested()) {
        String version = Main.class.getPackage().getImplementationVersion();
        out.println("Clove " + Objects.requireNonNullElse(version, "(unpackaged)"));
        return 0;
      }
      if (!(last.commandSpec().userObject() instanceof Subcommand command)) {
        parsed.commandSpec().commandLine().usage(err);
        throw Exit.wrong("name a command");
      }
      command.run(report);
      report.finish();
      return 0;
    } catch (IOException
        | RuntimeException
        | VirtualMachineError
        | LinkageError
        | AssertionError thrown) {
      Exit exit = Exit.of(thrown);
      // A compiler's diagnostics start with their place, where editors look for it.
      report.note(
          (thrown instanceof BuildException
                      || thrown instanceof CheckException
                      || thrown instanceof StencilException
                  ? ""
                  : "clove: ")
              + exit.message());
      if (options.contains("--verbose")) {
        thrown.printStackTrace(err);
      }
      report.findingsOf(thrown);
      report.field("error", exit.message());
      report.finish();
      return exit.status();
    }
  }

  /** Reading a command's annotations takes time, so a call that names one gets only that. */
  private static ParseResult parse(String[] arguments) {
    String first = arguments.length == 0 ? "" : arguments[0];
    List<Class<? extends Subcommand>> named =
        COMMANDS.stream()
            .filter(type -> type.getAnnotation(Command.class).name().equals(first))
            .toList();
    var line = new CommandLine(new Main());
    (named.isEmpty() ? COMMANDS : named).forEach(line::addSubcommand);
    try {
      return line.setExpandAtFiles(false).parseArgs(arguments);
    } catch (ParameterException wrong) {
      String command = wrong.getCommandLine().getCommandSpec().qualifiedName();
      String problem =
          named.isEmpty() && !first.startsWith("-")
              ? "there is no command '" + first + "'"
              : wrong.getMessage();
      throw Exit.wrong(problem + " (see '" + command + " --help')");
    }
  }
}
