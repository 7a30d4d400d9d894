package dev.clove.cli.spark;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.clove.cli.shell.Exit;
import dev.clove.cli.shell.StandardStreams;
import java.io.BufferedInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Spark's driver, as a child process. Beside the folder of this jar lies {@code spark}, with {@code
 * clove-spark.jar} and, if Spark came with it, {@code jars}.
 */
public final class SparkProcess {
  private static final String MAIN = "dev.clove.spark.cli.SparkMain";
  private static final Duration GRACE = Duration.ofSeconds(30);

  /** What the JVM says of Spark's options, with no way to stop it. */
  private static final List<String> NOTICES =
      List.of("WARNING: Using incubator modules", "WARNING: package sun.security.action");

  /** What Spark's own scripts would give the JVM. */
  private static final List<String> FOR_SPARK =
      Stream.concat(
              Stream.of(
                  "--add-modules=jdk.incubator.vector",
                  "--enable-native-access=ALL-UNNAMED",
                  "--sun-misc-unsafe-memory-access=allow",
                  "-Dio.netty.tryReflectionSetAccessible=true"),
              Stream.of(
                      "java.lang",
                      "java.lang.invoke",
                      "java.lang.reflect",
                      "java.io",
                      "java.net",
                      "java.nio",
                      "java.util",
                      "java.util.concurrent",
                      "java.util.concurrent.atomic",
                      "jdk.internal.ref",
                      "sun.nio.ch",
                      "sun.nio.cs",
                      "sun.util.calendar")
                  .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED"))
          .toList();

  private final Process process;

  private SparkProcess(Process process) {
    this.process = process;
  }

  /** Starts the {@code spark} module's command line. Unless it is verbose, Spark's log is off. */
  public static SparkProcess start(SparkOptions options, List<String> words, boolean verbose)
      throws IOException {
    var builder = new ProcessBuilder().redirectInput(ProcessBuilder.Redirect.INHERIT);
    describe(builder, installed(), options.settings(), words, verbose);
    return new SparkProcess(builder.start());
  }

  private static Path installed() {
    try {
      var code = SparkProcess.class.getProtectionDomain().getCodeSource().getLocation();
      return Path.of(code.toURI()).resolve("../../spark").normalize();
    } catch (URISyntaxException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  static void describe(
      ProcessBuilder builder,
      Path folder,
      Map<String, String> settings,
      List<String> words,
      boolean verbose) {
    Path jar = folder.resolve("clove-spark.jar");
    if (!Files.isRegularFile(jar)) {
      throw Exit.wrong("this copy of Clove has no spark module: there is no " + jar);
    }
    Map<String, String> environment = builder.environment();
    List<String> options = javaOptions(jar, verbose, environment);
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    if (settings.getOrDefault("spark.master", "").startsWith("local")) {
      environment.put("SPARK_LOCAL_IP", "127.0.0.1");
    }
    List<String> command = builder.command();
    Optional<Path> submit = submitScript(environment.getOrDefault("SPARK_HOME", ""));
    if (submit.isPresent()) {
      environment.merge(
          "SPARK_SUBMIT_OPTS", String.join(" ", options), (theirs, ours) -> ours + " " + theirs);
      command.addAll(List.of(submit.get().toString(), "--class", MAIN));
      settings.forEach((key, value) -> command.addAll(List.of("--conf", key + "=" + value)));
      command.add(jar.toString());
    } else if (Files.isDirectory(folder.resolve("jars"))) {
      // A local cluster starts its executors from these two.
      environment.put("SPARK_HOME", folder.toString());
      environment.put("SPARK_SCALA_VERSION", "2.13");
      command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
      command.addAll(FOR_SPARK);
      String heap = settings.get("spark.driver.memory");
      command.add(heap == null ? "-XX:MaxRAMPercentage=75" : "-Xmx" + inJavasUnits(heap));
      command.addAll(options);
      String jars = folder.resolve("jars") + File.separator + "*";
      command.addAll(List.of("-cp", jars + File.pathSeparator + jar, MAIN));
    } else {
      throw Exit.wrong(
          "Spark is not installed: unpack Spark 4.3 from spark.apache.org, and set SPARK_HOME to"
              + " its folder");
    }
    command.addAll(words);
  }

  /** To Spark a bare number is MiB, and "b" after a unit says nothing. */
  static String inJavasUnits(String memory) {
    return memory.strip().replaceFirst("(\\d)$", "$1m").replaceFirst("[bB]$", "");
  }

  /** None holds a space, since Spark's scripts split them there. */
  private static List<String> javaOptions(
      Path jar, boolean verbose, Map<String, String> variables) {
    List<String> options = new ArrayList<>(SparkOptions.JVM);
    options.add("-Dclove.parent=" + ProcessHandle.current().pid());
    options.add("-Dclove.terminal=" + StandardStreams.errorIsTerminal());
    if (!verbose) {
      options.add(
          "-Dlog4j2.configurationFile=jar:%s!/dev/clove/spark/cli/quiet.properties"
              .formatted(jar.toUri().toASCIIString()));
    }
    Stream.of(variables.getOrDefault("CLOVE_JAVA_OPTS", "").split("\\s+"))
        .filter(word -> !word.isEmpty())
        .forEach(options::add);
    return options;
  }

  private static Optional<Path> submitScript(String home) {
    if (home.isEmpty()) {
      return Optional.empty();
    }
    Path script =
        Path.of(home, "bin", File.separatorChar == '\\' ? "spark-submit.cmd" : "spark-submit");
    if (!Files.isRegularFile(script)) {
      throw Exit.wrong("SPARK_HOME is not a Spark installation: there is no " + script);
    }
    return Optional.of(script);
  }

  /** Passes its output on until it ends, and gives its status. It ends when this process does. */
  public int relay(PrintStream out, PrintStream err) {
    var stopper = new Thread(this::stop);
    Runtime.getRuntime().addShutdownHook(stopper);
    List<Thread> pumps =
        List.of(
            Thread.ofPlatform().daemon().start(() -> pump(process.getInputStream(), out)),
            Thread.ofPlatform().daemon().start(() -> pump(process.getErrorStream(), err)));
    try {
      for (Thread pump : pumps) {
        pump.join();
      }
      return process.waitFor();
    } catch (InterruptedException _) {
      stop();
      Thread.currentThread().interrupt();
      return 1;
    }
  }

  /** Asked to end, Spark first stops its tasks and deletes what they had half written. */
  private void stop() {
    process.toHandle().destroy();
    try {
      if (process.waitFor(GRACE)) {
        return;
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    process.destroyForcibly();
  }

  static void pump(InputStream from, PrintStream to) {
    try (var in = new BufferedInputStream(from)) {
      while (skipNotice(in)) {
        // They come first.
      }
      in.transferTo(to);
    } catch (IOException _) {
      // The process is gone, and its status tells.
    }
  }

  /** Reads no further than a line looks like a notice, since a progress bar has no end of line. */
  private static boolean skipNotice(InputStream in) throws IOException {
    in.mark(1 << 8);
    String start = "";
    while (!NOTICES.contains(start)) {
      String longer = start + new String(in.readNBytes(1), US_ASCII);
      if (longer.equals(start) || NOTICES.stream().noneMatch(each -> each.startsWith(longer))) {
        in.reset();
        return false;
      }
      start = longer;
    }
    for (int next = in.read(); next != '\n' && next >= 0; ) {
      next = in.read();
    }
    return true;
  }
}
