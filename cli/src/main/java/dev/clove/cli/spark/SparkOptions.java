package dev.clove.cli.spark;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** {@code --master} and {@code --conf}, which both processes of {@code clove spark} read. */
public final class SparkOptions {
  /** What {@code ./clove} gives a JVM that runs kernels, and Spark does not. */
  public static final List<String> JVM =
      List.of(
          "-XX:MaxDirectMemorySize=1024t",
          "-XX:+UseCountedLoopSafepoints",
          "-XX:LoopStripMiningIter=1000",
          "-Djava.awt.headless=true");

  @Option(
      names = "--master",
      paramLabel = "URL",
      scope = ScopeType.INHERIT,
      description = "local[*], spark://HOST:7077, yarn and so on. Default: spark.master.")
  public @Nullable String master;

  @Option(
      names = "--conf",
      paramLabel = "KEY=VALUE",
      scope = ScopeType.INHERIT,
      description = "A setting of Spark's.")
  Map<String, String> conf = new LinkedHashMap<>();

  /** What was given, as Spark's settings. */
  public Map<String, String> settings() {
    var all = new LinkedHashMap<>(conf);
    Optional.ofNullable(master).ifPresent(url -> all.put("spark.master", url));
    return all;
  }
}
