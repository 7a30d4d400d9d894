package dev.clove.cli;

import dev.clove.cli.shell.Report;
import dev.clove.cli.shell.Subcommand;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
    name = "completion",
    description = "Print the script that completes commands and options in bash and zsh.",
    footer = "%nTo use it: source <(clove completion)")
final class CompletionCommand extends Subcommand {
  @Override
  protected void run(Report report) {
    var line = new CommandLine(new Main());
    Main.COMMANDS.forEach(line::addSubcommand);
    String script = AutoComplete.bash("clove", line);
    report.line(script);
    report.field("script", script);
  }
}
