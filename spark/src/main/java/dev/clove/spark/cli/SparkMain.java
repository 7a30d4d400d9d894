package dev.clove.spark.cli;

import dev.clove.cli.shell.DeviceOption;
import dev.clove.cli.shell.Exit;
import dev.clove.cli.shell.Report;
import dev.clove.cli.shell.Shell;
import dev.clove.cli.shell.Subcommand;
import dev.clove.cli.spark.SparkOptions;
import dev.clove.spark.internal.DeviceRule;
import dev.clove.spark.internal.Jobs;
import dev.clove.spark.internal.Location;
import dev.clove.spark.internal.nio.Places;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.spark.SparkException;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The main class of the jar, for {@code clove spark} and for {@code spark-submit}. */
@Command(
    name = "clove spark",
    description = "Run a command on Apache Spark, with the arguments that it takes locally.",
    footer = "%n'clove spark COMMAND --help' describes a command.")
public final class SparkMain extends Shell {
  private static final List<Class<? extends Subcommand>> COMMANDS =
      List.of(
          SparkImageCommand.class,
          SparkFdfdCommand.class,
          SparkStencilCommand.class,
          SparkBenchCommand.class);

  @Mixin SparkOptions options = new SparkOptions();

  private final @Nullable SparkSession lent;
  private @Nullable SparkSession session;
  private @Nullable Places places;

  /** Runs on a session that stays open, or if there is none, on one of its own. */
  SparkMain(@Nullable SparkSession lent) {
    super(COMMANDS);
    this.lent = lent;
  }

  /** Runs a command line, and exits with its status. */
  public static void main(String[] arguments) {
    // A launcher that is killed outright cannot stop this process.
    Optional.ofNullable(Long.getLong("clove.parent"))
        .flatMap(ProcessHandle::of)
        .ifPresent(SparkMain::endWith);
    new SparkMain(null).runAndExit(arguments);
  }

  private static void endWith(ProcessHandle parent) {
    var _ = parent.onExit().thenRun(() -> System.exit(1));
  }

  /**
   * The session, whose executors use this device. Starting takes seconds, so check inputs first.
   */
  SparkSession session(DeviceOption device) {
    String name = device.name();
    if (session == null) {
      session = lent == null ? SessionStarter.start(options.settings()) : lent.newSession();
    }
    if (!name.equals("auto")) {
      session.conf().set(DeviceRule.KEY, name);
    }
    session.sparkContext().setLocalProperty(DeviceRule.KEY, DeviceRule.wanted(session));
    return session;
  }

  /** The file that a command's word names. Only a URL starts the session. */
  Path path(String name, DeviceOption device) {
    if (!Location.isUrl(name)) {
      return Path.of(name);
    }
    if (places == null) {
      places = Places.of(session(device));
    }
    return places.path(name);
  }

  @Override
  protected void execute(Subcommand command, Report report) throws IOException {
    try {
      super.execute(command, report);
    } catch (Exception thrown) { // Scala throws checked exceptions without declaring them.
      if (ShutdownHookManager.get().isShutdownInProgress()) {
        throw Exit.failed("stopped");
      }
      if (!(thrown instanceof SparkException || thrown.getCause() instanceof SparkException)) {
        throw thrown;
      }
      Throwable cause = Jobs.cause(thrown);
      Exit exit = cause == thrown ? Exit.failed(firstLine(thrown)) : Exit.of(cause);
      exit.addSuppressed(thrown);
      throw exit;
    } finally {
      if (session != null) {
        session.sparkContext().setLocalProperty(DeviceRule.KEY, null);
      }
      if (session != null && lent == null) {
        session.stop();
      }
    }
  }

  /** Spark's messages go on with a stack trace. */
  static String firstLine(Throwable thrown) {
    return String.valueOf(thrown.getMessage()).lines().findFirst().orElse("");
  }
}
