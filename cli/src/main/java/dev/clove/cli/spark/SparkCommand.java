package dev.clove.cli.spark;

import dev.clove.cli.shell.Exit;
import dev.clove.cli.shell.Report;
import dev.clove.cli.shell.Subcommand;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "spark",
    description = "Run image, fdfd or stencil on Apache Spark.",
    customSynopsis = "clove spark --master URL [--conf KEY=VALUE]... image|fdfd|stencil ARGUMENTS",
    footer = "%nIt uses the Spark in SPARK_HOME, if that is set.")
public final class SparkCommand extends Subcommand {
  @Mixin SparkOptions options = new SparkOptions();

  @Parameters(paramLabel = "COMMAND", description = "A command, with its local arguments.")
  List<String> command = new ArrayList<>();

  private @Nullable CommandSpec spec;

  @Spec
  void leaveTheRestUnparsed(CommandSpec own) {
    own.parser().stopAtPositional(true);
    spec = own;
  }

  @Override
  protected void run(Report report) throws IOException {
    if (command.isEmpty()) {
      throw Exit.wrong("name a command: image, fdfd or stencil (see 'clove spark --help')");
    }
    List<String> words =
        new ArrayList<>(Objects.requireNonNull(spec).commandLine().getParseResult().originalArgs());
    words.remove("spark");
    boolean loud =
        words.stream().takeWhile(word -> !word.equals("--")).anyMatch("--verbose"::equals);
    SparkProcess process = SparkProcess.start(options, words, loud);
    int status = process.relay(report.handOver(), report.notes());
    if (status != 0) {
      throw Exit.relayed(status);
    }
  }
}
