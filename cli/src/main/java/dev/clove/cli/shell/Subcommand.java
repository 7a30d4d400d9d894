package dev.clove.cli.shell;

import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** What every command has. */
@Command(sortOptions = false, sortSynopsis = false, usageHelpWidth = 100)
public abstract class Subcommand {
  // Main looks for the next two itself, since they also apply to a call that does not parse.
  @Option(names = "--json", order = 101, description = "Print one JSON object instead of text.")
  boolean json;

  @Option(names = "--verbose", order = 102, description = "Show a failure's stack trace.")
  public boolean verbose;

  @Option(
      names = {"-h", "--help"},
      order = 103,
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  /** Does the job, or throws what {@link Exit#of} understands. */
  protected abstract void run(Report report) throws IOException;
}
