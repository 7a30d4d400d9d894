package dev.clove.cli.shell;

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
@Command(synopsisSubcommandLabel = "COMMAND", usageHelpWidth = 100)
public abstract class Shell {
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

  private final List<Class<? extends Subcommand>> commands;

  protected Shell(List<Class<? extends Subcommand>> commands) {
    this.commands = commands;
  }

  /** Runs the command that was named. */
  protected void execute(Subcommand command, Report report) throws IOException {
    command.run(report);
  }

  /** Runs a command line on the process's streams, and exits with its status. */
  protected final void runAndExit(String[] arguments) {
    PrintStream err = StandardStreams.restoreError() ? System.err : System.out;
    int status =
        options(arguments).contains("--json")
            ? StandardStreams.withOutputReserved(out -> call(out, err, arguments))
            : call(System.out, err, arguments);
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

  /** Runs a command line, once, and gives its status. */
  public final int call(PrintStream out, PrintStream err, String... arguments) {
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
        String version = Shell.class.getPackage().getImplementationVersion();
        out.println("Clove " + Objects.requireNonNullElse(version, "(unpackaged)"));
        return 0;
      }
      if (!(last.commandSpec().userObject() instanceof Subcommand command)) {
        parsed.commandSpec().commandLine().usage(err);
        throw Exit.wrong("name a command");
      }
      execute(command, report);
      report.finish();
      return 0;
    } catch (IOException
        | RuntimeException
        | VirtualMachineError
        | LinkageError
        | AssertionError thrown) {
      Exit exit = Exit.of(thrown);
      if (report.isHandedOver()) {
        report.finish();
        return exit.status();
      }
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
  private ParseResult parse(String[] arguments) {
    String first = arguments.length == 0 ? "" : arguments[0];
    List<Class<? extends Subcommand>> named =
        commands.stream()
            .filter(type -> type.getAnnotation(Command.class).name().equals(first))
            .toList();
    var line = new CommandLine(this);
    (named.isEmpty() ? commands : named).forEach(line::addSubcommand);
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
