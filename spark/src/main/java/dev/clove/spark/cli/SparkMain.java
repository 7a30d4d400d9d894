package dev.clove.spark.cli;

import dev.clove.cli.DeviceOption;
import dev.clove.cli.Exit;
import dev.clove.cli.Report;
import dev.clove.cli.Shell;
import dev.clove.cli.Subcommand;
import dev.clove.spark.internal.DeviceRule;
import dev.clove.spark.internal.Jobs;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkException;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The main class of the jar, for {@code clove spark} and for {@code spark-submit}. */
@Command(
    name = "clove spark",
    description = "Run a command on Apache Spark, with the arguments that it takes locally.",
    footer = "%n'clove spark COMMAND --help' describes a command.")
public final class SparkMain extends Shell {
  private static final List<Class<? extends Subcommand>> COMMANDS =
      List.of(SparkImageCommand.class, SparkStencilCommand.class);

  @Option(
      names = "--master",
      paramLabel = "URL",
      scope = ScopeType.INHERIT,
      description = "local[*], spark://HOST:7077, yarn and so on. Default: spark.master.")
  @Nullable String master;

  @Option(
      names = "--conf",
      paramLabel = "KEY=VALUE",
      scope = ScopeType.INHERIT,
      description = "A setting of Spark's.")
  Map<String, String> settings = new LinkedHashMap<>();

  private @Nullable SparkSession session;

  /** A shell that starts its own session, unless the process has one. */
  public SparkMain() {
    super(COMMANDS);
  }

  /** Runs a command line, and exits with its status. */
  public static void main(String[] arguments) {
    new SparkMain().runAndExit(arguments);
  }

  /**
   * The session, whose executors use this device. Starting takes seconds, so check inputs first.
   */
  SparkSession session(DeviceOption device) {
    String name = device.name();
    if (session == null) {
      var conf = new SparkConf().setIfMissing("spark.app.name", "clove");
      settings.forEach(conf::set);
      if (master != null) {
        conf.setMaster(master);
      }
      session = SparkSession.builder().config(conf).getOrCreate().newSession();
    }
    if (!name.equals("auto")) {
      session.conf().set(DeviceRule.KEY, name);
    }
    session.sparkContext().setLocalProperty(DeviceRule.KEY, DeviceRule.wanted(session));
    return session;
  }

  @Override
  protected void execute(Subcommand command, Report report) throws IOException {
    try {
      super.execute(command, report);
    } catch (Exception thrown) { // Scala throws checked exceptions without declaring them.
      if (!(thrown instanceof SparkException || thrown.getCause() instanceof SparkException)) {
        throw thrown;
      }
      Throwable cause = Jobs.cause(thrown);
      Exit exit =
          cause == thrown
              ? Exit.failed(String.valueOf(thrown.getMessage()).lines().findFirst().orElse(""))
              : Exit.of(cause);
      exit.addSuppressed(thrown);
      throw exit;
    } finally {
      if (session != null) {
        session.sparkContext().setLocalProperty(DeviceRule.KEY, null);
      }
    }
  }
}
