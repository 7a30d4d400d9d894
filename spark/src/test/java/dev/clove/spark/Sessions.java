package dev.clove.spark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;

/** The sessions that tests share, on loopback. A JVM can have one, so each stops the other. */
public final class Sessions {
  private static SparkSession current;

  private Sessions() {}

  /** Two task slots in this JVM. */
  public static SparkSession local() {
    return on(new SparkConf().setMaster("local[2]"));
  }

  /** Two executor processes of one core each. A killed one is replaced. */
  public static SparkSession cluster() {
    try {
      Files.createDirectories(Path.of(System.getenv("SPARK_HOME"), "jars"));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return on(
        new SparkConf()
            .setMaster("local-cluster[2,1,1024]")
            .set("spark.executor.memory", "1g")
            .set("spark.executor.extraClassPath", System.getProperty("java.class.path"))
            .set("spark.executor.extraJavaOptions", "-Djava.awt.headless=true")
            .set("spark.plugins", ExecutorKiller.Plugin.class.getName())
            .set("spark.shuffle.io.maxRetries", "0")
            .setExecutorEnv("SPARK_SCALA_VERSION", "2.13")
            .setExecutorEnv("JAVA_HOME", System.getProperty("java.home")));
  }

  private static synchronized SparkSession on(SparkConf conf) {
    if (current != null && !current.sparkContext().master().equals(conf.get("spark.master"))) {
      current.stop();
      current = null;
    }
    if (current == null) {
      conf.setAppName("test")
          .set("spark.driver.host", "127.0.0.1")
          .set("spark.driver.bindAddress", "127.0.0.1")
          .set("spark.ui.enabled", "false")
          .set("spark.master.rest.enabled", "false")
          .set("spark.sql.shuffle.partitions", "2");
      current = SparkSession.builder().config(conf).getOrCreate();
      // Before Spark's own hooks, which kill executors while the master still replaces them.
      ShutdownHookManager.get().addShutdownHook(current::stop, 50);
    }
    return current;
  }
}
