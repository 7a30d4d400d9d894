package dev.clove.spark.cli;

import dev.clove.cli.shell.Exit;
import dev.clove.cli.spark.SparkOptions;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;

/** Starts the session of a command, with what Clove needs wherever the user has not decided. */
final class SessionStarter {
  private static final String LOOPBACK = "127.0.0.1";

  private SessionStarter() {}

  static SparkSession start(Map<String, String> settings) {
    SparkConf conf = configure(new SparkConf(), settings);
    try {
      return SparkSession.builder().config(conf).getOrCreate();
    } catch (Exception refused) { // Scala throws checked exceptions without declaring them.
      Exit exit =
          Exit.wrong(
              "Spark did not start on %s: %s"
                  .formatted(conf.get("spark.master"), SparkMain.firstLine(refused)));
      exit.addSuppressed(refused);
      throw exit;
    }
  }

  static SparkConf configure(SparkConf conf, Map<String, String> settings) {
    settings.forEach(conf::set);
    conf.setIfMissing("spark.app.name", "clove");
    if (!conf.contains("spark.master")) {
      throw Exit.wrong("name a master, such as --master 'local[*]'");
    }
    String master = conf.get("spark.master");
    if (master.startsWith("local")) {
      conf.setIfMissing("spark.driver.host", LOOPBACK)
          .setIfMissing("spark.driver.bindAddress", LOOPBACK)
          .setIfMissing("spark.ui.enabled", "false")
          .setIfMissing("spark.master.rest.enabled", "false");
    }
    conf.setIfMissing("spark.ui.showConsoleProgress", "false");
    // The user's options come last, and so win.
    String options = "spark.executor.extraJavaOptions";
    conf.set(options, (String.join(" ", SparkOptions.JVM) + " " + conf.get(options, "")).strip());
    // spark-submit has listed the jar already.
    var own = SparkContext.jarOfClass(SessionStarter.class);
    String jars = conf.get("spark.jars", "");
    if (own.isDefined()
        && !conf.contains("spark.submit.deployMode")
        && !master.matches("local(\\[.*)?")) {
      conf.set("spark.jars", jars.isEmpty() ? own.get() : jars + "," + own.get());
    }
    return conf;
  }
}
